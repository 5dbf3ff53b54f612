//! The one scanner that the prelude's functions share.
//!
//! The scanner lives in a thread-local slot of the thread that reads first. Each read takes it out of
//! the slot and puts it back, which costs less than a lock or a `RefCell`.

use std::cell::Cell;
use std::panic::{resume_unwind, Location};
use std::sync::atomic::{AtomicBool, Ordering};

#[cfg(not(feature = "lean"))]
use crate::entry::read_input;
#[cfg(feature = "lean")]
use crate::stdio::read_stdin as read_input;
use crate::{InputError, Scanner};

type Input = &'static mut Scanner<'static>;

/// Gives the scanner to `read`, and ends the program if `read` refuses the input.
#[inline(always)]
#[track_caller]
pub fn scan<T>(read: impl FnOnce(&mut Scanner) -> Result<T, InputError>) -> T {
    let input = match swap(None) {
        Some(input) => input,
        None => open(),
    };
    let value = match read(input) {
        Ok(value) => value,
        // The scanner is not put back, so that no warning of unread input follows the error.
        Err(InputError(reason)) => refuse(&reason),
    };
    swap(Some(input));
    value
}

/// Takes the scanner away from this thread, if it has one. The closure that is returned hands the
/// scanner to whichever thread calls that closure.
pub fn suspend() -> impl FnOnce() + Send {
    let detached = swap(None).map(Scanner::detach);
    || {
        swap(detached.map(|attach| adopt(attach(Box::new(read_input)))));
    }
}

/// Puts `input` into this thread's slot, and returns what was there.
#[inline(always)]
fn swap(input: Option<Input>) -> Option<Input> {
    // With a constant start and nothing to drop, a thread-local is as fast as a global variable.
    thread_local!(static SLOT: Cell<Option<Input>> = const { Cell::new(None) });
    SLOT.with(|slot| slot.replace(input))
}

/// Makes the scanner at the program's first read. An empty slot after that means that another thread
/// has the scanner.
#[cold]
#[track_caller]
fn open() -> Input {
    static IS_OPEN: AtomicBool = AtomicBool::new(false);
    if IS_OPEN.swap(true, Ordering::Relaxed) {
        refuse("another thread has the input; with_stack takes it along");
    }
    adopt(Scanner::from_fn(Box::new(read_input)))
}

/// Makes `scanner` last for as long as this thread may read.
fn adopt(scanner: Scanner<'static>) -> Input {
    #[cfg(not(feature = "lean"))]
    warn_of_unread_at_exit();
    Box::leak(Box::new(scanner))
}

/// Has this thread look for unread input when the thread ends, or calls `process::exit`.
#[cfg(not(feature = "lean"))]
fn warn_of_unread_at_exit() {
    struct AtExit;

    impl Drop for AtExit {
        fn drop(&mut self) {
            if let Some(input) = swap(None) {
                crate::entry::warn_of_unread(input);
            }
        }
    }

    // A thread-local is dropped only if it has been used.
    thread_local!(static AT_EXIT: AtExit = const { AtExit });
    let _ = AT_EXIT.try_with(|_| {});
}

/// Prints `reason` with the line of the solution that was reading, and ends this thread.
#[cold]
#[track_caller]
fn refuse(reason: &str) -> ! {
    let caller = Location::caller();
    eprintln!("error: {reason} (read at {}:{})", caller.file(), caller.line());
    // Unwinding flushes each `Writer`. Unlike `panic!`, `resume_unwind` prints no second message.
    resume_unwind(Box::new(()))
}
