//! Runs a program as a judge does: on a file, within limits.

mod watch;

use std::ffi::OsString;
use std::path::{is_separator, Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{bail, ensure, Context, Result};

use crate::files::open;
use crate::{Ending, Limits, Outcome};

/// The exit codes by which the shell says that it cannot find or run a command.
const NOT_FOUND: &[i32] = if cfg!(windows) { &[9009] } else { &[126, 127] };

/// An executable or a shell command, with arguments.
#[derive(Clone)]
pub struct Program {
    source: Source,
    args: Vec<OsString>,
    folder: Option<PathBuf>,
}

#[derive(Clone)]
enum Source {
    Executable(PathBuf),
    Line(String),
}

impl From<PathBuf> for Program {
    fn from(path: PathBuf) -> Self {
        Self { source: Source::Executable(path), args: Vec::new(), folder: None }
    }
}

impl Program {
    /// A command for `sh`, or on Windows for `cmd`.
    pub fn shell(line: &str) -> Result<Self> {
        ensure!(!line.trim().is_empty(), "the command is empty");
        Ok(Self { source: Source::Line(line.trim().into()), args: Vec::new(), folder: None })
    }

    /// The same, with `args` added at the end.
    pub fn with_args(&self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        let args = self.args.iter().cloned().chain(args.into_iter().map(Into::into)).collect();
        Self { args, ..self.clone() }
    }

    /// The same, run from `folder`.
    pub fn in_folder(self, folder: &Path) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    /// Runs it with `input`, or with nothing, on standard input. It is an error only if the
    /// program cannot be started.
    pub fn run(&self, input: Option<&Path>, limits: Limits) -> Result<Outcome> {
        let directly = |path: &Path, words: &[&str]| {
            let mut command = Command::new(path);
            command.args(words).args(&self.args);
            self.run_as(command, input, limits)
        };
        let line = match &self.source {
            Source::Line(line) => line,
            Source::Executable(path) => {
                return directly(path, &[])?
                    .with_context(|| format!("cannot run {}", path.display()));
            }
        };
        // Plain words are tried directly, so that no shell's start-up is timed with them.
        let is_plain =
            line.chars().all(|c| c.is_alphanumeric() || is_separator(c) || " ._-+:,".contains(c));
        if is_plain {
            let words: Vec<&str> = line.split_whitespace().collect();
            if let Ok(outcome) = directly(words[0].as_ref(), &words[1..])? {
                return Ok(outcome);
            }
        }
        let outcome = self.run_as(shell(line, &self.args), input, limits)?;
        match outcome.with_context(|| format!("cannot run a shell for {line}"))? {
            Outcome { ending: Ending::Crash(status), stderr, .. }
                if is_plain && status.code().is_some_and(|code| NOT_FOUND.contains(&code)) =>
            {
                bail!("cannot run {line}: {}", String::from_utf8_lossy(&stderr).trim())
            }
            outcome => Ok(outcome),
        }
    }

    /// The outer error is the input's, and the inner one the program's.
    fn run_as(
        &self,
        mut command: Command,
        input: Option<&Path>,
        limits: Limits,
    ) -> Result<std::io::Result<Outcome>> {
        let stdin = match input {
            Some(path) => open(path)?.into(),
            None => Stdio::null(),
        };
        command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        Ok(watch::run(command, limits))
    }
}

#[cfg(unix)]
fn shell(line: &str, args: &[OsString]) -> Command {
    let script = if args.is_empty() { line.into() } else { format!("{line} \"$@\"") };
    let mut command = Command::new("sh");
    command.args(["-c", &script, "sh"]).args(args);
    command
}

#[cfg(windows)]
fn shell(line: &str, args: &[OsString]) -> Command {
    use std::os::windows::process::CommandExt;

    let mut command = Command::new("cmd");
    // With `/S`, it strips the outer quotes and leaves all others as they are.
    command.args(["/S", "/C"]).raw_arg(format!("\"{line}"));
    // Only quotes keep `cmd` from acting on a `&` in a path. A final `\` would escape its quote.
    for arg in args.iter().map(|arg| arg.to_string_lossy()) {
        command.raw_arg(format!("\"{arg}{}\"", if arg.ends_with('\\') { "\\" } else { "" }));
    }
    command.raw_arg("\"");
    command
}
