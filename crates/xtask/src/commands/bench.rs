//! `bench`: the solver and a rival, timed in turn on full-size inputs.

mod table;

use std::fs;
use std::io::{stdout, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{bail, ensure, Result};
use cargokit::Workspace;
use itertools::izip;
use judgekit::Limits;

use crate::programs::side_by_side::{Rival, SideBySide};
use table::{Row, Samples};

/// A shape gets as many rounds as fit in its time, within these bounds.
const FEWEST_ROUNDS: usize = 5;
const MOST_ROUNDS: usize = 101;
const TIME_A_SHAPE: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
pub struct Args {
    /// The problems to time [default: all]
    #[arg(value_name = "PROBLEM")]
    pub problems: Vec<String>,
    #[command(flatten)]
    rival: Rival,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<ExitCode> {
    let mut problems = workspace.select(&args.problems, args.rival.against.is_some())?;
    if args.problems.is_empty() && problems.len() > 1 {
        problems.retain(|problem| {
            let helpers = args.rival.require(workspace, problem, true);
            helpers.map_err(|missing| eprintln!("warning: skipped, as {missing}")).is_ok()
        });
    }
    ensure!(!problems.is_empty(), "there is nothing to time");
    for problem in problems {
        bench(&SideBySide::new(workspace, problem, &args.rival, None)?)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn bench(programs: &SideBySide) -> Result<()> {
    let (problem, shapes) = (&programs.problem.name, programs.generator.shapes()?);
    ensure!(!shapes.is_empty(), "the generator of {problem} has no shapes");
    let scratch = tempfile::tempdir()?;
    let [tiny, full] = ["tiny", "full"].map(|name| scratch.path().join(name));
    let write_if_agreed = |path: &Path, name: &str, input: Vec<u8>| {
        fs::write(path, &input)?;
        let Some(difference) = programs.compare(path, programs.run(path)?)? else {
            return Ok(());
        };
        bail!(
            "the answers differ on {problem}/{name}\n{}",
            programs.report(&difference, name, &input)
        )
    };
    write_if_agreed(&tiny, "start-up", programs.generator.case(0, 0, 1)?)?;

    let mut out = stdout();
    writeln!(out, "{problem} beside {}, median ms\n{}", programs.rival_name, table::heading())?;
    let mut rows = Vec::new();
    for shape in shapes {
        write_if_agreed(&full, &shape, programs.generator.shape(&shape)?)?;
        let counts = programs.is_in_statement(&full)? != Some(false);
        let row = Row::new(shape, counts, measure(programs, &full, &tiny)?);
        writeln!(out, "{row}")?;
        rows.push(row);
    }
    Ok(writeln!(out, "{}", table::summary(&rows))?)
}

/// The solver's times, and then the rival's.
fn measure(programs: &SideBySide, full: &Path, tiny: &Path) -> Result<[Samples; 2]> {
    let mut samples = [Samples::new(), Samples::new()];
    let began = Instant::now();
    for round in 1..=MOST_ROUNDS {
        let sides = [(&programs.solver, "the solver"), (&programs.rival, &programs.rival_name)];
        for ((program, name), limits, samples) in izip!(sides, programs.limits, &mut samples) {
            let milliseconds = |input| -> Result<f64> {
                // With a limit of memory, a launcher's start would be timed too.
                let run = program.run(Some(input), Limits { memory: None, ..limits })?;
                Ok(run.finished(&format!("in a timed run, {name}"))?.wall_time.as_secs_f64() * 1e3)
            };
            // The first run after another program finds cold caches, and is not counted.
            milliseconds(tiny)?;
            samples.push((milliseconds(tiny)?, milliseconds(full)?));
        }
        if round >= FEWEST_ROUNDS && began.elapsed() > TIME_A_SHAPE {
            break;
        }
    }
    Ok(samples)
}
