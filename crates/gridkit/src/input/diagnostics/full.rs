//! Says where input was refused, what was expected and what was found.

use std::any::type_name;
use std::fmt::Display;
use std::ops::{Bound, RangeBounds};

use super::location::Lines;
use super::utf16::Decoder;
use super::Diagnostics;
use crate::input::buffer::Buffer;
use crate::input::error::InputError;
use crate::Size;

/// A message shows this many bytes of a word, which hold any 128-bit number.
const SHOWN: usize = 40;

/// A row that is too long is counted for this many bytes more, as it may never end.
const COUNTED: usize = 100_000;

#[derive(Default)]
pub struct Tracker {
    lines: Lines,
    utf16: Option<Decoder>,
}

impl Diagnostics for Buffer<'_> {
    type Tracker = Tracker;

    fn discard(&mut self) {
        self.tracker.lines.discard(&self.bytes[..self.at]);
    }

    fn decode(&mut self, mut start: usize, is_first: bool) {
        if is_first && self.starts_with(b"\xFF\xFE") {
            (self.tracker.utf16, start) = (Some(Decoder::new(u16::from_le_bytes)), 0);
        } else if is_first && self.starts_with(b"\xFE\xFF") {
            (self.tracker.utf16, start) = (Some(Decoder::new(u16::from_be_bytes)), 0);
        }
        if let Some(decoder) = &mut self.tracker.utf16 {
            let text = decoder.decode(self.bytes.drain(start..), self.source.is_none());
            self.bytes.extend(text.bytes());
        }
    }

    #[inline(always)]
    fn mark_value(&mut self, distance: usize) {
        self.tracker.lines.mark_value(self.at + distance);
    }

    #[inline]
    fn mark_row(&mut self, length: usize) {
        // It saves counting the row's bytes, which is worth it only for a long one.
        if length >= 256 {
            self.tracker.lines.pass_ascii(&self.bytes[..self.at], length);
        }
    }

    #[cold]
    fn refusal(&mut self, expected: &str, length: usize) -> InputError {
        if length == 0 {
            return self.on_line(format!("expected {expected}, found the end of the input"));
        }
        let found = self.quote(length);
        self.at_next(format!("expected {expected}, found '{found}'"))
    }

    fn at_value(&self, characters: usize, message: String) -> InputError {
        let mut location = self.tracker.lines.of_value(&self.bytes);
        location.column += characters;
        InputError(format!("{location}: {message}"))
    }

    fn mixed_layout(&mut self) -> InputError {
        let (line, previous) = (self.line(), self.tracker.lines.of_value(&self.bytes).line);
        InputError(format!(
            "line {previous}: expected one row to a line, or the whole input on one line, \
             found more after a row here and more on line {line}"
        ))
    }

    fn short_row(&mut self, row: usize, size: Size, count: usize) -> InputError {
        let cells = if count == 1 { "cell" } else { "cells" };
        self.on_line(format!("row {} has {count} {cells}, expected {}", row + 1, size.cols))
    }

    fn long_row(
        &mut self,
        row: usize,
        Size { cols, .. }: Size,
        shares_line: bool,
        count_cells: &dyn Fn(&str) -> usize,
    ) -> InputError {
        // On a shared line, a blank leads to the next row.
        let ends = |&at: &usize| self.ends_line(at) || shares_line && self.space(at) > 0;
        let length = (0..COUNTED).find(ends);
        let rest = String::from_utf8_lossy(&self.ahead()[..length.unwrap_or(COUNTED)]);
        let (row, count) = (row + 1, cols + count_cells(&rest));
        if count == cols {
            return self.refusal(&format!("the end of row {row}"), 1);
        }
        let bound = if length.is_none() { "at least " } else { "" };
        self.on_line(format!("row {row} has {bound}{count} cells, expected {cols}"))
    }

    fn wrong_marker(&mut self, (symbol, name): (u8, &str), is_repeated: bool) -> InputError {
        let expected = format!("expected one {name}, '{}'", symbol as char);
        match is_repeated {
            true => self.at_next(expected + ", found a second"),
            false => self.on_line(expected + ", on the board, found none"),
        }
    }

    /// "a budget, 0 to 9", or "an integer that fits u8, at least 1".
    fn with_range<T: Display>(what: &dyn Display, range: &impl RangeBounds<T>) -> String {
        let (what, start, end) = (what.to_string(), range.start_bound(), range.end_bound());
        if let (Bound::Included(low), Bound::Included(high)) = (start, end) {
            return format!("{what}, {low} to {high}");
        }
        let limit = |bound: Bound<&T>, included, excluded| match bound {
            Bound::Included(end) => format!(", {included} {end}"),
            Bound::Excluded(end) => format!(", {excluded} {end}"),
            Bound::Unbounded => String::new(),
        };
        let (low, high) = (limit(start, "at least", "above"), limit(end, "at most", "below"));
        let kind = if matches!(&*what, "an integer" | "a number") { "" } else { ", a number" };
        format!("{what}{kind} that fits {}{low}{high}", type_name::<T>())
    }

    /// "a cell, 'a', 'b' or 'c'", or "a cell, '0' to '9'" for a longer run.
    fn with_symbols(what: &str, symbols: Option<&[u8]>, markers: &[(u8, &str)]) -> String {
        let mut all = symbols.map_or_else(|| (b'!'..=b'~').collect(), Vec::from);
        all.retain(|&symbol| markers.iter().all(|marker| marker.0 != symbol));
        all.extend(markers.iter().map(|marker| marker.0));
        let quoted: Vec<_> = all.iter().map(|&byte| format!("'{}'", byte as char)).collect();
        let is_run = all.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
        match &quoted[..] {
            [first, _, _, .., last] if is_run => format!("{what}, {first} to {last}"),
            [most @ .., last] if !most.is_empty() => {
                format!("{what}, {} or {last}", most.join(", "))
            }
            _ => format!("{what}, {}", quoted.concat()),
        }
    }
}

