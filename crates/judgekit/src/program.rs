//! Runs a program as a judge does: with a file as its input, and within limits.
//!
//! A [`Program`] describes what to run. [`Program::start`] turns it into a [`Run`], and
//! [`Run::watch`] waits for that run to end and returns its [`Outcome`].

mod capture;
mod invocation;
mod threads;
mod wall_clock;
mod watch;

use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, io};

use anyhow::{ensure, Context, Result};
use tempfile::TempDir;

use crate::files::open;
use crate::launcher::Report;
use crate::processes::ProcessTree;
use crate::{Limits, Outcome};
pub use invocation::literal_words;
pub(crate) use invocation::Invocation;
pub(crate) use watch::{Partner, Run};

/// The variables of the user's shell that would change how a program runs, by the start of their
/// names. A judge sets none of them, so no program inherits them.
const UNSET_VARIABLES: [&str; 7] = [
    // A backtrace takes tens of MiB, which would turn a crash into a memory limit.
    "RUST_BACKTRACE",
    "RUST_LIB_BACKTRACE",
    // The stack of a thread that the program starts.
    "RUST_MIN_STACK",
    // These tune or replace the allocator, on Linux and on macOS.
    "MALLOC_",
    "GLIBC_TUNABLES",
    "LD_PRELOAD",
    "Malloc",
];

/// An executable or a shell command, with arguments.
#[derive(Clone)]
pub struct Program {
    invocation: Invocation,
    args: Vec<OsString>,
    folder: Option<PathBuf>,
    needs_empty_folder: bool,
    variables: Vec<(&'static str, &'static str)>,
}

/// What a program finds on its standard input.
pub(crate) enum Input {
    Nothing,
    File(File),
    /// A pipe that the caller writes to, through [`Run::take_stdin`].
    Pipe,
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
        let line = line.trim();
        ensure!(!line.is_empty(), "the command is empty");
        Ok(Self::new(Invocation::Line(line.into())))
    }

    /// A copy of the program, with `args` added after its other arguments.
    pub fn with_args(&self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        let mut program = self.clone();
        program.args.extend(args.into_iter().map(Into::into));
        program
    }

    /// Has the program run from `folder`.
    pub fn in_folder(self, folder: &Path) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    /// Has the program run from a new and empty folder each time, as on a judge.
    pub fn in_empty_folder(self) -> Self {
        Self { needs_empty_folder: true, ..self }
    }

    /// Sets an environment variable for the program.
    pub fn with_variable(mut self, name: &'static str, value: &'static str) -> Self {
        self.variables.push((name, value));
        self
    }

    /// Runs the program with the file `input`, or with nothing, on standard input. A crash or a
    /// time-out is part of the outcome. An error means that the program could not be started.
    pub fn run(&self, input: Option<&Path>, limits: Limits) -> Result<Outcome> {
        let input = match input {
            Some(path) => Input::File(open(path)?),
            None => Input::Nothing,
        };
        self.start(input, limits)?.watch(None, None)
    }

    /// Starts the program. If `limits` has a limit of memory, a [launcher](crate::launcher)
    /// starts it, so that its memory can be measured.
    pub(crate) fn start(&self, input: Input, limits: Limits) -> Result<Run> {
        let report = if limits.memory.is_some() { Report::new()? } else { None };
        let empty_folder = if self.needs_empty_folder { Some(tempfile::tempdir()?) } else { None };
        let folder = empty_folder.as_ref().map(TempDir::path).or(self.folder.as_deref());

        let spawn = |mut command: Command| {
            self.set_variables(&mut command);
            command.stdin(input.to_stdio()?).stdout(Stdio::piped()).stderr(Stdio::piped());
            if let Some(folder) = folder {
                command.current_dir(folder);
            }
            ProcessTree::start(command)
        };
        let started = match &report {
            Some(report) => spawn(report.launcher_for(&self.invocation, &self.args)),
            None => self.invocation.spawn(&self.args, folder, spawn),
        };
        let (tree, child) = started.with_context(|| format!("cannot run {}", self.invocation))?;

        let plain_line = self.invocation.plain_line().map(String::from);
        Ok(Run { child, tree, limits, plain_line, report, _empty_folder: empty_folder })
    }

    fn set_variables(&self, command: &mut Command) {
        for (name, _value) in env::vars_os() {
            let text = name.to_string_lossy();
            if UNSET_VARIABLES.iter().any(|start| text.starts_with(start)) {
                command.env_remove(&name);
            }
        }
        command.envs(self.variables.iter().copied());
    }
}

impl Input {
    fn to_stdio(&self) -> io::Result<Stdio> {
        Ok(match self {
            Self::Nothing => Stdio::null(),
            Self::File(file) => file.try_clone()?.into(),
            Self::Pipe => Stdio::piped(),
        })
    }
}
