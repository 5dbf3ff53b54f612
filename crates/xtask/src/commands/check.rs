//! `check`: every pair, with a verdict for each.

mod jobs;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anstyle::AnsiColor;
use anyhow::{ensure, Result};
use itertools::Itertools;
use judgekit::pairs::{Pair, ACCEPTED_NAMES};
use judgekit::{Comparison, Judgement, Peak, Program, Verdict};

use super::flat_file::{FlatFile, Form};
use super::options::Judging;
use crate::is_broken_pipe;
use crate::project::{Problem, Workspace};

#[derive(clap::Args)]
#[command(mut_arg("lean", |it| it.requires("flat")), mut_arg("provided", |it| it.requires("flat")))]
pub struct Args {
    /// The problems to check [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// One input file, one problem's folder, or a folder of those [default: testdata]
    #[arg(long)]
    dir: Option<PathBuf>,
    /// Judge this shell command, which reads standard input, in place of the solver
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["flat", "debug"])]
    against: Option<String>,
    /// Build with overflow checks and debug assertions
    #[arg(long)]
    debug: bool,
    /// Check the flattened files, built with bare `rustc -O`
    #[arg(long)]
    flat: bool,
    /// The edition for --flat [default: the one that `flatten` picks]
    #[arg(long, requires = "flat", value_parser = flatten::EDITIONS)]
    edition: Option<String>,
    /// The compiler for --flat [default: rustc]
    #[arg(long, requires = "flat", value_name = "PATH")]
    rustc: Option<PathBuf>,
    #[command(flatten)]
    form: Form,
    #[command(flatten)]
    judging: Judging,
}

#[derive(Default)]
struct Totals {
    passed: usize,
    failed: usize,
    /// The problems that could not be run.
    broken: Vec<String>,
    /// What to tell the user at the end.
    notes: Vec<String>,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<ExitCode> {
    let top = args.dir.clone().unwrap_or_else(|| workspace.root().join("testdata"));
    let jobs = jobs::plan(workspace, args, &top)?;
    let mut totals = Totals::default();
    for job in &jobs {
        let result =
            job.pairs().and_then(|pairs| check(workspace, args, job.problem, &pairs, &mut totals));
        match (result, job.problem) {
            // One half-written problem must not hide the others' results.
            (Err(error), Some(problem)) if jobs.len() > 1 && !is_broken_pipe(&error) => {
                eprintln!("error: {error:#}");
                totals.broken.push(problem.name.clone());
            }
            (result, _) => result?,
        }
    }
    let Totals { passed, failed, broken, notes } = totals;
    ensure!(
        passed + failed + broken.len() > 0,
        "found no pair in {}; expected a folder for each problem there, or name the one problem.\n{ACCEPTED_NAMES}",
        top.display(),
    );
    let not_run = if broken.is_empty() {
        String::new()
    } else {
        format!("; could not run {}", broken.join(", "))
    };
    writeln!(anstream::stdout(), "\n{passed} passed, {failed} failed{not_run}")?;
    notes.iter().unique().for_each(|note| eprintln!("note: {note}"));
    Ok(if failed == 0 && broken.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn check(
    workspace: &Workspace,
    args: &Args,
    problem: Option<&Problem>,
    pairs: &[Pair],
    totals: &mut Totals,
) -> Result<()> {
    if pairs.is_empty() {
        return Ok(());
    }
    let scratch = tempfile::tempdir()?;
    let program = match (&args.against, problem) {
        (None, Some(problem)) => build(workspace, problem, args, scratch.path())?,
        (line, _) => Program::shell(line.as_deref().unwrap_or_default())?,
    };
    let (comparison, limits) =
        (args.judging.comparison(workspace, problem)?, args.judging.limits());
    for pair in pairs {
        let Judgement { verdict, usage, details } = pair.judge(&program, &comparison, limits)?;
        let (count, colour) = match verdict {
            Verdict::Accepted => (&mut totals.passed, AnsiColor::Green),
            _ => (&mut totals.failed, AnsiColor::Red),
        };
        *count += 1;
        let (style, word) = (colour.on_default(), verdict.word());
        let usage_text = usage.map_or(String::new(), |(time, memory)| {
            format!("{:.1} ms {memory:>10}", time.as_secs_f64() * 1e3)
        });
        let name = problem.map(|it| &it.name).into_iter().chain([&pair.name]).join("/");
        write!(
            anstream::stdout(),
            "{style}{word:12}{style:#} {usage_text:>21}  {name}\n{details}"
        )?;

        if verdict != Verdict::Accepted && matches!(comparison, Comparison::Text(_)) {
            totals.notes.extend(pair.advice());
        }
        if let (Some((_, Peak::AtMost(floor))), Some(limit)) = (usage, limits.memory) {
            let is_unresolved = floor > limit || floor == 0;
            totals.notes.extend(
                is_unresolved.then(|| "so low a memory limit cannot be checked here".into()),
            );
        }
    }
    Ok(())
}

fn build(workspace: &Workspace, problem: &Problem, args: &Args, scratch: &Path) -> Result<Program> {
    match (args.flat, args.debug) {
        (false, false) => workspace.build_solver(problem),
        (false, true) => workspace.build_checked_solver(problem),
        (true, debug) => {
            let mut file = FlatFile::new(workspace, problem, &args.form, false, None)?;
            file.rustc.flags.extend(debug.then(|| "-Cdebug-assertions".into()));
            file.rustc.edition = args.edition.clone().unwrap_or(file.rustc.edition);
            file.rustc.path = match &args.rustc {
                // The compiler runs in another folder.
                Some(path) if path.components().count() > 1 => std::path::absolute(path)?,
                name => name.clone().unwrap_or(file.rustc.path),
            };
            file.build(scratch)
        }
    }
}
