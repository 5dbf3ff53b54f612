//! The steps that all values share: find the start, then parse and take the text.

use std::fmt::Display;
use std::io::Read;
use std::mem::take;

use super::buffer::{Buffer, LONGEST};
use super::{InputError, Result};

/// Streams input through a small buffer, and checks each value as it reads it.
///
/// It takes input as people save it: any line ends, blank lines, any blanks, UTF-8 or UTF-16.
/// A word, a number or a line may have up to 16,777,216 bytes.
///
/// With the feature `lean`, it takes UTF-8 with ASCII blanks, and it checks neither ranges nor
/// symbols nor the lengths of rows. It still refuses a number that does not fit its type.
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
}

impl<'a> Scanner<'a> {
    /// Scans `reader`, which needs no buffer of its own.
    pub fn new(reader: impl Read + 'a) -> Self {
        Self { buffer: Buffer::new(Box::new(reader)), has_begun: false }
    }

    /// Takes out all but the reader, which cannot go to another thread. The result puts the
    /// scanner together again, on a reader that goes on where this one stopped.
    pub(crate) fn detach(&mut self) -> impl FnOnce(Box<dyn Read>) -> Scanner<'static> + Send {
        let Self { buffer: Buffer { at, next_text, has_read, .. }, has_begun } = *self;
        let (bytes, tracker) = (take(&mut self.buffer.bytes), take(&mut self.buffer.tracker));
        let is_open = self.buffer.source.take().is_some();
        move |reader| {
            let source = is_open.then_some(reader);
            Scanner {
                buffer: Buffer { source, bytes, at, next_text, has_read, tracker },
                has_begun,
            }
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
        InputError(self.located(message))
    }

    /// Reads a word as the value that `parse` makes of it. Messages say "expected `what`".
    #[inline]
    pub(super) fn value<T>(
        &mut self,
        what: &dyn Display,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T> {
        self.seek(what)?;
        let length = self.buffer.word_length();
        self.take(what, length, parse)
    }

    /// Moves to the first character of the next value.
    #[inline]
    pub(super) fn seek(&mut self, what: &dyn Display) -> Result<()> {
        if !self.buffer.skip_space() {
            return Err(self.refusal(what, 0));
        }
        self.begin_value()
    }

    /// Takes the next `length` bytes, whether or not `parse` makes a value of them.
    #[inline]
    pub(super) fn take<T>(
        &mut self,
        what: &dyn Display,
        length: usize,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T> {
        self.buffer.check_source()?;
        let text = std::str::from_utf8(&self.buffer.ahead()[..length]).ok();
        let value = text.filter(|_| length <= LONGEST).and_then(parse);
        let value = value.ok_or_else(|| self.refusal(what, length));
        self.buffer.at += length;
        value
    }
}
