//! Leaves no process and no temporary file behind, even after Ctrl-C, and passes Ctrl-Z on.

use std::fs;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use tempfile::TempDir;

/// The exit code after Ctrl-C. As in a shell, it is 128 plus the number of the signal.
const INTERRUPTED: i32 = 130;

/// The exit code after Ctrl-\.
#[cfg(unix)]
const QUIT: i32 = 131;

/// Removing the folder fails if another thread adds a file just then, so it is tried up to this
/// many times.
const REMOVAL_ATTEMPTS: usize = 10;

/// The folder that holds every temporary file. The handler of an interrupt takes this lock first,
/// so it cannot end the process while another thread holds the lock.
static FOLDER: Mutex<Option<TempDir>> = Mutex::new(None);

fn lock_folder() -> MutexGuard<'static, Option<TempDir>> {
    FOLDER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes an interrupt wait until the result of this function is dropped.
pub fn hold_off() -> impl Sized {
    lock_folder()
}

/// Does `work`, and cleans up after it. If the user interrupts it, this cleans up and exits.
pub fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    handle_signals()?;
    judgekit::processes::use_process_groups();

    {
        let mut folder = lock_folder();
        let made = tempfile::tempdir().context("cannot make a temporary folder")?;
        let _ = tempfile::env::override_temp_dir(made.path());
        *folder = Some(made);
    }
    let result = work();
    *lock_folder() = None;
    result
}

fn clean_up_and_exit(code: i32) -> ! {
    let folder = lock_folder();
    judgekit::processes::stop_all();
    if let Some(folder) = &*folder {
        for _ in 0..REMOVAL_ATTEMPTS {
            if fs::remove_dir_all(folder).is_ok() {
                break;
            }
        }
    }
    std::process::exit(code)
}

#[cfg(unix)]
fn handle_signals() -> Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    let mut signals = Signals::new([SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
    // `nohup` starts this process with a hang-up ignored, and a handler would undo that.
    if !crate::system::ignores(SIGHUP) {
        signals.add_signal(SIGHUP)?;
    }

    std::thread::spawn(move || {
        for signal in signals.forever() {
            match signal {
                // The default handler suspends this process until the user resumes it.
                SIGTSTP => judgekit::processes::pause_all(|| {
                    let _ = emulate_default_handler(SIGTSTP);
                }),
                SIGQUIT => clean_up_and_exit(QUIT),
                _ => clean_up_and_exit(INTERRUPTED),
            }
        }
    });
    Ok(())
}

#[cfg(windows)]
fn handle_signals() -> Result<()> {
    Ok(ctrlc::set_handler(|| clean_up_and_exit(INTERRUPTED))?)
}
