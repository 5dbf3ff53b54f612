//! Says where input was refused, what was expected and what was found.

mod location;
mod names;
mod utf16;

use std::fmt::Display;

use self::location::Lines;
use self::utf16::Decoder;
use super::{InputError, Scanner};
use crate::Pos;

/// A message shows this many bytes of a word, which hold any 128-bit number.
const SHOWN: usize = 40;

/// A row that is too long is counted for this many bytes more, as it may never end.
const COUNTED: usize = 100_000;

#[derive(Default)]
pub struct Tracker {
    pub lines: Lines,
    pub decoder: Decoder,
}

/// No method takes a value or decides whether to accept one, so that both forms read on alike.
impl Scanner<'_> {
    /// A value starts that far ahead.
    #[inline(always)]
    pub(super) fn mark_value(&mut self, distance: usize) {
        self.tracker.lines.mark_value(self.at + distance);
    }

    /// That many bytes ahead are a row of ASCII.
    #[inline]
    pub(super) fn mark_row(&mut self, length: usize) {
        // It saves counting the row's bytes, which is worth it only for a long one.
        if length >= 256 {
            self.tracker.lines.pass_ascii(&self.text.as_bytes()[..self.at], length);
        }
    }

    /// That many bytes ahead are not `what` was expected. A length of 0 is the end of the input.
    #[cold]
    pub(super) fn refusal(&mut self, what: &dyn Display, length: usize) -> InputError {
        match length {
            0 => self.on_line(format!("expected {what}, found the end of the input")),
            _ => self.at_next(format!("expected {what}, found '{}'", self.quote(length))),
        }
    }

    /// The text ends at a byte that is not UTF-8.
    pub(super) fn not_utf8(&self) -> InputError {
        let (location, byte) = (self.tracker.lines.of_end(self.text.as_bytes()), self.undecoded[0]);
        InputError(format!("{location}: expected UTF-8 text, found the byte 0x{byte:02X}"))
    }

    /// An error that many characters into the latest value.
    pub(super) fn at_value(&self, characters: usize, message: String) -> InputError {
        let mut location = self.tracker.lines.of_value(self.text.as_bytes());
        location.column += characters;
        InputError(format!("{location}: {message}"))
    }

    /// Rows have shared a line, and now another line follows.
    pub(super) fn mixed_layout(&mut self) -> InputError {
        let line = self.line_number();
        let previous = self.tracker.lines.of_value(self.text.as_bytes()).line;
        InputError(format!(
            "line {previous}: expected one row to a line, or the whole input on one line, \
             found more after a row here and more on line {line}"
        ))
    }

    /// The line has ended before the cell for `pos`, in a row of `cols` cells.
    pub(super) fn short_row(&mut self, Pos { row, col }: Pos, cols: usize) -> InputError {
        let cells = if col == 1 { "cell" } else { "cells" };
        self.on_line(format!("row {} has {col} {cells}, expected {cols}", row + 1))
    }

    /// Text follows the `cols` cells of a row. The function counts the cells that a text starts with.
    pub(super) fn long_row(
        &mut self,
        row: usize,
        cols: usize,
        count_cells: &dyn Fn(&str) -> usize,
    ) -> InputError {
        // On a shared line, a blank leads to the next row.
        let (shares_line, mut seen) = (self.shares_line, 0);
        let length = self.run(|it| {
            seen += it.len_utf8();
            seen <= COUNTED && !matches!(it, '\n' | '\r') && !(shares_line && it.is_whitespace())
        });
        let length = length.unwrap_or(self.ahead().len());
        let (row, count) = (row + 1, cols + count_cells(&self.text[self.at..][..length]));
        if count == cols {
            return self.refusal(&format_args!("the end of row {row}"), 1);
        }
        let bound = if seen > COUNTED { "at least " } else { "" };
        self.on_line(format!("row {row} has {bound}{count} cells, expected {cols}"))
    }

    /// A marker is missing, or if it is repeated, stands at the next byte.
    pub(super) fn wrong_marker(&mut self, marker: (u8, &str), is_repeated: bool) -> InputError {
        let expected = format!("expected one {}, '{}'", marker.1, marker.0 as char);
        match is_repeated {
            true => self.at_next(expected + ", found a second"),
            false => self.on_line(expected + ", on the board, found none"),
        }
    }

    /// The line of any text that is left. Unless it `may_wait`, it sees only what has arrived.
    pub(crate) fn leftover_line(&mut self, may_wait: bool) -> Option<usize> {
        self.source = self.source.take().filter(|_| may_wait);
        let _ = self.seek(&"");
        (self.ahead().len() + self.undecoded.len() > 0).then(|| self.line_number())
    }

    /// The line of the next byte.
    fn line_number(&mut self) -> usize {
        self.tracker.lines.after(&self.text.as_bytes()[..self.at]).line
    }

    /// An error at the next byte.
    fn at_next(&mut self, message: String) -> InputError {
        let location = self.tracker.lines.after(&self.text.as_bytes()[..self.at]);
        InputError(format!("{location}: {message}"))
    }

    /// An error with no column.
    fn on_line(&mut self, message: String) -> InputError {
        InputError(format!("line {}: {message}", self.line_number()))
    }

    /// The characters that start in the next `length` bytes, in a form that is safe on a terminal.
    fn quote(&self, length: usize) -> String {
        let mut found = String::new();
        for (_, next) in self.text[self.at..].char_indices().take_while(|it| it.0 < length) {
            // Leading zeros make way for the digits that matter.
            if found.len() >= SHOWN && found.starts_with("00") && next.is_ascii_digit() {
                found.remove(0);
            } else if found.len() >= SHOWN {
                return found + "...";
            }
            match next {
                ' '..='~' => found.push(next),
                _ if next.is_whitespace() => found.push(' '),
                _ => found.extend(next.escape_debug()),
            }
        }
        found
    }
}
