//! `check`: every pair, with a verdict for each.

mod jobs;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anstyle::AnsiColor;
use anyhow::{ensure, Result};
use itertools::Itertools;
use judgekit::pairs::{Found, Pair, ACCEPTED_NAMES};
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
    pub problems: Vec<String>,
    /// One input file, one problem's folder, or a folder of those [default: testdata]
    #[arg(long)]
    dir: Option<PathBuf>,
    /// Judge this command, which reads standard input, in place of the solver
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["flat", "debug"])]
    against: Option<String>,
    /// Have the solver talk to this command, called as `COMMAND INPUT OUTPUT [ANSWER]`
    #[arg(long, value_name = "COMMAND")]
    interactor: Option<String>,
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

impl Args {
    pub fn needs_no_project(&self) -> bool {
        self.problems.is_empty() && self.dir.is_some() && self.against.is_some()
    }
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
        let result = job.find(args).and_then(|found| {
            let is_only_input = jobs.len() == 1 && found.pairs.len() + found.unanswered.len() == 1;
            check(workspace, args, job.problem, &found, is_only_input, &mut totals)?;
            job.ensure_enough(&found)
        });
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
    Found { pairs, unanswered, .. }: &Found,
    is_only_input: bool,
    totals: &mut Totals,
) -> Result<()> {
    if pairs.is_empty() && unanswered.is_empty() {
        return Ok(());
    }
    let scratch = tempfile::tempdir()?;
    let program = match (args.against.as_deref(), problem) {
        (None, Some(problem)) => build(workspace, problem, args, scratch.path())?,
        (line, _) => workspace.program(line.unwrap_or_default(), Path::new("."), problem)?,
    };
    let rules = args.judging.rules(workspace, problem, args.interactor.as_ref())?;
    let has_own_judge =
        rules.interactor.is_some() || matches!(rules.comparison, Some(Comparison::Checker(_)));
    let (limits, mut last_rule) = (args.judging.limits(), None);
    for (index, pair) in pairs.iter().chain(unanswered).enumerate() {
        let judgement = pair.judge(&program, &rules, limits)?;
        let Judgement { verdict, usage, ref rule, .. } = judgement;
        if let Some(line) = rule.as_ref().filter(|_| *rule != last_rule) {
            writeln!(anstream::stdout(), "rule: {line}")?;
        }
        last_rule.clone_from(rule);
        print(problem, pair, &judgement, is_only_input)?;

        if verdict == Verdict::Accepted {
            totals.passed += 1;
        } else if index < pairs.len() {
            totals.failed += 1;
            totals.notes.extend(pair.advice().filter(|_| !has_own_judge));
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

fn print(
    problem: Option<&Problem>,
    pair: &Pair,
    judgement: &Judgement,
    is_only_input: bool,
) -> Result<()> {
    let colour =
        if judgement.verdict == Verdict::Accepted { AnsiColor::Green } else { AnsiColor::Red };
    let (style, word) = (colour.on_default(), judgement.verdict.word());
    let usage = judgement.usage.map_or(String::new(), |(time, memory)| {
        format!("{:.1} ms {memory:>10}", time.as_secs_f64() * 1e3)
    });
    let name = problem.map(|it| &it.name).into_iter().chain([&pair.name]).join("/");
    let details = judgement.details(is_only_input);
    Ok(write!(anstream::stdout(), "{style}{word:12}{style:#} {usage:>21}  {name}\n{details}")?)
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
