//! `stress`: random inputs until two programs differ, and then a small input on which they do.

mod counts;
mod cut;
mod edits;
mod layout;
mod shrink;

use std::fs;
use std::io::{stdout, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use cargokit::Workspace;
use indicatif::ProgressBar;
use judgekit::{Ending, Program};

use crate::messages::shell::{self, argument, quoted};
use crate::messages::warnings::Warnings;
use crate::programs::helper::Helper;
use crate::programs::side_by_side::{Difference, Rival, SideBySide};
use crate::programs::solver::Solver;

/// A larger input is saved, but not printed.
const LARGEST_SHOWN: usize = 4000;

#[derive(clap::Args)]
pub struct Args {
    /// The problem whose solver is tested
    pub problem: String,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value = "1000")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    cases: u64,
    /// Repeats an earlier run [default: a new one each time]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Get inputs from this command, called as `COMMAND SEED` [default: the problem's own]
    #[arg(long, value_name = "COMMAND")]
    generator: Option<String>,
    #[command(flatten)]
    rival: Rival,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<ExitCode> {
    let problem = workspace.problem(&args.problem)?;
    let warnings = Warnings::default();
    warnings.add_mixed_output(workspace, problem);
    let solver = || Solver::checked(workspace, problem, &warnings);
    let programs =
        SideBySide::new(workspace, problem, &args.rival, args.generator.as_deref(), solver)?;
    let (cases, seed) = (args.cases, args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000)));
    let scratch = tempfile::tempdir()?;
    let file = scratch.path().join("case.in");

    // It draws only on a terminal.
    let progress = ProgressBar::new(cases);
    let (mut first_input, mut inputs_vary) = (None, cases == 1);
    for number in 1..=cases {
        let context = || format!("in case {number} of {cases} with seed {seed}");
        let input = programs.generator.case(seed, number - 1, cases).with_context(context)?;
        inputs_vary |= *first_input.get_or_insert_with(|| input.clone()) != input;
        fs::write(&file, &input)?;
        let name = format!("case {number}");
        let runs = programs.run(&file, &name).with_context(context)?;
        warnings.add_printed(&runs[0].warnings, &name);
        if let Some(difference) = programs.compare(&file, runs).with_context(context)? {
            progress.finish_and_clear();
            let name = format!("seed-{seed}-case-{number}");
            let (report, again) = (programs.report(&difference, &name, &input), repeat(args, seed));
            writeln!(stdout(), "Case {number} of {cases} differs.\n{report}\nrepeat: {again}")?;
            if programs.is_in_statement(&file)? == Some(false) {
                eprintln!("warning: that input is outside the problem's statement");
            }
            present(&programs, &name, input, difference, &file)?;
            return Ok(ExitCode::FAILURE);
        }
        progress.inc(1);
    }
    progress.finish_and_clear();
    if !inputs_vary {
        eprintln!("warning: all {cases} inputs were the same; does the generator use its seed?");
    }
    writeln!(
        stdout(),
        "The solver and {} agree on {cases} cases (seed {seed}).",
        programs.rival_name
    )?;
    Ok(ExitCode::SUCCESS)
}

/// Shrinks `input`, and prints the result and what to do with it. `file` is scratch space.
fn present(
    programs: &SideBySide,
    name: &str,
    input: Vec<u8>,
    first: Difference,
    file: &Path,
) -> Result<()> {
    let mut out = stdout();
    let smaller = shrink::shrink(programs, &input, &first, file)?;
    if smaller.is_some() && programs.validator.is_none() {
        let warning =
            "Nothing has checked the next input against the statement, as there is no validator.";
        write!(out, "\n{warning}")?;
    }
    let (small, difference) = match smaller {
        Some(smaller) => {
            writeln!(out, "\nShrunk from {} to {} bytes:", input.len(), smaller.0.len())?;
            smaller
        }
        None => {
            writeln!(out, "\nNo smaller input was found:")?;
            (input, first)
        }
    };
    match String::from_utf8_lossy(&small) {
        text if text.len() <= LARGEST_SHOWN => writeln!(out, "{}", text.trim_end())?,
        _ => writeln!(out, "(too long to show)")?,
    }
    write!(out, "\n{}", programs.describe(&difference))?;

    let saved = match programs.save(&format!("{name}-small.in"), &small) {
        Ok(saved) => saved,
        Err(error) => return Ok(writeln!(out, "small input: not saved: {error:#}")?),
    };
    let problem = &programs.problem.name;
    writeln!(out, "small input: {}", saved.display())?;
    if Helper::Explain.is_in(programs.problem) {
        writeln!(out, "explain: {} explain {problem} {}", shell::xtask(), argument(&saved))?;
    }

    // A fixture's answer must not come from the solver that it tests.
    let (source, run) = if programs.rival_is_reference || !Helper::Reference.is_in(programs.problem)
    {
        (&*programs.rival_name, difference.theirs)
    } else {
        let reference: Program = Helper::Reference.build(programs.workspace, programs.problem)?;
        ("the reference", reference.run(Some(&saved), programs.limits[1])?)
    };
    let fixtures = &programs.workspace.fixtures(programs.problem);
    if run.ending == Ending::Finished {
        let answer = programs.save(&format!("{name}-small.out"), &run.stdout)?;
        Ok(writeln!(
            out,
            "keep, if {source} is right: {}",
            shell::copy(&[&saved, &answer], fixtures)
        )?)
    } else {
        Ok(writeln!(
            out,
            "keep, and write its .out yourself: {}",
            shell::copy(&[&saved], fixtures)
        )?)
    }
}

fn repeat(args: &Args, seed: u64) -> String {
    let line =
        format!("{} stress {} --cases {} --seed {seed}", shell::xtask(), args.problem, args.cases);
    let own = [("against", args.rival.against.clone()), ("generator", args.generator.clone())];
    own.into_iter().chain(args.rival.judging.flags()).fold(line, |line, flag| match flag {
        (name, Some(value)) => format!("{line} --{name} {}", quoted(&value)),
        (_, None) => line,
    })
}
