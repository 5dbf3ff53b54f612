//! `check`: every pair, with a verdict for each.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anstyle::AnsiColor;
use anyhow::{ensure, Result};
use itertools::Itertools;
use judgekit::pairs::{self, Found};
use judgekit::{Judgement, Program, Verdict};

use crate::flatten::{self, flatten};
use super::options::Judging;
use crate::rustc::{Rustc, EDITIONS};
use crate::project::Workspace;

#[derive(clap::Args)]
pub struct Args {
    /// The problems to check [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// One problem's test data, or a folder with a folder for each problem [default: testdata]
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
    /// The edition for --flat [default: the problem's own]
    #[arg(long, requires = "flat", value_parser = EDITIONS)]
    edition: Option<String>,
    /// The compiler for --flat [default: rustc]
    #[arg(long, requires = "flat", value_name = "PATH")]
    rustc: Option<PathBuf>,
    #[command(flatten)]
    judging: Judging,
}

/// Some test data, and the problem that it is for, if that is one of the workspace's.
struct Job<'a> {
    folder: PathBuf,
    problem: Option<&'a Problem>,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<ExitCode> {
    let top = args.dir.clone().unwrap_or_else(|| workspace.root().join("testdata"));
    let mut out = anstream::stdout();
    let (mut passed, mut failed) = (0, 0);
    for Job { folder, problem } in jobs(workspace, args, &top)? {
        let exists = folder == top || folder.is_dir();
        let found = if exists { pairs::find(&folder)? } else { Found::default() };
        for (path, reason) in &found.skipped {
            eprintln!("warning: {} {reason}", path.display());
        }
        if found.pairs.is_empty() {
            let is_optional = args.problems.is_empty() && folder != top;
            ensure!(is_optional, "found no pair in {}", folder.display());
            continue;
        }
        let scratch = tempfile::tempdir()?;
        let program = match (&args.against, problem) {
            (None, Some(problem)) => build(workspace, problem, args, scratch.path())?,
            (line, _) => Program::shell(line.as_deref().unwrap_or_default())?,
        };
        let comparison = args.judging.comparison(workspace, problem)?;
        for pair in found.pairs {
            let Judgement { verdict, usage, details } =
                pair.judge(&program, &comparison, args.judging.limits())?;
            let (count, colour) = match verdict {
                Verdict::Accepted => (&mut passed, AnsiColor::Green),
                _ => (&mut failed, AnsiColor::Red),
            };
            *count += 1;
            let (style, word) = (colour.on_default(), verdict.word());
            let time =
                usage.map_or(String::new(), |(it, _)| format!("{:.1} ms", it.as_secs_f64() * 1e3));
            let name = problem.map(|it| &it.name).into_iter().chain([&pair.name]).join("/");
            write!(out, "{style}{word:12}{style:#} {time:>10}  {name}\n{details}")?;
        }
    }
    ensure!(
        passed + failed > 0,
        "found no pair in {}; expected a folder for each problem there, or name the one problem",
        top.display(),
    );
    writeln!(out, "\n{passed} passed, {failed} failed")?;
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn jobs<'a>(workspace: &'a Workspace, args: &Args, top: &Path) -> Result<Vec<Job<'a>>> {
    let is_sorted = args.dir.is_none()
        || workspace.problems().iter().any(|problem| top.join(&problem.name).is_dir());
    let whole = |problem| Ok(vec![Job { folder: top.into(), problem }]);
    match args.problems.iter().unique().collect_vec()[..] {
        [] if !is_sorted && args.against.is_some() => whole(None),
        [name] if !is_sorted => whole(Some(workspace.problem(name)?)),
        _ => {
            let problems = workspace.select(&args.problems, args.against.is_some())?;
            warn_of_strays(workspace, top)?;
            let job = |it: &'a Problem| Job { folder: top.join(&it.name), problem: Some(it) };
            Ok(problems.into_iter().map(job).collect())
        }
    }
}

/// A misspelt folder, or a pair beside the folders, would otherwise be passed over in silence.
fn warn_of_strays(workspace: &Workspace, top: &Path) -> Result<()> {
    let Found { pairs, skipped, .. } = pairs::find(top)?;
    let inputs = pairs.into_iter().map(|pair| (pair.input, "is in no problem's folder".into()));
    let strays = inputs.chain(skipped).filter_map(|(path, reason): (_, String)| {
        let first = path.strip_prefix(top).ok()?.iter().next()?;
        let entry = top.join(first);
        match workspace.problem(&first.to_string_lossy()) {
            Ok(_) => None,
            Err(_) if entry == path => Some(format!("{} {reason}", path.display())),
            Err(_) => Some(format!("skipped {}, which names no problem", entry.display())),
        }
    });
    strays.unique().for_each(|stray| eprintln!("warning: {stray}"));
    Ok(())
}

fn build(workspace: &Workspace, problem: &Problem, args: &Args, scratch: &Path) -> Result<Program> {
    match (args.flat, args.debug) {
        (false, false) => workspace.build_solver(problem),
        (false, true) => workspace.build_checked_solver(problem),
        (true, debug) => {
            let edition = args.edition.clone().unwrap_or(Rustc::for_problem(problem).edition);
            let rustc = Rustc { debug, ..Rustc::new(args.rustc.as_deref(), &edition)? };
            let source = flatten(workspace, problem, false)?;
            flatten::build(workspace, problem, &source, &rustc, scratch)
        }
    }
}
