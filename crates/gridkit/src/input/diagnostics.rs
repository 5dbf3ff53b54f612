//! The full form's errors, which say where input was refused, what was expected and what was found.
//!
//! No method here takes a value or decides whether to accept one. That keeps the full and the lean
//! form at the same place in the input, even after an error.

mod location;
mod names;
mod utf16;

use std::fmt::Display;

use self::location::Lines;
use self::utf16::Converter;
use super::{InputError, Layout, Scanner};
use crate::Pos;

/// A message quotes up to this many bytes of a word, which is enough for any 128-bit number.
const MOST_QUOTED: usize = 40;

/// A row that is too long may never end, so its extra cells are counted only within this many bytes.
const MOST_COUNTED: usize = 100_000;

/// From this many bytes on, it is faster to tell `Lines` of a row than to have it scan the row.
const LONG_ROW: usize = 256;

/// The state that only the full form's scanner has.
#[derive(Default)]
pub struct Tracker {
    pub lines: Lines,
    pub utf16: Converter,
}

impl Scanner<'_> {
    /// Notes that a value starts `distance` bytes ahead, for a later error about that value.
    #[inline(always)]
    pub(super) fn mark_value(&mut self, distance: usize) {
        self.tracker.lines.mark_value(self.at + distance);
    }

    /// Notes that the next `length` bytes are a row of ASCII symbols. They hold no line end, so they
    /// need not be scanned for one.
    #[inline]
    pub(super) fn mark_row(&mut self, length: usize) {
        if length >= LONG_ROW {
            self.tracker.lines.pass_ascii(&self.text.as_bytes()[..self.at], length);
        }
    }

    /// The error for finding the next `length` bytes where `what` was expected. A `length` of 0
    /// stands for the end of the input.
    #[cold]
    pub(super) fn refusal(&mut self, what: &dyn Display, length: usize) -> InputError {
        if length == 0 {
            return self.error_on_line(format!("expected {what}, found the end of the input"));
        }
        self.error_at_next(format!("expected {what}, found '{}'", self.quote(length)))
    }

    /// The error for the byte that follows the text, which is not UTF-8.
    pub(super) fn not_utf8(&self) -> InputError {
        let location = self.tracker.lines.of_end(self.text.as_bytes());
        let byte = self.raw[0];
        InputError(format!("{location}: expected UTF-8 text, found the byte 0x{byte:02X}"))
    }

    /// An error that lies `offset` characters into the latest value.
    pub(super) fn error_in_value(&self, offset: usize, message: String) -> InputError {
        let mut location = self.tracker.lines.of_value(self.text.as_bytes());
        location.column += offset;
        InputError(format!("{location}: {message}"))
    }

    /// The error for a value on a later line, after rows have shared a line.
    pub(super) fn mixed_layout(&mut self) -> InputError {
        let later_line = self.line_number();
        let shared_line = self.tracker.lines.of_value(self.text.as_bytes()).line;
        InputError(format!(
            "line {shared_line}: expected one row to a line, or the whole input on one line, \
             found more after a row here and more on line {later_line}"
        ))
    }

    /// The error for a line that ends before the cell for `pos`, in a row of `cols` cells.
    pub(super) fn short_row(&mut self, pos: Pos, cols: usize) -> InputError {
        let count = pos.col;
        let cells = if count == 1 { "cell" } else { "cells" };
        self.error_on_line(format!("row {} has {count} {cells}, expected {cols}", pos.row + 1))
    }

    /// The error for text that follows the `cols` cells of `row`. `count_cells` counts the cells
    /// that a text starts with.
    pub(super) fn long_row(
        &mut self,
        row: usize,
        cols: usize,
        count_cells: &dyn Fn(&str) -> usize,
    ) -> InputError {
        // The row goes on to the line end. On a shared line, any blank leads to the next row.
        let is_shared = self.layout == Layout::SharedLine;
        let ends_row =
            |next: char| matches!(next, '\n' | '\r') || (is_shared && next.is_whitespace());
        let mut bytes_seen = 0;
        let length = self.span(|next| {
            bytes_seen += next.len_utf8();
            bytes_seen <= MOST_COUNTED && !ends_row(next)
        });
        // If the rest cannot be read, the long row is still the error to report.
        let length = length.unwrap_or(self.ahead().len());

        let number = row + 1;
        let extra_cells = count_cells(&self.text[self.at..][..length]);
        if extra_cells == 0 {
            return self.refusal(&format_args!("the end of row {number}"), 1);
        }

        let at_least = if bytes_seen > MOST_COUNTED { "at least " } else { "" };
        let count = cols + extra_cells;
        self.error_on_line(format!("row {number} has {at_least}{count} cells, expected {cols}"))
    }

    /// The error for a board that has ended without one of its markers.
    pub(super) fn missing_marker(&mut self, symbol: u8, name: &str) -> InputError {
        let symbol = char::from(symbol);
        self.error_on_line(format!("expected one {name}, '{symbol}', on the board, found none"))
    }

    /// The error for a marker that stands at the next byte, and has been seen before.
    pub(super) fn repeated_marker(&mut self, symbol: u8, name: &str) -> InputError {
        let symbol = char::from(symbol);
        self.error_at_next(format!("expected one {name}, '{symbol}', found a second"))
    }

    /// The line of the first text that is left unread, if there is any. Unless `may_wait` is true,
    /// only the input that has already arrived counts.
    pub(crate) fn leftover_line(&mut self, may_wait: bool) -> Option<usize> {
        if !may_wait {
            self.reader = None;
        }

        // `seek` serves only to skip white space here, so its errors do not matter.
        let _ = self.seek(&"");
        if self.ahead().is_empty() && self.raw.is_empty() {
            return None;
        }
        Some(self.line_number())
    }

    /// The line of the next byte.
    fn line_number(&mut self) -> usize {
        self.tracker.lines.after(&self.text.as_bytes()[..self.at]).line
    }

    /// An error with the line and the column of the next byte.
    fn error_at_next(&mut self, message: String) -> InputError {
        let location = self.tracker.lines.after(&self.text.as_bytes()[..self.at]);
        InputError(format!("{location}: {message}"))
    }

    /// An error with the line of the next byte, and no column.
    fn error_on_line(&mut self, message: String) -> InputError {
        InputError(format!("line {}: {message}", self.line_number()))
    }

    /// The characters that start in the next `length` bytes, in a form that is safe on a terminal.
    fn quote(&self, length: usize) -> String {
        let mut quoted = String::new();
        for (offset, next) in self.text[self.at..].char_indices() {
            if offset >= length {
                break;
            }

            if quoted.len() >= MOST_QUOTED {
                // Leading zeros make way for the digits that matter. Any other long word is cut.
                if !(quoted.starts_with("00") && next.is_ascii_digit()) {
                    return quoted + "...";
                }
                quoted.remove(0);
            }

            match next {
                ' '..='~' => quoted.push(next),
                _ if next.is_whitespace() => quoted.push(' '),
                _ => quoted.extend(next.escape_debug()),
            }
        }
        quoted
    }
}
