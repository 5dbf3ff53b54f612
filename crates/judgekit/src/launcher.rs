//! Starts a program from a new and small process, so that its memory can be measured.
//!
//! Linux starts a child's peak of memory at the size of its parent. So a tool starts a fresh copy of
//! itself, which starts the program and writes down how that has ended.

use std::ffi::OsString;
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

use crate::usage::Usage;

const FLAG: &str = "--launch";

static IS_AVAILABLE: AtomicBool = AtomicBool::new(false);

/// Call it first in `main`. If this process was started as a launcher, it does not return.
pub fn serve() {
    match &env::args_os().skip(1).collect_vec()[..] {
        [flag, report, program, args @ ..] if flag == FLAG && cfg!(target_os = "linux") => {
            let launched = launch(Command::new(program).args(args), report);
            let complain = |error| eprintln!("cannot run {}: {error}", program.to_string_lossy());
            process::exit(launched.map_err(complain).map_or(127, |()| 0))
        }
        _ => IS_AVAILABLE.store(cfg!(target_os = "linux"), Ordering::Relaxed),
    }
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn launch(command: &mut Command, report: &OsString) -> io::Result<()> {
    // With a hook, the child is forked. It then inherits only the pages that this process has
    // written to, and not those of its code.
    // SAFETY: The hook does nothing.
    unsafe { command.pre_exec(|| Ok(())) };
    let used = wait4::Wait4::wait4(&mut command.spawn()?)?;
    let Usage { time, memory } = Usage::of_ended(&used);
    fs::write(report, format!("{} {} {memory}", used.status.into_raw(), time.as_micros()))
}

#[cfg(windows)]
fn launch(_: &mut Command, _: &OsString) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// The file in which a launcher writes down a run.
pub(crate) struct Report(TempPath);

impl Report {
    /// There is one if this program can serve as a launcher.
    pub fn new() -> io::Result<Option<Self>> {
        let file = IS_AVAILABLE.load(Ordering::Relaxed).then(NamedTempFile::new).transpose()?;
        Ok(file.map(|it| Self(it.into_temp_path())))
    }

    /// A launcher for the program and the arguments of `command`.
    pub fn wrap(&self, command: &Command) -> Command {
        let mut launcher = Command::new("/proc/self/exe");
        launcher.arg(FLAG).arg(&self.0).arg(command.get_program()).args(command.get_args());
        launcher
    }

    /// How the program ended, and what it took.
    pub fn read(&self) -> Option<(ExitStatus, Usage)> {
        let text = fs::read_to_string(&self.0).ok()?;
        let (status, micros, memory) = text.split(' ').flat_map(str::parse::<u64>).next_tuple()?;
        Some((
            ExitStatus::from_raw(status as _),
            Usage { time: Duration::from_micros(micros), memory },
        ))
    }
}
