//! The two paths that every value takes, and the rule for rows that share a line.
//!
//! The fast path takes plain ASCII that has already arrived, and never fails: whatever it is unsure
//! of goes to the careful path, which waits for input, decodes it and writes every message.

use std::fmt::Display;
use std::io::Read;

use super::cursor::{Cursor, LONGEST};
use super::source::Source;
use super::{InputError, Result};
use crate::simd;

/// How many bytes the fast path sees. Being fixed, it needs just one bounds check.
const WINDOW: usize = 64;

/// What a message says was expected. It is called only for a message.
type What<'a> = &'a dyn Fn() -> String;

/// Streams input through a small buffer, and checks each value as it reads it.
///
/// It takes input as people save it: any line ends, blank lines, any blanks, UTF-8 or UTF-16.
/// A word, a number or a line may have up to 16,777,216 bytes.
///
/// ```
/// # use gridkit::Scanner;
/// let mut input = Scanner::new("7\r\n  12".as_bytes());
/// assert_eq!(input.read(), Ok(7));
/// assert_eq!(
///     input.number("a budget", 0..=9).unwrap_err().to_string(),
///     "line 2, column 3: expected a budget, 0 to 9, found '12'",
/// );
/// ```
pub struct Scanner<'a> {
    pub(super) cursor: Cursor<'a>,
    /// Where the latest value starts, on the cursor's line. It is 0 before the first.
    pub(super) column: usize,
    /// As `at_end` has found, text stands on this line or later.
    pub(super) text_line: usize,
    layout: Layout,
}

/// A row ends its line, unless the whole input is on one line.
#[derive(Clone, Copy, PartialEq)]
enum Layout {
    OneLineSoFar,
    /// More followed a row on its line.
    OneLineOnly,
    ManyLines,
}

impl<'a> Scanner<'a> {
    /// Scans `reader`, which needs no buffer of its own.
    pub fn new(reader: impl Read + 'a) -> Self {
        let cursor = Cursor::new(Source::new(Box::new(reader)));
        Self { cursor, column: 0, text_line: 0, layout: Layout::OneLineSoFar }
    }

    /// An error of the solver's own, at the line and column of the value just read.
    ///
    /// ```
    /// # use gridkit::Scanner;
    /// let mut input = Scanner::new("2\n 7".as_bytes());
    /// input.list::<u8>(2, ..)?;
    /// assert_eq!(input.error("7 is odd").to_string(), "line 2, column 2: 7 is odd");
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    pub fn error(&self, message: impl Display) -> InputError {
        self.cursor.error_at(self.column.max(1), message.to_string())
    }

    /// The line of the next text, if any is left.
    pub(crate) fn leftover_line(&mut self) -> Option<usize> {
        self.cursor.skip_to_text().ok()?.then_some(self.cursor.line)
    }

    /// Reads a word as the value that `parse` makes of it.
    #[inline(always)]
    pub(super) fn value<T>(&mut self, what: What, parse: impl Fn(&str) -> Option<T>) -> Result<T> {
        let quick = self.quickly(true, |bytes| plain_word(bytes, &parse));
        quick.map_or_else(|| self.carefully(what, parse), Ok)
    }

    /// The careful path.
    #[cold]
    pub(super) fn carefully<T>(
        &mut self,
        what: What,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T> {
        self.seek(what)?;
        self.take(what, false, parse)
    }

    /// The fast path: one space, or perhaps one line end, and then a value. `quick` gives the
    /// value that its bytes begin with, and its length.
    #[inline(always)]
    pub(super) fn quickly<T>(
        &mut self,
        may_end_line: bool,
        quick: impl Fn(&[u8]) -> Option<(T, usize)>,
    ) -> Option<T> {
        let window = self.cursor.ahead().get(..WINDOW)?;
        let (value, length);
        if window[0] == b' ' {
            (value, length) = quick(&window[1..])?;
            self.cursor.advance(1, 1);
        } else {
            let gap = 1 + usize::from(window[0] == b'\r');
            if !(may_end_line && window[gap - 1] == b'\n' && self.layout == Layout::ManyLines) {
                return None;
            }
            (value, length) = quick(&window[gap..])?;
            self.cursor.advance_line(gap);
        }
        self.column = self.cursor.column();
        self.cursor.advance(length, length);
        Some(value)
    }

    /// Moves to the first character of the next value.
    pub(super) fn seek(&mut self, what: What) -> Result<()> {
        let line = self.cursor.line;
        match self.cursor.skip_to_text()? {
            true => self.arrive_from(line),
            false => Err(self.cursor.cut_off(what())),
        }
    }

    /// Takes the word at the cursor, or with `blanks` the rest of the line, right or wrong.
    pub(super) fn take<T>(
        &mut self,
        what: What,
        blanks: bool,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T> {
        let (bytes, characters) = self.cursor.measure(blanks)?;
        let text = std::str::from_utf8(&self.cursor.ahead()[..bytes]).ok();
        let value = text.filter(|_| bytes <= LONGEST).and_then(parse);
        let value = value.map_or_else(|| self.cursor.refuse(what(), bytes), Ok);
        self.cursor.advance(bytes, characters);
        value
    }

    /// Notes that a value starts at the cursor, and that the one before it was on `line`.
    pub(super) fn arrive_from(&mut self, line: usize) -> Result<()> {
        if self.column > 0 && line != self.cursor.line {
            if self.layout == Layout::OneLineOnly {
                return Err(InputError(format!(
                    "line {line}: expected one row to a line, or the whole input on one line, \
                     found more after a row here and more on line {}",
                    self.cursor.line,
                )));
            }
            self.layout = Layout::ManyLines;
        }
        self.column = self.cursor.column();
        Ok(())
    }

    /// Says whether more may follow a row on its line, and if so holds the input to that one line.
    pub(super) fn may_share_line(&mut self) -> bool {
        if self.layout == Layout::OneLineSoFar {
            self.layout = Layout::OneLineOnly;
        }
        self.layout == Layout::OneLineOnly
    }
}

/// The value and the length of the word that `bytes` begin with, if it is all there and in ASCII.
#[inline(always)]
pub fn plain_word<T>(bytes: &[u8], parse: impl Fn(&str) -> Option<T>) -> Option<(T, usize)> {
    let word = simd::visible_prefix(bytes);
    let is_whole = !word.is_empty() && ends_a_word(*bytes.get(word.len())?);
    Some((is_whole.then(|| parse(word))??, word.len()))
}

pub fn ends_a_word(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b'\r')
}
