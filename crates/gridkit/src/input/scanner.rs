//! Numbers and letters.

use std::fmt::{self, Display};
use std::io::Read;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::buffer::Buffer;
use super::cursor::{Cursor, Next, Text};
use super::error::choices;
use super::InputError;
use crate::{Pos, Size};

/// Holds any 128-bit number. A longer word is cut short, and so is refused.
const LONGEST_WORD: usize = 40;

/// Streams input through a small buffer, and checks each value as it reads it.
///
/// It takes input as people save it: any line ends, blank lines, any blanks, UTF-8 or UTF-16.
/// To read a board, hand it to [`Grid::read`](crate::Grid::read).
///
/// ```
/// # use gridkit::Scanner;
/// let mut input = Scanner::new("7\r\n  12".as_bytes());
/// assert_eq!(input.number("a budget", 0..=9), Ok(7));
/// assert_eq!(
///     input.number("a budget", 0..=9).unwrap_err().to_string(),
///     "line 2, column 3: expected a budget, 0 to 9, found '12'",
/// );
/// ```
pub struct Scanner<'a> {
    pub(super) cursor: Cursor<'a>,
    /// The line of the first value, once it is reached.
    pub(super) first_line: Option<usize>,
    /// More followed a row on its line, which is allowed only if the whole input is on that line.
    pub(super) one_line_only: bool,
}

impl<'a> Scanner<'a> {
    /// Scans `reader`, which needs no buffer of its own.
    pub fn new(reader: impl Read + 'a) -> Self {
        let cursor = Cursor::new(Buffer::new(Box::new(reader)));
        Self { cursor, first_line: None, one_line_only: false }
    }

    /// Reads a number within `range`. Messages say "expected `what`".
    pub fn number<T>(&mut self, what: &str, range: RangeInclusive<T>) -> Result<T, InputError>
    where
        T: FromStr + PartialOrd + Display,
    {
        self.word(format_args!("{what}, {} to {}", range.start(), range.end()), |word| {
            word.parse().ok().filter(|number| range.contains(number))
        })
    }

    /// Reads the number of rows and then of columns, both within `sides`.
    pub fn size(&mut self, sides: RangeInclusive<usize>) -> Result<Size, InputError> {
        let rows = self.number("the number of rows", sides.clone())?;
        Ok(Size::new(rows, self.number("the number of columns", sides)?))
    }

    /// Reads a row and a column that count from 1, as a [`Pos`] on a board of that `size`.
    ///
    /// ```
    /// # use gridkit::{Pos, Scanner, Size};
    /// let mut input = Scanner::new("1 3".as_bytes());
    /// assert_eq!(input.position("the exit", Size::new(3, 3)), Ok(Pos::new(0, 2)));
    /// ```
    pub fn position(&mut self, what: &str, size: Size) -> Result<Pos, InputError> {
        let row = self.number(&format!("the row of {what}"), 1..=size.rows)?;
        let col = self.number(&format!("the column of {what}"), 1..=size.cols)?;
        Ok(Pos::new(row - 1, col - 1))
    }

    /// Reads one of `letters`, in either case, and returns its index among them.
    ///
    /// ```
    /// # use gridkit::{Dir, Scanner};
    /// let index = Scanner::new("d".as_bytes()).letter("a facing", b"URDL")?;
    /// assert_eq!(Dir::ALL[index], Dir::Down);
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    pub fn letter(&mut self, what: &str, letters: &[u8]) -> Result<usize, InputError> {
        self.word(format_args!("{what}, {}", choices(letters)), |word| {
            letters.iter().position(|&letter| word.as_bytes().eq_ignore_ascii_case(&[letter]))
        })
    }

    /// The line of the next text, if any is left.
    pub(crate) fn leftover_line(&mut self) -> Result<Option<usize>, InputError> {
        Ok(self.cursor.skip_to_text()?.then_some(self.cursor.line))
    }

    /// Moves to the first character of the next value.
    pub(super) fn seek(&mut self, expected: fmt::Arguments) -> Result<(), InputError> {
        if self.first_line.is_none() {
            self.cursor.buffer.detect_encoding()?;
        }
        let found = self.cursor.skip_to_text()?;
        let line = self.cursor.line;
        let first_line = *self.first_line.get_or_insert(line);
        if !found {
            return Err(InputError::on_line(
                line,
                format_args!("expected {expected}, found the end of the input"),
            ));
        }
        if self.one_line_only && line != first_line {
            return Err(InputError::on_line(
                first_line,
                format_args!(
                    "expected one row to a line, or the whole input on one line, \
                     found more after a row here and more on line {line}"
                ),
            ));
        }
        Ok(())
    }

    fn word<T>(
        &mut self,
        expected: fmt::Arguments,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, InputError> {
        self.seek(expected)?;
        let place = self.cursor.place();
        let word = self.take_word()?;
        parse(&word).ok_or_else(|| {
            InputError::at(place, format_args!("expected {expected}, found '{word}'"))
        })
    }

    /// The text up to the next white space, as a message would show it.
    fn take_word(&mut self) -> Result<String, InputError> {
        let mut word = String::new();
        while let Next::Text(text) = self.cursor.peek()? {
            match (text, word.len() >= LONGEST_WORD) {
                (Text::Char(digit @ '0'..='9'), false) => word.push(digit),
                // A number may have any count of leading zeros.
                (Text::Char(digit @ '0'..='9'), true) if word.starts_with("00") => {
                    word.remove(0);
                    word.push(digit);
                }
                (_, true) => return Ok(word + "..."),
                (other, false) => word += &other.to_string(),
            }
            self.cursor.advance();
        }
        Ok(word)
    }
}
