//! Leaves no process and no temporary file behind, even after Ctrl-C, and passes Ctrl-Z on.

use std::fs;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use tempfile::TempDir;

/// It holds every temporary file. Whoever locks it decides how the process ends.
static FOLDER: Mutex<Option<TempDir>> = Mutex::new(None);

fn folder() -> MutexGuard<'static, Option<TempDir>> {
    FOLDER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Until the result is dropped, an interrupt waits.
pub fn hold_off() -> impl Sized {
    folder()
}

/// Does `work`. If that is interrupted, the process exits with 130, or after Ctrl-\ with 131.
pub fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    on_interrupt(|code| {
        let folder = folder();
        judgekit::processes::stop_all();
        // The main thread may be adding a file just now.
        let _ = folder.iter().cycle().take(10).any(|it| fs::remove_dir_all(it).is_ok());
        std::process::exit(code);
    })?;
    judgekit::processes::use_process_groups();
    let made = tempfile::tempdir().context("cannot make a temporary folder");
    let _ = tempfile::env::override_temp_dir(folder().insert(made?).path());
    let result = work();
    folder().take();
    result
}

#[cfg(unix)]
fn on_interrupt(handler: fn(i32)) -> Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};

    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
    // `nohup` has us ignore a hang-up, and a handler would undo that.
    if !crate::system::ignores(SIGHUP) {
        signals.add_signal(SIGHUP)?;
    }
    let suspend = || drop(signal_hook::low_level::emulate_default_handler(SIGTSTP));
    std::thread::spawn(move || {
        signals.forever().for_each(|signal| match signal {
            SIGTSTP => judgekit::processes::pause_all(suspend),
            SIGQUIT => handler(131),
            _ => handler(130),
        })
    });
    Ok(())
}

#[cfg(windows)]
fn on_interrupt(handler: fn(i32)) -> Result<()> {
    Ok(ctrlc::set_handler(move || handler(130))?)
}
