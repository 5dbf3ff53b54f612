//! `stress`: random inputs, until two programs differ.

use std::fs;
use std::io::{stdout, Write};
use std::process::ExitCode;

use anyhow::Result;
use indicatif::ProgressBar;

use crate::duel::{Duel, Rules};
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {
    /// The problem whose solver is tested
    problem: String,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value_t = devkit::DEFAULT_CASES as u64)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    cases: u64,
    /// Repeats an earlier run [default: a new one each time]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    rules: Rules,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<ExitCode> {
    let duel = Duel::new(workspace, workspace.problem(&args.problem)?, &args.rules)?;
    let (cases, seed) = (args.cases, args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000)));
    let scratch = tempfile::tempdir()?;
    let input = scratch.path().join("case.in");

    // It draws only on a terminal.
    let progress = ProgressBar::new(cases);
    for index in 0..cases {
        fs::write(&input, duel.generator.case(seed, index, cases)?)?;
        let number = index + 1;
        if let Some(report) = duel.difference(&input, &format!("seed-{seed}-case-{number}"))? {
            progress.finish_and_clear();
            let again = command_line(args, seed)?;
            writeln!(stdout(), "Case {number} of {cases} differs.\n{report}\nrepeat: {again}")?;
            return Ok(ExitCode::FAILURE);
        }
        progress.inc(1);
    }
    progress.finish_and_clear();
    writeln!(stdout(), "The solver and {} agree on {cases} cases (seed {seed}).", duel.rival_name)?;
    Ok(ExitCode::SUCCESS)
}

fn command_line(args: &Args, seed: u64) -> Result<String> {
    let mut line =
        format!("cargo xtask stress {} --cases {} --seed {seed}", args.problem, args.cases);
    if let Some(command) = &args.rules.against {
        line += &format!(" --against {}", shlex::try_quote(command)?);
    }
    Ok(format!("{line} --time-limit {}", args.rules.time_limit.duration.as_secs_f64()))
}
