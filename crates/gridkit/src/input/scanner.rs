//! The steps that all values share: find the start, then parse and take the text.

use std::fmt::Display;
use std::io::Read;
use std::mem::take;

use super::buffer::{Buffer, Source, LONGEST};
use super::diagnostics::Diagnostics;
use super::error::{InputError, Result};

/// What a message says was expected. It is a function so that right input does not pay for it.
pub type Name<'a> = &'a dyn Fn() -> String;

/// Streams input through a small buffer, and checks each value as it reads it.
///
/// It takes input as people save it: any line ends, blank lines, any blanks, UTF-8 or UTF-16.
/// A word, a number or a line may have up to 16,777,216 bytes.
///
/// With the feature `lean`, its messages are short and name no place, and it refuses UTF-16.
///
/// ```
/// # use gridkit::Scanner;
/// let mut input = Scanner::new("7\r\n  12".as_bytes());
/// assert_eq!(input.read(), Ok(7));
/// # #[cfg(not(feature = "lean"))]
/// assert_eq!(
///     input.integer("a budget", 0..=9).unwrap_err().to_string(),
///     "line 2, column 3: expected a budget, 0 to 9, found '12'",
/// );
/// ```
pub struct Scanner<'a> {
    pub(super) buffer: Buffer<'a>,
    /// Whether any value has been read.
    pub(super) has_begun: bool,
    /// A row ends its line unless the whole input is on one, so these two must not both be true.
    pub(super) has_many_lines: bool,
    pub(super) has_shared_line: bool,
}

impl<'a> Scanner<'a> {
    /// Scans `reader`, which needs no buffer of its own.
    pub fn new(mut reader: impl Read + 'a) -> Self {
        Self::on(Box::new(move |bytes| reader.read(bytes)))
    }

    pub(crate) fn on(source: Source<'a>) -> Self {
        let buffer = Buffer::new(Some(source));
        Self { buffer, has_begun: false, has_many_lines: false, has_shared_line: false }
    }

    /// Takes out all but the reader, which cannot go to another thread. The result puts the
    /// scanner together again, on a reader that goes on where this one stopped.
    pub(crate) fn detach(&mut self) -> impl FnOnce(Source<'static>) -> Scanner<'static> + Send {
        let Self { has_begun, has_many_lines, has_shared_line, .. } = *self;
        let Buffer { at, next_text, has_read, .. } = self.buffer;
        let (bytes, tracker) = (take(&mut self.buffer.bytes), take(&mut self.buffer.tracker));
        let (is_open, failure) = (self.buffer.source.take().is_some(), self.buffer.failure.take());
        move |reader| {
            let source = is_open.then_some(reader);
            let buffer = Buffer { source, bytes, at, next_text, has_read, failure, tracker };
            Scanner { buffer, has_begun, has_many_lines, has_shared_line }
        }
    }

    /// An error of the solver's own, at the line and column of the value just read.
    ///
    /// ```
    /// # use gridkit::Scanner;
    /// let mut input = Scanner::new("2\n 7".as_bytes());
    /// input.list::<u8>(2, ..)?;
    /// # #[cfg(not(feature = "lean"))]
    /// assert_eq!(input.error("7 is odd").to_string(), "line 2, column 2: 7 is odd");
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    pub fn error(&self, message: impl Display) -> InputError {
        self.buffer.at_value(0, message.to_string())
    }

    /// Reads a word as the value that `parse` makes of it. Messages say "expected `what`".
    pub(super) fn value<T>(
        &mut self,
        what: Name,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T> {
        self.seek(what)?;
        let length = self.buffer.word_length();
        self.buffer.check_end(length)?;
        self.take(what, length, parse)
    }

    /// Moves to the first character of the next value.
    pub(super) fn seek(&mut self, what: Name) -> Result<()> {
        while let length @ 1.. = self.buffer.space(0) {
            self.has_many_lines |= self.has_begun && self.buffer.ends_line(0);
            self.buffer.at += length;
        }
        if self.buffer.ahead().is_empty() {
            return Err(self.buffer.refusal(&what(), 0));
        }
        self.begin_value()
    }

    /// Starts a value at the next byte, if one may stand on this line.
    #[inline]
    pub(super) fn begin_value(&mut self) -> Result<()> {
        if self.has_many_lines && self.has_shared_line {
            return Err(self.buffer.mixed_layout());
        }
        self.has_begun = true;
        self.buffer.mark_value(0);
        Ok(())
    }

    /// Takes the next `length` bytes, whether or not `parse` makes a value of them.
    pub(super) fn take<T>(
        &mut self,
        what: Name,
        length: usize,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T> {
        let text = std::str::from_utf8(&self.buffer.ahead()[..length]).ok();
        let value = text.filter(|_| length <= LONGEST).and_then(parse);
        let value = value.ok_or_else(|| self.buffer.refusal(&what(), length));
        self.buffer.at += length;
        value
    }
}
