//! The one scanner that the prelude's functions share.

use std::cell::Cell;
use std::panic::{resume_unwind, Location};
use std::sync::atomic::{AtomicBool, Ordering};

#[cfg(not(feature = "lean"))]
use crate::entry::read_input;
#[cfg(feature = "lean")]
use crate::stdio::read_stdin as read_input;
use crate::{InputError, Scanner};

type Input = &'static mut Scanner<'static>;

/// Gives the scanner to `read`, and ends the program if that refuses the input.
#[inline(always)]
#[track_caller]
pub fn scan<T>(read: impl FnOnce(&mut Scanner) -> Result<T, InputError>) -> T {
    let input = match replace(None) {
        Some(input) => input,
        None => open(),
    };
    let value = match read(input) {
        Ok(value) => value,
        // The scanner is not put back, so that no warning of unread input follows the error.
        Err(error) => refuse(&error.0),
    };
    replace(Some(input));
    value
}

/// Takes the scanner from this thread. The result gives it to the thread that calls it.
pub fn suspend() -> impl FnOnce() + Send {
    let detached = replace(None).map(Scanner::detach);
    || {
        replace(detached.map(|attach| adopt(attach(Box::new(read_input)))));
    }
}

/// With a constant start and nothing to drop, a thread's variable is as fast as a global one.
#[inline(always)]
fn replace(input: Option<Input>) -> Option<Input> {
    thread_local!(static INPUT: Cell<Option<Input>> = const { Cell::new(None) });
    INPUT.with(|slot| slot.replace(input))
}

#[cold]
#[track_caller]
fn open() -> Input {
    static IS_OPEN: AtomicBool = AtomicBool::new(false);
    if IS_OPEN.swap(true, Ordering::Relaxed) {
        refuse("another thread has the input; with_stack takes it along");
    }
    adopt(Scanner::on(Box::new(read_input)))
}

/// Makes `scanner` last as long as this thread.
fn adopt(scanner: Scanner<'static>) -> Input {
    #[cfg(not(feature = "lean"))]
    {
        /// It is dropped when the thread ends, also by `process::exit`.
        struct AtExit;
        impl Drop for AtExit {
            fn drop(&mut self) {
                replace(None).into_iter().for_each(crate::entry::warn_of_unread);
            }
        }
        thread_local!(static AT_EXIT: AtExit = const { AtExit });
        let _ = AT_EXIT.try_with(|_| {});
    }
    Box::leak(Box::new(scanner))
}

#[cold]
#[track_caller]
fn refuse(reason: &str) -> ! {
    let caller = Location::caller();
    eprintln!("error: {reason} (read at {}:{})", caller.file(), caller.line());
    // Unwinding flushes each `Writer`, and this way of it prints no second message.
    resume_unwind(Box::new(()))
}
