//! Runs a program as a judge does: on a file, within limits.

mod watch;

use std::ffi::OsString;
use std::path::{is_separator, Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{ensure, Context, Result};

use crate::files::open;
use crate::launcher::Report;
use crate::{Limits, Outcome};
use watch::Run;

/// An executable or a shell command, with arguments.
#[derive(Clone)]
pub struct Program {
    invocation: Invocation,
    args: Vec<OsString>,
    folder: Option<PathBuf>,
    needs_empty_folder: bool,
    variables: Vec<(&'static str, &'static str)>,
}

#[derive(Clone)]
enum Invocation {
    Executable(PathBuf),
    Line(String),
}

impl From<PathBuf> for Program {
    fn from(path: PathBuf) -> Self {
        Self::new(Invocation::Executable(path))
    }
}

impl Program {
    fn new(invocation: Invocation) -> Self {
        Self {
            invocation,
            args: Vec::new(),
            folder: None,
            needs_empty_folder: false,
            variables: Vec::new(),
        }
    }

    /// A command for `sh`, or on Windows for `cmd`.
    pub fn shell(line: &str) -> Result<Self> {
        ensure!(!line.trim().is_empty(), "the command is empty");
        Ok(Self::new(Invocation::Line(line.trim().into())))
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

    /// The same, run each time from a new and empty folder, as on a judge.
    pub fn in_empty_folder(self) -> Self {
        Self { needs_empty_folder: true, ..self }
    }

    /// The same, with an environment variable set.
    pub fn with_variable(mut self, name: &'static str, value: &'static str) -> Self {
        self.variables.push((name, value));
        self
    }

    /// Runs it with `input`, or with nothing, on standard input. It is an error only if the
    /// program cannot be started.
    pub fn run(&self, input: Option<&Path>, limits: Limits) -> Result<Outcome> {
        let stdin = || input.map_or(Ok(Stdio::null()), |path| Ok(open(path)?.into()));
        self.start(stdin, limits)?.watch(limits, None, None, || false)
    }

    /// If its `limits` name memory, a launcher starts it.
    pub(crate) fn start(&self, stdin: impl Fn() -> Result<Stdio>, limits: Limits) -> Result<Run> {
        let report = if limits.memory.is_some() { Report::new()? } else { None };
        let empty = self.needs_empty_folder.then(tempfile::tempdir).transpose()?;
        let program = empty.as_ref().map_or(self.clone(), |it| self.clone().in_folder(it.path()));
        let mut run = program.spawn(stdin, report.as_ref())?;
        (run.report, run.folder) = (report, empty);
        Ok(run)
    }

    fn spawn(&self, stdin: impl Fn() -> Result<Stdio>, report: Option<&Report>) -> Result<Run> {
        // The outer error is the input's, and the inner one the program's.
        let start = |command: Command| {
            let mut command = report.map(|it| it.wrap(&command)).unwrap_or(command);
            command.envs(self.variables.iter().copied());
            command.stdin(stdin()?).stdout(Stdio::piped()).stderr(Stdio::piped());
            if let Some(folder) = &self.folder {
                command.current_dir(folder);
            }
            anyhow::Ok(Run::start(command))
        };
        let directly = |path: &Path, words: &[&str]| {
            let mut command = Command::new(path);
            command.args(words).args(&self.args);
            start(command)
        };
        let line = match &self.invocation {
            Invocation::Line(line) => line,
            Invocation::Executable(path) => {
                return directly(path, &[])?
                    .with_context(|| format!("cannot run {}", path.display()));
            }
        };
        // Plain words are tried directly, so that no shell's start-up is timed with them.
        let words = plain_words(line);
        // A launcher cannot tell in time that it has failed to start them, so it gets the shell.
        if let (Some([name, rest @ ..]), None) = (words.as_deref(), report) {
            // Windows would look for a relative path from this process's folder.
            let folder = self.folder.as_ref().filter(|_| name.contains(is_separator));
            if let Ok(run) = directly(&folder.map_or(name.into(), |it| it.join(name)), rest)? {
                return Ok(run);
            }
        }
        let run = start(shell(line, &self.args))?;
        let mut run = run.with_context(|| format!("cannot run a shell for {line}"))?;
        run.doubtful_command = words.map(|_| line.clone());
        Ok(run)
    }
}

/// The words of a command, if a shell would do no more than to split it into them.
pub fn plain_words(line: &str) -> Option<Vec<&str>> {
    let is_plain = |c: char| c.is_alphanumeric() || is_separator(c) || " ._-+:,".contains(c);
    line.chars().all(is_plain).then(|| line.split_whitespace().collect())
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
