//! `explain`: the solver's answer, and then the picture that the problem's helper draws.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::time::Duration;

use anyhow::{ensure, Context, Result};
use cargokit::{Profile, Workspace};
use judgekit::{Ending, Limits, Program};

use crate::programs::helper::Helper;

/// A pipe may never end, and is copied only this far.
const LARGEST_INPUT: u64 = 256 << 20;

/// In effect none, as the user is watching.
const TIME_LIMIT: Duration = Duration::from_secs(1_000_000);

#[derive(clap::Args)]
pub struct Args {
    /// The problem that the input is for
    pub problem: String,
    /// The input [default: standard input]
    file: Option<PathBuf>,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<ExitCode> {
    let problem = workspace.problem(&args.problem)?;
    let helper: PathBuf = Helper::Explain.build(workspace, problem)?;
    let solver = Program::from(workspace.build(problem, Profile::Release)?);

    let source: Box<dyn Read> = match args.file.as_deref().filter(|&path| path != Path::new("-")) {
        Some(path) => Box::new(File::open(path).with_context(|| format!("cannot read {path:?}"))?),
        None => {
            if io::stdin().is_terminal() {
                let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                eprintln!("Type or paste the input, and end it with {keys}.");
            }
            Box::new(io::stdin())
        }
    };
    // Both programs need the input, and a pipe can be read only once.
    let mut copy = tempfile::NamedTempFile::new()?;
    let size = io::copy(&mut source.take(LARGEST_INPUT + 1), &mut copy);
    let is_whole = size.context("cannot read the input")? <= LARGEST_INPUT;

    let run = solver.run(Some(copy.path()), Limits::new(TIME_LIMIT))?;
    if matches!(run.ending, Ending::Crash(status) if status.code() == Some(1)) {
        // The solver has refused the input, and says why.
        io::stderr().write_all(&run.stderr)?;
        return Ok(ExitCode::FAILURE);
    }
    let run = run.finished("the solver")?;
    io::stderr().write_all(&run.stderr)?;
    ensure!(is_whole, "the input has over {} MiB", LARGEST_INPUT >> 20);
    writeln!(io::stdout(), "answer: {}\n", String::from_utf8_lossy(&run.stdout).trim_end())?;

    // It draws straight to the terminal, to fit it. Its warnings would repeat the solver's.
    let drawn = Command::new(helper).stdin(copy.reopen()?).stdout(Stdio::inherit()).output()?;
    ensure!(drawn.status.success(), "no picture:\n{}", String::from_utf8_lossy(&drawn.stderr));
    Ok(ExitCode::SUCCESS)
}
