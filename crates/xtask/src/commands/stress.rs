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

use anyhow::{ensure, Context, Result};
use cargokit::Workspace;
use indicatif::ProgressBar;
use judgekit::{lines, Ending, Program};
use tempfile::NamedTempFile;

use crate::messages::shell::{self, argument, quoted};
use crate::messages::warnings::Warnings;
use crate::programs::helper::Helper;
use crate::programs::overflows::{self, OverflowChecks};
use crate::programs::side_by_side::{Difference, Rival, SideBySide};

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

/// Whether some texts are all the same.
#[derive(Default)]
struct Variety {
    first: Option<Vec<u8>>,
    varies: bool,
}

impl Variety {
    fn add(&mut self, text: &[u8]) {
        self.varies |= self.first.get_or_insert_with(|| text.into()) != text;
    }
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<ExitCode> {
    let problem = workspace.problem(&args.problem)?;
    let warnings = Warnings::default();
    warnings.add_mixed_output(workspace, problem);
    overflows::beside(workspace, Some(problem), &warnings, |checks| {
        let programs = SideBySide::new(workspace, problem, &args.rival, args.generator.as_deref())?;
        try_cases(&programs, args, &checks, &warnings)
    })
}

fn try_cases(
    programs: &SideBySide,
    args: &Args,
    checks: &OverflowChecks,
    warnings: &Warnings,
) -> Result<ExitCode> {
    let (cases, seed) = (args.cases, args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000)));
    let scratch = tempfile::tempdir()?;
    let file = scratch.path().join("case.in");

    // It draws only on a terminal.
    let progress = ProgressBar::new(cases);
    let (mut inputs, mut answers) = (Variety::default(), Variety::default());
    for number in 1..=cases {
        let context = || format!("in case {number} of {cases} with seed {seed}");
        let input = programs.generator.case(seed, number - 1, cases).with_context(context)?;
        inputs.add(&input);
        fs::write(&file, &input)?;
        let name = format!("case {number}");
        let copy = NamedTempFile::new()?.into_temp_path();
        fs::write(&copy, &input)?;
        checks.add(&name, programs.limits[0], move |it, limits| it.run(Some(&copy), limits).ok());
        let runs = programs.run(&file).with_context(context)?;
        runs.iter()
            .for_each(|run| answers.add(&lines(&run.stdout).collect::<Vec<_>>().join(&b'\n')));
        warnings.add_printed(&runs[0].warnings, &name);
        if let Some(difference) = programs.compare(&file, runs).with_context(context)? {
            progress.finish_and_clear();
            let name = format!("seed-{seed}-case-{number}");
            let (report, again) =
                (programs.report(&difference, &name, &input), repeat(programs, args, seed));
            writeln!(stdout(), "Case {number} of {cases} differs.\n{report}\nrepeat: {again}")?;
            if programs.is_in_statement(&file)? == Some(false) {
                eprintln!("warning: that input is outside the problem's statement");
            }
            present(programs, &name, input, difference, &file)?;
            return Ok(ExitCode::FAILURE);
        }
        progress.inc(1);
    }
    progress.finish_and_clear();
    ensure!(
        answers.varies || !answers.first.unwrap_or_default().is_empty(),
        "neither program printed anything on {cases} cases; both must answer on standard output"
    );
    if cases > 1 && !inputs.varies {
        eprintln!("warning: all {cases} inputs were the same; does the generator use its seed?");
    } else if cases > 1 && !answers.varies {
        eprintln!("warning: all {cases} answers were the same; can the generator reach any other?");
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

    // A pair's answer must not come from the solver that it tests.
    let (source, run) = if programs.rival_is_reference || !Helper::Reference.is_in(programs.problem)
    {
        (&*programs.rival_name, difference.theirs)
    } else {
        let reference: Program = Helper::Reference.build(programs.workspace, programs.problem)?;
        ("the reference", reference.run(Some(&saved), programs.limits[1])?)
    };
    let pairs = &programs.workspace.pairs_of(programs.problem);
    if run.ending == Ending::Finished {
        let answer = programs.save(&format!("{name}-small.out"), &run.stdout)?;
        Ok(writeln!(out, "keep, if {source} is right: {}", shell::copy(&[&saved, &answer], pairs))?)
    } else {
        Ok(writeln!(out, "keep, and write its .out yourself: {}", shell::copy(&[&saved], pairs))?)
    }
}

fn repeat(programs: &SideBySide, args: &Args, seed: u64) -> String {
    let (xtask, name) = (shell::xtask(), &programs.problem.name);
    let features =
        if programs.workspace.has_no_default_features { " --no-default-features" } else { "" };
    let line = format!("{xtask} stress {name} --cases {} --seed {seed}{features}", args.cases);
    let own = [("against", args.rival.against.clone()), ("generator", args.generator.clone())];
    own.into_iter().chain(args.rival.settings.flags()).fold(line, |line, flag| match flag {
        (name, Some(value)) => format!("{line} --{name} {}", quoted(&value)),
        (_, None) => line,
    })
}
