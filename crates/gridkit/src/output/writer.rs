//! Buffered output, a line at a time.

use std::fmt;
use std::io::{self, Write};

use super::Print;
use crate::Grid;

const CAPACITY: usize = 1 << 16;

/// Prints lines through a buffer. Make one with [`Writer::stdout`].
///
/// `println!` overtakes what a writer holds, so use only one of the two. `println!` is also slow
/// for many lines, as it sends each one by itself. For a format such as `{:.6}`, use `writeln!`.
///
/// No call fails. The first error of the sink is kept for [`finish`](Self::finish), and the
/// output stops there.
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
    bytes: Box<[u8; CAPACITY]>,
    pub(super) length: usize,
    outcome: io::Result<()>,
    /// Whether dropping it reports an error, as nobody else will.
    reports: bool,
}

impl Writer<'static> {
    /// Writes to standard output, and flushes when it is dropped. If the output was lost by then,
    /// other than to a closed pipe, it ends the program with a message and exit code 1.
    pub fn stdout() -> Self {
        let mut out = Self::new(io::stdout());
        out.reports = true;
        out
    }
}

impl<'a> Writer<'a> {
    /// Writes to `sink`, which needs no buffer of its own. It flushes when it is dropped.
    pub fn new(sink: impl Write + 'a) -> Self {
        let (sink, bytes) = (Box::new(sink), Box::new([0; CAPACITY]));
        Self { sink, bytes, length: 0, outcome: Ok(()), reports: false }
    }

    /// Prints a number, a character, a string, or a tuple or list of those, and a line end.
    #[inline]
    pub fn line(&mut self, value: impl Print) {
        value.print(self);
        self.byte(b'\n');
    }

    /// Prints the values on one line, with spaces between.
    pub fn words<T: Print>(&mut self, values: impl IntoIterator<Item = T>) {
        self.spaced(values);
        self.byte(b'\n');
    }

    #[inline]
    pub(super) fn spaced<T: Print>(&mut self, values: impl IntoIterator<Item = T>) {
        for (index, value) in values.into_iter().enumerate() {
            if index > 0 {
                self.byte(b' ');
            }
            value.print(self);
        }
    }

    /// Prints a line for each row, with spaces between the cells.
    pub fn table<T: Print>(&mut self, table: &Grid<T>) {
        table.rows().for_each(|row| self.words(row));
    }

    /// Prints a line for each row of ASCII symbols, as
    /// [`read_board`](crate::prelude::read_board) reads them.
    pub fn board(&mut self, board: &Grid<u8>) {
        for row in board.rows() {
            self.append(row);
            self.byte(b'\n');
        }
    }

    /// What `write!` and `writeln!` call.
    pub fn write_fmt(&mut self, text: fmt::Arguments) {
        struct Appender<'w, 'a>(&'w mut Writer<'a>);
        impl fmt::Write for Appender<'_, '_> {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                self.0.append(text.as_bytes());
                Ok(())
            }
        }
        fmt::write(&mut Appender(self), text).expect("a value failed to format itself");
    }

    /// Sends all that is buffered. In an interactive problem, call it before each read.
    pub fn flush(&mut self) {
        let length = std::mem::take(&mut self.length);
        if self.outcome.is_ok() {
            self.outcome = self.sink.write_all(&self.bytes[..length]).and(self.sink.flush());
        }
    }

    /// Flushes, and says whether all the output was written.
    pub fn finish(mut self) -> io::Result<()> {
        self.flush();
        self.reports = false;
        std::mem::replace(&mut self.outcome, Err(io::ErrorKind::Other.into()))
    }

    /// The next `count` bytes of the buffer. The caller adds those that it fills to `length`.
    #[inline(always)]
    pub(super) fn room(&mut self, count: usize) -> &mut [u8] {
        if self.length > CAPACITY - count {
            self.flush();
        }
        &mut self.bytes[self.length..][..count]
    }

    #[inline(always)]
    pub(super) fn byte(&mut self, byte: u8) {
        self.room(1)[0] = byte;
        self.length += 1;
    }

    pub(super) fn append(&mut self, bytes: &[u8]) {
        for part in bytes.chunks(CAPACITY) {
            self.room(part.len()).copy_from_slice(part);
            self.length += part.len();
        }
    }
}

impl Drop for Writer<'_> {
    fn drop(&mut self) {
        self.flush();
        match &self.outcome {
            Err(error) if self.reports && error.kind() != io::ErrorKind::BrokenPipe => {
                eprintln!("error: cannot write the output: {error}");
                std::process::exit(1);
            }
            _ => {}
        }
    }
}