impl crate::Scanner<'_> {
    /// The line of any text that is left. Unless it `may_wait`, it sees only what has arrived.
    pub(crate) fn leftover_line(&mut self, may_wait: bool) -> Option<usize> {
        if !may_wait {
            self.buffer.source = None;
        }
        let _ = self.seek(&String::new);
        self.buffer.peek(0).map(|_| self.buffer.line())
    }
}

impl Buffer<'_> {
    /// The line of the next byte.
    fn line(&mut self) -> usize {
        self.tracker.lines.after(&self.bytes[..self.at]).line
    }

    /// An error at the next byte.
    fn at_next(&mut self, message: String) -> InputError {
        InputError(format!("{}: {message}", self.tracker.lines.after(&self.bytes[..self.at])))
    }

    /// An error with no column. A failure to read comes first, as it is the likely cause.
    fn on_line(&mut self, message: String) -> InputError {
        let error = InputError(format!("line {}: {message}", self.line()));
        self.check_end(0).err().unwrap_or(error)
    }

    /// The characters that start in the next `length` bytes, in a form that is safe on a terminal.
    fn quote(&mut self, length: usize) -> String {
        let (mut found, mut distance) = (String::new(), 0);
        while distance < length {
            let byte = self.ahead()[distance];
            // Leading zeros make way for the digits that matter.
            if found.len() >= SHOWN && found.starts_with("00") && byte.is_ascii_digit() {
                found.remove(0);
            } else if found.len() >= SHOWN {
                return found + "...";
            }
            let character = self.character(distance);
            match character {
                Some(plain @ ' '..='~') => found.push(plain),
                Some(blank) if blank.is_whitespace() => found.push(' '),
                Some(other) => found.extend(other.escape_debug()),
                None => found += &format!("\\x{byte:02X}"),
            }
            distance += character.map_or(1, char::len_utf8);
        }
        found
    }
}
