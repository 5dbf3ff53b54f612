//! `check`: every fixture, with a verdict for each.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anstyle::AnsiColor;
use anyhow::{ensure, Context, Result};
use cargo_metadata::Package;
use devkit::fixtures::{expected_output, inputs};

use crate::diff::diff;
use crate::flatten::{self, flatten};
use crate::outcome::Ending;
use crate::program::{Program, TimeLimit};
use crate::rustc::{Rustc, EDITIONS};
use crate::workspace::Workspace;

/// The one verdict that is not a failure.
const ACCEPTED: &str = "ok";

#[derive(clap::Args)]
pub struct Args {
    /// The problems to check [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// A folder of PROBLEM/NAME.in and NAME.out [default: testdata]
    #[arg(long)]
    dir: Option<PathBuf>,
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
    time_limit: TimeLimit,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<ExitCode> {
    let problems = workspace.select(&args.problems)?;
    let folder = args.dir.clone().unwrap_or_else(|| workspace.root().join("testdata"));
    warn_of_stray_folders(workspace, &folder)?;

    let mut out = anstream::stdout();
    let (mut passed, mut failed) = (0, 0);
    for problem in problems {
        let own_folder = folder.join(&problem.name);
        let inputs = if own_folder.is_dir() { inputs(&own_folder)? } else { Vec::new() };
        if inputs.is_empty() {
            ensure!(args.problems.is_empty(), "found no pair in {}", own_folder.display());
            continue;
        }
        let scratch = tempfile::tempdir()?;
        let solver = Program::from(build(workspace, problem, args, scratch.path())?);
        for input in inputs {
            let Verdict { word, milliseconds, details } = judge(&solver, &input, args.time_limit)?;
            let (count, colour) = match word {
                ACCEPTED => (&mut passed, AnsiColor::Green),
                _ => (&mut failed, AnsiColor::Red),
            };
            *count += 1;
            let style = colour.on_default();
            let time = milliseconds.map_or(String::new(), |time| format!("{time:.1} ms"));
            let name = input.file_stem().unwrap_or_default().to_string_lossy();
            write!(
                out,
                "{style}{word:12}{style:#} {time:>10}  {}/{name}\n{details}",
                problem.name
            )?;
        }
    }
    ensure!(
        passed + failed > 0,
        "found no pair in {}; expected PROBLEM/NAME.in and NAME.out there",
        folder.display(),
    );
    writeln!(out, "\n{passed} passed, {failed} failed")?;
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// A misspelt folder would otherwise be passed over in silence.
fn warn_of_stray_folders(workspace: &Workspace, folder: &Path) -> Result<()> {
    for entry in folder.read_dir().with_context(|| format!("cannot read {}", folder.display()))? {
        let entry = entry?;
        let is_known = workspace.problem(&entry.file_name().to_string_lossy()).is_ok();
        if !is_known && inputs(&entry.path()).is_ok_and(|inputs| !inputs.is_empty()) {
            eprintln!("warning: skipped {}, which names no problem", entry.path().display());
        }
    }
    Ok(())
}

fn build(workspace: &Workspace, problem: &Package, args: &Args, scratch: &Path) -> Result<PathBuf> {
    if !args.flat {
        return workspace.build_solver(problem);
    }
    let edition = args.edition.clone().unwrap_or(Rustc::for_problem(problem).edition);
    let rustc = Rustc::new(args.rustc.as_deref(), &edition)?;
    flatten::build(workspace, problem, &flatten(workspace, problem, false)?, &rustc, scratch)
}

struct Verdict {
    word: &'static str,
    milliseconds: Option<f64>,
    details: String,
}

fn judge(solver: &Program, input: &Path, limit: TimeLimit) -> Result<Verdict> {
    let expected = match expected_output(input) {
        Ok(expected) => expected,
        Err(error) => {
            let details = format!("    {error:#}\n");
            return Ok(Verdict { word: "NO .out", milliseconds: None, details });
        }
    };
    let outcome = solver.run(input, limit)?;
    let (word, details) = match outcome.ending {
        _ if outcome.answers(&expected) => (ACCEPTED, String::new()),
        Ending::Finished => ("WRONG ANSWER", diff(&expected, &outcome.stdout)),
        Ending::Crash(_) => ("CRASH", outcome.describe()),
        Ending::TimeOut => ("TIME-OUT", outcome.describe()),
    };
    Ok(Verdict { word, milliseconds: Some(outcome.time.as_secs_f64() * 1e3), details })
}
