//! `stress`: tries random inputs until the solver and its rival differ, and then looks for a small
//! input on which they still do.
//!
//! The search for a small input knows no problem. From the bottom up, its modules are:
//!
//! - `text`: an input as lines of words;
//! - `layout` and `counts`: guesses at where its boards are, and at which numbers give their sizes;
//! - `cut` and `edits`: the changes that may make it simpler;
//! - `simplify`: the order in which those changes are tried;
//! - `minimize`: the runs that tell whether a changed input still shows the difference.

mod counts;
mod cut;
mod edits;
mod layout;
mod minimize;
mod report;
mod simplify;
mod text;

use std::fs;
use std::io::{stdout, Write};
use std::process::ExitCode;

use anyhow::{ensure, Context, Result};
use cargokit::Workspace;
use indicatif::ProgressBar;
use itertools::Itertools;
use judgekit::lines;
use tempfile::NamedTempFile;

use self::minimize::Counterexample;
use crate::letters;
use crate::messages::shell::{self, quoted};
use crate::messages::warnings::Warnings;
use crate::programs::overflows::{self, OverflowChecks};
use crate::programs::side_by_side::{Rival, SideBySide};

/// A seed that is drawn is below this, so that it is short to type.
const SEEDS: u64 = 1_000_000;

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
    overflows::beside(workspace, Some(problem), &warnings, |checks| {
        let programs = SideBySide::new(workspace, problem, &args.rival, args.generator.as_deref())?;
        try_cases(&programs, args, &checks, &warnings)
    })
}

/// Runs both programs on one generated input after another, and reports the first difference.
fn try_cases(
    programs: &SideBySide,
    args: &Args,
    checks: &OverflowChecks,
    warnings: &Warnings,
) -> Result<ExitCode> {
    let cases = args.cases;
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..SEEDS));
    let scratch = tempfile::tempdir()?;
    let file = scratch.path().join("case.in");

    // The bar is drawn only on a terminal.
    let progress = ProgressBar::new(cases);
    let mut inputs = Variety::default();
    let mut answers = Variety::default();
    for number in 1..=cases {
        let name = format!("case {number}");
        let context = || format!("in case {number} of {cases} with seed {seed}");

        let input = programs.generator.case(seed, number - 1, cases).with_context(context)?;
        inputs.add(&input);
        fs::write(&file, &input)?;
        queue_overflow_check(programs, checks, &name, &input)?;

        let [ours, theirs] = programs.run(&file).with_context(context)?;
        checks.add_judged(&ours);
        warnings.add_printed(&ours.warnings, &name);
        for run in [&ours, &theirs] {
            answers.add(&lines(&run.stdout).collect_vec().join(&b'\n'));
        }

        if let Some(difference) = programs.compare(&file, [ours, theirs]).with_context(context)? {
            progress.finish_and_clear();
            let file_stem = format!("seed-{seed}-case-{number}");
            let report = programs.report(&difference, &file_stem, &input);
            let repeat = repeat_command(programs, args, seed);
            writeln!(stdout(), "Case {number} of {cases} differs.\n{report}\nrepeat: {repeat}")?;
            if programs.is_in_statement(&file)? == Some(false) {
                eprintln!("warning: that input is outside the problem's statement");
            }

            let first = Counterexample { input, difference };
            report::show_small_input(programs, first, &file_stem, &file)?;
            return Ok(ExitCode::FAILURE);
        }
        progress.inc(1);
    }
    progress.finish_and_clear();

    check_variety(cases, &inputs, &answers)?;
    let rival = &programs.rival_name;
    writeln!(stdout(), "The solver and {rival} agree on {cases} cases (seed {seed}).")?;
    Ok(ExitCode::SUCCESS)
}

/// Has a build with overflow checks run `input` too. That run comes later, on another thread, so it
/// gets its own copy of the input.
fn queue_overflow_check(
    programs: &SideBySide,
    checks: &OverflowChecks,
    name: &str,
    input: &[u8],
) -> Result<()> {
    let copy = NamedTempFile::new()?.into_temp_path();
    fs::write(&copy, input)?;
    let [solver_limits, _] = programs.limits;
    checks.add(name, solver_limits, move |program, limits| program.run(Some(&copy), limits).ok());
    Ok(())
}

/// Follows a series of texts, to tell whether they are all the same.
#[derive(Default)]
struct Variety {
    first: Option<Vec<u8>>,
    varies: bool,
}

impl Variety {
    fn add(&mut self, text: &[u8]) {
        match &self.first {
            Some(first) => self.varies |= first != text,
            None => self.first = Some(text.into()),
        }
    }

    fn is_all_empty(&self) -> bool {
        !self.varies && self.first.as_ref().is_none_or(Vec::is_empty)
    }
}

/// Agreement proves little if the inputs or the answers never varied, and nothing if there were no
/// answers.
fn check_variety(cases: u64, inputs: &Variety, answers: &Variety) -> Result<()> {
    ensure!(
        !answers.is_all_empty(),
        "neither program printed anything on {cases} cases; both must answer on standard output"
    );
    if cases > 1 && !inputs.varies {
        eprintln!("warning: all {cases} inputs were the same; does the generator use its seed?");
    } else if cases > 1 && !answers.varies {
        eprintln!("warning: all {cases} answers were the same; can the generator reach any other?");
    }
    Ok(())
}

/// The command line that makes this same run again.
fn repeat_command(programs: &SideBySide, args: &Args, seed: u64) -> String {
    let xtask = shell::xtask();
    let problem = letters::name_to_type(programs.workspace, programs.problem);
    let mut line = format!("{xtask} stress {problem} --cases {} --seed {seed}", args.cases);
    if programs.workspace.has_no_default_features {
        line += " --no-default-features";
    }

    let own = [("against", args.rival.against.clone()), ("generator", args.generator.clone())];
    for (flag, value) in own.into_iter().chain(args.rival.settings.flags()) {
        if let Some(value) = value {
            line += &format!(" --{flag} {}", quoted(&value));
        }
    }
    line
}
