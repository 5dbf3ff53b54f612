//! The writer itself: where its output goes, and when that output is sent.

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;
use std::{fmt, process};

use super::buffer::{Buffer, CAPACITY};
use crate::stdio::FLUSH;
use crate::Grid;

/// Prints lines through a buffer. Make one with [`Writer::stdout`]. For a format such as `{:.6}`,
/// use `writeln!`.
///
/// No call that prints returns an error. If a write fails, the output stops there, and
/// [`finish`](Self::finish) returns the error.
///
/// ```
/// # use gridkit::{Grid, Writer};
/// let mut text = Vec::new();
/// let mut out = Writer::new(&mut text);
/// out.line(-7);
/// out.words(["yes", "no"]);
/// out.table(&Grid::from_rows(&[[3, 4], [8, 12]], 0));
/// out.board(&Grid::from_rows(&["#."], b' '));
/// writeln!(out, "Case {}: {:.2}", 1, 0.5);
/// out.finish()?;
/// assert_eq!(text, b"-7\nyes no\n3 4\n8 12\n#.\nCase 1: 0.50\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Writer<'a> {
    sink: Box<dyn Write + 'a>,
    /// The buffer is borrowed for only one piece of a value at a time, as the code that prints a
    /// value may itself print, read or exit.
    buffer: Rc<RefCell<Buffer>>,
    /// If output was lost, dropping the writer ends the program with this function. Only a writer
    /// for standard output has one.
    fail: Option<fn() -> !>,
}

// This writer owns the buffer that all of a thread's writers for standard output share.
// `process::exit` drops no local variable, but it does drop the thread-locals of the thread that
// calls it, and so this writer flushes. If that last write fails, the writer aborts, since a
// program that is exiting must not call `exit` again.
thread_local! {
    static STDOUT: RefCell<Writer<'static>> = RefCell::new(Writer {
        sink: Box::new(io::stdout()),
        buffer: Buffer::new(true),
        fail: Some(process::abort),
    });
}

/// Flushes this thread's buffer for standard output, unless the thread is ending and has dropped it.
fn flush_thread() {
    let _ = STDOUT.try_with(|owner| owner.borrow_mut().flush());
}

impl Writer<'static> {
    /// Writes to standard output. All such writers of a thread share one buffer, so they print in
    /// order. The buffer is flushed:
    ///
    /// - when one of those writers is dropped;
    /// - before the prelude or an entry point waits for input;
    /// - before and after [`with_stack`](crate::prelude::with_stack);
    /// - when that same thread calls `process::exit`. This is tested on Linux with glibc, linked
    ///   statically or not.
    ///
    /// Output survives `process::exit` only for the thread that calls it. What the writers of another
    /// thread hold is lost, so [`flush`](Self::flush) those first.
    ///
    /// If a write fails, other than to a closed pipe, the program ends with a message and a failure.
    ///
    /// # Panics
    ///
    /// Printing panics while a writer of another thread holds output, as the new output would
    /// overtake the old.
    pub fn stdout() -> Self {
        FLUSH.get_or_init(|| flush_thread);

        // In a static or musl program, `process::exit` drops no thread-local. It does call the
        // functions in the section `.fini_array`. Of the ways to put a function there, only assembly
        // is written alike in every edition.
        #[cfg(all(target_os = "linux", any(target_env = "musl", target_feature = "crt-static")))]
        #[allow(unsafe_code)]
        // SAFETY: The assembly adds the address of a C function to that section, and runs no
        // instruction.
        unsafe {
            extern "C" fn at_exit() {
                let _ = STDOUT.try_with(|owner| owner.replace(Writer::new(io::sink())));
            }
            std::arch::asm!(".pushsection .fini_array", ".dc.a {}", ".popsection", sym at_exit);
        }

        // `STDOUT` is gone only while the thread is ending. A writer then gets a buffer of its own.
        let shared = STDOUT.try_with(|owner| owner.borrow().buffer.clone());
        let buffer = shared.unwrap_or_else(|_| Buffer::new(true));
        Self { sink: Box::new(io::stdout()), buffer, fail: Some(|| process::exit(1)) }
    }
}

impl<'a> Writer<'a> {
    /// Writes to `sink`, which needs no buffer of its own. It flushes when it is dropped. For
    /// standard output, use [`Writer::stdout`].
    pub fn new(sink: impl Write + 'a) -> Self {
        Self { sink: Box::new(sink), buffer: Buffer::new(false), fail: None }
    }

    /// Prints a line for each row of ASCII symbols, as
    /// [`read_board`](crate::prelude::read_board) reads them.
    pub fn board(&mut self, board: &Grid<u8>) {
        for row in board.rows() {
            self.append(row);
            self.byte(b'\n');
        }
    }

    /// Prints formatted text. `write!` and `writeln!` call this method.
    pub fn write_fmt(&mut self, text: fmt::Arguments) {
        // `fmt::write` needs a `fmt::Write`, which this adapter keeps out of the writer's API.
        struct Appender<'w, 'a> {
            out: &'w mut Writer<'a>,
        }

        impl fmt::Write for Appender<'_, '_> {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                self.out.append(text.as_bytes());
                Ok(())
            }
        }

        fmt::write(&mut Appender { out: self }, text).expect("a value failed to format itself");
    }

    /// Sends all that is buffered.
    pub fn flush(&mut self) {
        self.buffer.borrow_mut().flush(&mut *self.sink);
    }

    /// Flushes, and says whether all the output was written.
    pub fn finish(mut self) -> io::Result<()> {
        self.flush();
        self.buffer.borrow_mut().take_outcome()
    }

    /// Gives `fill` room for `most` bytes. `fill` returns how many of them to print.
    #[inline(always)]
    pub(super) fn put(&mut self, most: usize, fill: impl Fn(&mut [u8]) -> usize) {
        self.buffer.borrow_mut().put(&mut *self.sink, most, fill);
    }

    #[inline(always)]
    pub(super) fn byte(&mut self, byte: u8) {
        self.put(1, |room| {
            room[0] = byte;
            1
        });
    }

    pub(super) fn append(&mut self, bytes: &[u8]) {
        for part in bytes.chunks(CAPACITY) {
            self.put(part.len(), |room| {
                room.copy_from_slice(part);
                part.len()
            });
        }
    }
}

impl Drop for Writer<'_> {
    fn drop(&mut self) {
        self.flush();

        // Nobody can ask for the outcome after this, so lost output must be reported here.
        let outcome = self.buffer.borrow_mut().take_outcome();
        match (outcome, self.fail) {
            (Err(error), Some(fail)) if error.kind() != io::ErrorKind::BrokenPipe => {
                eprintln!("error: cannot write the output: {error}");
                fail();
            }
            _ => {}
        }
    }
}
