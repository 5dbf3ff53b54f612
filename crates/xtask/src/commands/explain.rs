//! `explain`: prints the solver's answer to an input, and then the picture of that answer that the
//! problem's helper draws.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::time::Duration;

use anyhow::{ensure, Context, Result};
use cargokit::{Profile, Workspace};
use judgekit::{Ending, Limits, Program};
use tempfile::NamedTempFile;

use crate::programs::helper::Helper;

/// A pipe may never end, so only this many bytes of the input are copied.
const LARGEST_INPUT: u64 = 256 << 20;

/// This is in effect no limit, as the user is watching and can interrupt.
const TIME_LIMIT: Duration = Duration::from_secs(1_000_000);

/// The exit code with which a solver refuses its input.
const REFUSED: i32 = 1;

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

    // Both programs need the input, and a pipe can be read only once.
    let mut input = open_input(args.file.as_deref())?.take(LARGEST_INPUT + 1);
    let mut copy = NamedTempFile::new()?;
    let size = io::copy(&mut input, &mut copy).context("cannot read the input")?;

    // The solver runs even on an input that is too large, as its own refusal says more.
    let run = solver.run(Some(copy.path()), Limits::new(TIME_LIMIT))?;
    if matches!(run.ending, Ending::Crash(status) if status.code() == Some(REFUSED)) {
        io::stderr().write_all(&run.stderr)?;
        return Ok(ExitCode::FAILURE);
    }
    let run = run.finished("the solver")?;
    io::stderr().write_all(&run.stderr)?;
    ensure!(size <= LARGEST_INPUT, "the input has over {} MiB", LARGEST_INPUT >> 20);
    writeln!(io::stdout(), "answer: {}\n", String::from_utf8_lossy(&run.stdout).trim_end())?;

    // The helper prints straight to the terminal, so that it can fit the picture to the terminal's
    // size. Its warnings would repeat the solver's, so its messages are shown only if it fails.
    let drawn = Command::new(helper).stdin(copy.reopen()?).stdout(Stdio::inherit()).output()?;
    ensure!(drawn.status.success(), "no picture:\n{}", String::from_utf8_lossy(&drawn.stderr));
    Ok(ExitCode::SUCCESS)
}

/// Opens `file`, or standard input if there is no file or its name is `-`.
fn open_input(file: Option<&Path>) -> Result<Box<dyn Read>> {
    if let Some(path) = file.filter(|&path| path != Path::new("-")) {
        let file = File::open(path).with_context(|| format!("cannot read {path:?}"))?;
        return Ok(Box::new(file));
    }

    if io::stdin().is_terminal() {
        let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        eprintln!("Type or paste the input, and end it with {keys}.");
    }
    Ok(Box::new(io::stdin()))
}
