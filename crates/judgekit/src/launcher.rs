//! Starts a program from a new and small process, so that its memory can be measured.
//!
//! Linux starts a child's peak of memory at the size of its parent. A tool that has grown large
//! would hide any limit below its own size. So it starts a fresh copy of itself, which starts the
//! program and writes down how that has ended.

use std::ffi::OsString;
use std::process::{self, Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, fs, io};

use itertools::Itertools;
use tempfile::{NamedTempFile, TempPath};
use wait4::Wait4;

use crate::memory;

const FLAG: &str = "--launch";

/// A tool that is smaller than this starts programs itself, unless their limit is smaller too.
const SMALL: u64 = 24 << 20;

static IS_AVAILABLE: AtomicBool = AtomicBool::new(false);

/// Call it first in `main`. If this process was started as a launcher, it does not return.
pub fn serve() {
    let args: Vec<OsString> = env::args_os().skip(1).collect();
    let [flag, report, program, args @ ..] = &args[..] else { return enable() };
    if flag != FLAG {
        return enable();
    }
    let inherited = memory::reset_own_peak();
    let launch = || {
        let used = Command::new(program).args(args).spawn()?.wait4()?;
        fs::write(report, format!("{} {} {inherited}", to_raw(used.status), used.rusage.maxrss))
    };
    process::exit(launch().map_or_else(
        |error| {
            eprintln!("cannot run {}: {error}", program.to_string_lossy());
            127
        },
        |()| 0,
    ))
}

fn enable() {
    IS_AVAILABLE.store(cfg!(target_os = "linux"), Ordering::Relaxed);
}

/// The file in which a launcher writes down a run.
pub(crate) struct Report(TempPath);

impl Report {
    /// There is one if this process is too large to measure a run within that `limit` of memory.
    pub fn if_needed(limit: Option<u64>) -> io::Result<Option<Self>> {
        let is_needed = IS_AVAILABLE.load(Ordering::Relaxed)
            && memory::reset_own_peak() + (2 << 20) > limit.unwrap_or(SMALL).min(SMALL);
        is_needed.then(|| Ok(Self(NamedTempFile::new()?.into_temp_path()))).transpose()
    }

    /// A launcher for the program and the arguments of `command`.
    pub fn wrap(&self, command: &Command) -> Command {
        let mut launcher = Command::new("/proc/self/exe");
        launcher.arg(FLAG).arg(&self.0).arg(command.get_program()).args(command.get_args());
        launcher
    }

    /// How the program ended, its peak, and the part of that which it inherited.
    pub fn read(&self) -> Option<(ExitStatus, u64, u64)> {
        let text = fs::read_to_string(&self.0).ok()?;
        let (status, peak, inherited) = text.split(' ').flat_map(str::parse::<u64>).next_tuple()?;
        Some((ExitStatusExt::from_raw(status as _), peak, inherited))
    }
}

#[cfg(unix)]
use std::os::unix::process::ExitStatusExt;
#[cfg(windows)]
use std::os::windows::process::ExitStatusExt;

fn to_raw(status: ExitStatus) -> i32 {
    #[cfg(unix)]
    return status.into_raw();
    #[cfg(windows)]
    return status.code().unwrap_or(1);
}
