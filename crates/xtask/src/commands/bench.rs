//! `bench`: times the solver and its rival in turn, on full-size inputs.
//!
//! The inputs are the *shapes* of the problem's generator, which are named inputs such as an open
//! board or a maze. Each program is also timed on a tiny input, which shows the cost of its start-up.

mod table;

use std::fs;
use std::io::{stdout, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{bail, ensure, Result};
use cargokit::Workspace;
use judgekit::{Limits, Program};

use self::table::{Row, Sample, Times};
use crate::programs::side_by_side::{Rival, SideBySide};
use crate::selection::select;

/// A shape gets as many rounds as fit in `TIME_FOR_A_SHAPE`, within these bounds.
const FEWEST_ROUNDS: usize = 5;
const MOST_ROUNDS: usize = 101;
const TIME_FOR_A_SHAPE: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
pub struct Args {
    /// The problems to time [default: all]
    #[arg(value_name = "PROBLEM")]
    pub problems: Vec<String>,
    #[command(flatten)]
    rival: Rival,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<ExitCode> {
    let mut problems = select(workspace, &args.problems, args.rival.against.is_some())?;

    // If the user has named no problem, one that lacks a helper does not stop the others.
    if args.problems.is_empty() && problems.len() > 1 {
        problems.retain(|problem| match args.rival.require(workspace, problem, true) {
            Ok(()) => true,
            Err(missing) => {
                eprintln!("warning: skipped, as {missing}");
                false
            }
        });
    }
    ensure!(!problems.is_empty(), "there is nothing to time");

    for problem in problems {
        bench(&SideBySide::new(workspace, problem, &args.rival, None)?)?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Prints the table for one problem, with a row for each shape.
fn bench(programs: &SideBySide) -> Result<()> {
    let problem = &programs.problem.name;
    let shapes = programs.generator.shapes()?;
    ensure!(!shapes.is_empty(), "the generator of {problem} has no shapes");

    // The inputs of a stress run grow, so the first one of any run is tiny.
    let scratch = tempfile::tempdir()?;
    let tiny = scratch.path().join("tiny");
    write_and_compare(programs, "start-up", &programs.generator.case(0, 0, 1)?, &tiny)?;

    let mut out = stdout();
    writeln!(out, "{problem} beside {}, median ms\n{}", programs.rival_name, table::heading())?;

    let full = scratch.path().join("full");
    let mut rows = Vec::new();
    for shape in shapes {
        write_and_compare(programs, &shape, &programs.generator.shape(&shape)?, &full)?;
        let is_in_statement = programs.is_in_statement(&full)?.unwrap_or(true);
        let [ours, theirs] = measure(programs, &tiny, &full)?;
        let row = Row { name: shape, is_in_statement, ours, theirs };
        writeln!(out, "{row}")?;
        rows.push(row);
    }
    writeln!(out, "{}", table::summary(&rows))?;
    Ok(())
}

/// Writes the `input` called `name` to `file`. Fails if the programs differ on that input, as the
/// time of a wrong answer means nothing.
fn write_and_compare(programs: &SideBySide, name: &str, input: &[u8], file: &Path) -> Result<()> {
    fs::write(file, input)?;
    if let Some(difference) = programs.compare(file, programs.run(file)?)? {
        let report = programs.report(&difference, name, input);
        bail!("the answers differ on {}/{name}\n{report}", programs.problem.name);
    }
    Ok(())
}

/// The solver's times, and then the rival's. The two take turns, so that a change in the machine's
/// load falls on both.
fn measure(programs: &SideBySide, tiny: &Path, full: &Path) -> Result<[Times; 2]> {
    let [solver_limits, rival_limits] = programs.limits;
    let solver = Timed { program: &programs.solver, name: "the solver", limits: solver_limits };
    let rival =
        Timed { program: &programs.rival, name: &programs.rival_name, limits: rival_limits };

    let mut ours = Vec::new();
    let mut theirs = Vec::new();
    let began = Instant::now();
    for round in 1..=MOST_ROUNDS {
        ours.push(solver.sample(tiny, full)?);
        theirs.push(rival.sample(tiny, full)?);
        if round >= FEWEST_ROUNDS && began.elapsed() > TIME_FOR_A_SHAPE {
            break;
        }
    }
    Ok([Times::median_of(&ours), Times::median_of(&theirs)])
}

/// A program that is being timed.
struct Timed<'a> {
    program: &'a Program,
    name: &'a str,
    limits: Limits,
}

impl Timed<'_> {
    fn sample(&self, tiny: &Path, full: &Path) -> Result<Sample> {
        // The first run after another program finds cold caches, and is not counted.
        self.milliseconds(tiny)?;
        Ok(Sample { tiny: self.milliseconds(tiny)?, full: self.milliseconds(full)? })
    }

    fn milliseconds(&self, input: &Path) -> Result<f64> {
        // A limit of memory needs a launcher process, whose start would be timed too.
        let run = self.program.run(Some(input), Limits { memory: None, ..self.limits })?;
        let run = run.finished(&format!("in a timed run, {}", self.name))?;
        Ok(run.wall_time.as_secs_f64() * 1e3)
    }
}
