//! Starts a program from a new and small process, so that its memory can be measured.
//!
//! Linux starts a child's peak of memory at the size of its parent, and a tool that holds a large
//! answer is larger than most solutions. So the tool starts a fresh copy of itself, the *launcher*.
//! The launcher starts the program, waits for it, and writes a *report* of how it has ended.

use std::ffi::{OsStr, OsString};
#[cfg(unix)]
use std::os::unix::process::{CommandExt, ExitStatusExt};
#[cfg(windows)]
use std::os::windows::process::ExitStatusExt;
use std::process::{self, Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{env, fs, io};

use itertools::Itertools;
use tempfile::{NamedTempFile, TempPath};

use crate::program::Invocation;
use crate::usage::Usage;

/// As its first argument, either of these makes a tool act as a launcher. The other arguments are
/// the path of the report, the executable or the line, and the program's own arguments.
const LAUNCH_EXECUTABLE: &str = "--launch";
const LAUNCH_LINE: &str = "--launch-line";

/// The exit code with which a shell, too, says that it cannot find a command.
const CANNOT_RUN: i32 = 127;

/// Whether this executable can act as a launcher, which it can only if its `main` calls [`serve`].
static IS_AVAILABLE: AtomicBool = AtomicBool::new(false);

/// Call this first in `main`. If the process was started as a launcher, it does not return.
pub fn serve() {
    if !cfg!(target_os = "linux") {
        return;
    }
    IS_AVAILABLE.store(true, Ordering::Relaxed);

    let args = env::args_os().skip(1).collect_vec();
    let [flag, report, program, args @ ..] = &args[..] else { return };
    let invocation = match flag.to_str() {
        Some(LAUNCH_EXECUTABLE) => Invocation::Executable(program.into()),
        Some(LAUNCH_LINE) => Invocation::Line(program.to_string_lossy().into()),
        _ => return,
    };
    if let Err(error) = launch(&invocation, args, report) {
        eprintln!("cannot run {invocation}: {error}");
        process::exit(CANNOT_RUN);
    }
    process::exit(0);
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn launch(invocation: &Invocation, args: &[OsString], report: &OsStr) -> io::Result<()> {
    let mut child = invocation.spawn(args, None, |mut command| {
        // With a hook, the child is forked. It then inherits only the pages that this process has
        // written to, and not those of its code.
        // SAFETY: The hook does nothing.
        unsafe { command.pre_exec(|| Ok(())) };
        command.spawn()
    })?;

    // When the program closes its input or its output, this process must not keep the pipe open.
    let nothing = fs::File::open("/dev/null")?;
    rustix::stdio::dup2_stdin(&nothing)?;
    rustix::stdio::dup2_stdout(&nothing)?;

    let ended = wait4::Wait4::wait4(&mut child)?;
    let Usage { time, memory } = Usage::of_ended(&ended);
    fs::write(report, format!("{} {} {memory}", ended.status.into_raw(), time.as_micros()))
}

#[cfg(windows)]
fn launch(_invocation: &Invocation, _args: &[OsString], _report: &OsStr) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// The file in which a launcher writes three numbers: the program's exit status, its microseconds
/// on a processor, and its peak of memory in bytes.
pub(crate) struct Report {
    path: TempPath,
}

impl Report {
    /// An empty report, or `None` if this executable cannot act as a launcher.
    pub fn new() -> io::Result<Option<Self>> {
        if !IS_AVAILABLE.load(Ordering::Relaxed) {
            return Ok(None);
        }
        Ok(Some(Self { path: NamedTempFile::new()?.into_temp_path() }))
    }

    /// A launcher that starts `invocation` with `args`, and writes this report.
    pub fn launcher_for(&self, invocation: &Invocation, args: &[OsString]) -> Command {
        let mut launcher = Command::new("/proc/self/exe");
        match invocation {
            Invocation::Executable(path) => {
                launcher.arg(LAUNCH_EXECUTABLE).arg(&self.path).arg(path)
            }
            Invocation::Line(line) => launcher.arg(LAUNCH_LINE).arg(&self.path).arg(line),
        };
        launcher.args(args);
        launcher
    }

    /// How the program ended and what it took, if the launcher got as far as writing that.
    pub fn read(&self) -> Option<(ExitStatus, Usage)> {
        let text = fs::read_to_string(&self.path).ok()?;
        let (status, micros, memory) = text.split(' ').flat_map(str::parse::<u64>).next_tuple()?;
        let usage = Usage { time: Duration::from_micros(micros), memory };
        Some((ExitStatus::from_raw(status as _), usage))
    }
}
