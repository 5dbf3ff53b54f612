//! `explain`: the solver's answer, and then the picture that the problem's helper draws.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use anyhow::{bail, ensure, Context, Result};

use crate::workspace::{Helper, Workspace};

#[derive(clap::Args)]
pub struct Args {
    /// The problem that the input is for
    problem: String,
    /// The input [default: standard input]
    file: Option<PathBuf>,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<ExitCode> {
    let problem = workspace.problem(&args.problem)?;
    let helper = workspace.build_helper(problem, Helper::Explain)?;
    let solver = workspace.build_solver(problem)?;

    let source: Box<dyn Read> = match args.file.as_deref().filter(|&path| path != Path::new("-")) {
        Some(path) => Box::new(File::open(path).with_context(|| format!("cannot read {path:?}"))?),
        None => {
            if io::stdin().is_terminal() {
                eprintln!("Type or paste the input, and end it with Ctrl-D.");
            }
            Box::new(io::stdin())
        }
    };
    let mut copy = tempfile::NamedTempFile::new()?;
    let Some(answer) = solve(&solver, source, copy.as_file_mut())? else {
        return Ok(ExitCode::FAILURE);
    };
    writeln!(io::stdout(), "answer: {}\n", answer.trim_end())?;

    // Its warnings would repeat the solver's.
    let drawn = Command::new(helper).stdin(copy.reopen()?).stdout(Stdio::inherit()).output()?;
    ensure!(drawn.status.success(), "no picture:\n{}", String::from_utf8_lossy(&drawn.stderr));
    Ok(ExitCode::SUCCESS)
}

/// Feeds the solver for as long as it reads, and keeps a `copy`, since a pipe can be read only
/// once. It is `None` if the solver refused the input, and so has said why.
fn solve(solver: &Path, mut source: impl Read, copy: &mut File) -> Result<Option<String>> {
    let answer = tempfile::NamedTempFile::new()?;
    let mut child = Command::new(solver).stdin(Stdio::piped()).stdout(answer.reopen()?).spawn()?;
    let mut pipe = child.stdin.take().expect("piped");
    let mut buffer = [0; 1 << 16];
    loop {
        let count =
            source.read(&mut buffer).context("cannot read the input").inspect_err(|_| {
                // It would only add that its input ended.
                let _ = child.kill();
            })?;
        copy.write_all(&buffer[..count])?;
        if count == 0 || pipe.write_all(&buffer[..count]).is_err() {
            break;
        }
    }
    drop(pipe);
    match child.wait()? {
        status if status.success() => Ok(Some(fs::read_to_string(answer)?)),
        status if status.code() == Some(1) => Ok(None),
        status => bail!("the solver failed with {status}"),
    }
}
