//! `bench`: the solver and a rival, timed in turn on full-size inputs.

use std::fs;
use std::io::{stdout, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{bail, ensure, Result};
use itertools::Itertools;

use crate::duel::{Duel, Rules};
use crate::workspace::Workspace;

/// A shape gets as many rounds as fit in its time, within these bounds.
const FEWEST_ROUNDS: usize = 5;
const MOST_ROUNDS: usize = 101;
const TIME_A_SHAPE: Duration = Duration::from_secs(3);

/// A smaller difference between two runs is noise, so no net time counts as less.
const RESOLUTION_MS: f64 = 0.1;

#[derive(clap::Args)]
pub struct Args {
    /// The problems to time [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    #[command(flatten)]
    rules: Rules,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<ExitCode> {
    let mut problems = workspace.select(&args.problems)?;
    ensure!(
        args.rules.against.is_none() || problems.len() == 1,
        "--against is one program, so name the one problem that it solves",
    );
    if args.problems.is_empty() && problems.len() > 1 {
        problems.retain(|problem| {
            let helpers = workspace.require(problem, args.rules.helpers());
            helpers.map_err(|missing| eprintln!("warning: skipped, as {missing}")).is_ok()
        });
    }
    ensure!(!problems.is_empty(), "there is nothing to time");
    for problem in problems {
        bench(&problem.name, &Duel::new(workspace, problem, &args.rules)?)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn bench(problem: &str, duel: &Duel) -> Result<()> {
    let shapes = duel.generator.shapes()?;
    ensure!(!shapes.is_empty(), "the generator of {problem} has no shapes");
    let scratch = tempfile::tempdir()?;
    let agreed_input = |name: &str, input: Vec<u8>| {
        let path = scratch.path().join(name);
        fs::write(&path, input)?;
        match duel.difference(&path, name)? {
            Some(report) => bail!("the answers differ on {problem}/{name}\n{report}"),
            None => Ok(path),
        }
    };
    let tiny = agreed_input("start-up", duel.generator.case(0, 0, 1)?)?;

    let mut out = stdout();
    writeln!(out, "{problem} beside {}, median ms", duel.rival_name)?;
    writeln!(out, "{:20}{:>27}{:>27}", "", "wall", "net of start-up")?;
    writeln!(
        out,
        "{:20}{1:>9}{2:>9}{3:>9}{1:>9}{2:>9}{3:>9}",
        "shape", "solver", "other", "ratio"
    )?;
    let mut all_ratios = Vec::new();
    for shape in &shapes {
        let input = agreed_input(shape, duel.generator.shape(shape)?)?;
        let times = measure(duel, &input, &tiny)?;
        let ratios = times.map(|[ours, theirs]| theirs / ours);
        write!(out, "{shape:20}")?;
        for ([ours, theirs], ratio) in times.iter().zip(ratios) {
            write!(out, "{ours:9.2}{theirs:9.2}{ratio:8.1}x")?;
        }
        writeln!(out)?;
        all_ratios.push(ratios);
    }
    let [wall, net] = [0, 1].map(|kind| {
        let logs = all_ratios.iter().map(|ratios| ratios[kind].ln());
        (logs.sum::<f64>() / shapes.len() as f64).exp()
    });
    Ok(writeln!(out, "{:20}{wall:26.1}x{net:26.1}x\n", "geometric mean")?)
}

/// Wall and then net milliseconds, each for the solver and then the rival.
fn measure(duel: &Duel, input: &Path, tiny: &Path) -> Result<[[f64; 2]; 2]> {
    let (mut walls, mut nets) = ([vec![], vec![]], [vec![], vec![]]);
    let began = Instant::now();
    for round in 1..=MOST_ROUNDS {
        for (side, program) in [&duel.solver, &duel.rival].into_iter().enumerate() {
            let milliseconds = |input| program.time(input).map(|time| time.as_secs_f64() * 1e3);
            // The first run after another program finds cold caches, and is not counted.
            milliseconds(tiny)?;
            let (start_up, wall) = (milliseconds(tiny)?, milliseconds(input)?);
            walls[side].push(wall);
            nets[side].push(wall - start_up);
        }
        if round >= FEWEST_ROUNDS && began.elapsed() > TIME_A_SHAPE {
            break;
        }
    }
    Ok([walls.map(median), nets.map(|times| median(times).max(RESOLUTION_MS))])
}

fn median(times: Vec<f64>) -> f64 {
    let sorted = times.into_iter().sorted_by(f64::total_cmp).collect_vec();
    sorted[sorted.len() / 2]
}
