//! Leaves no process and no temporary file behind, even after Ctrl-C.

use std::fs;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use tempfile::TempDir;

/// It holds every temporary file. Whoever locks it decides how the process ends.
static FOLDER: Mutex<Option<TempDir>> = Mutex::new(None);

fn folder() -> MutexGuard<'static, Option<TempDir>> {
    FOLDER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Does `work`. If that is interrupted, the process exits with 130.
pub fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    on_interrupt(|| {
        let folder = folder();
        judgekit::processes::stop_all();
        // The main thread may be adding a file just now.
        let _ = folder.iter().cycle().take(10).any(|it| fs::remove_dir_all(it).is_ok());
        std::process::exit(130);
    })?;
    judgekit::processes::use_process_groups();
    let made = tempfile::tempdir().context("cannot make a temporary folder");
    let _ = tempfile::env::override_temp_dir(folder().insert(made?).path());
    let result = work();
    folder().take();
    result
}

#[cfg(unix)]
fn on_interrupt(handler: fn()) -> Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    // `nohup` has us ignore a hang-up. A child inherits that, and shows it by surviving one.
    let probe = std::process::Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).output();
    if !probe.is_ok_and(|probe| probe.status.success()) {
        signals.add_signal(SIGHUP)?;
    }
    std::thread::spawn(move || signals.forever().next().map(|_| handler()));
    Ok(())
}

#[cfg(windows)]
fn on_interrupt(handler: fn()) -> Result<()> {
    Ok(ctrlc::set_handler(handler)?)
}
