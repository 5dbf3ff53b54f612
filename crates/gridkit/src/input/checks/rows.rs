//! Checks the rows of a board: their symbols, their markers and their lengths.

use std::fmt;
use std::ops::RangeBounds;

use super::Choices;
use crate::input::buffer::Buffer;
use crate::input::{InputError, Legend, Number, Result, Scanner};
use crate::{simd, Pos, Size};

/// A row that is too long is counted this far for the message, as it may never end.
const MOST_EXTRA_CELLS: usize = 100_000;

/// The index of a row, and the size of its board.
#[derive(Clone, Copy)]
pub struct Row(pub usize, pub Size);

impl fmt::Display for Row {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "row {} of {}", self.0 + 1, self.1.rows)
    }
}

pub const fn assert_visible(symbols: &[u8]) {
    let mut index = 0;
    while index < symbols.len() {
        assert!(symbols[index].is_ascii_graphic(), "a symbol must be visible ASCII");
        index += 1;
    }
}

/// The index and the value of the first character that a drawing cannot hold. A tab is one, as
/// its width is unknown.
pub fn find_undrawable(line: &str) -> Option<(usize, char)> {
    let is_cell = |it: char| it.is_ascii_graphic() || it.is_whitespace() && it != '\t';
    line.chars().enumerate().find(|&(_, symbol)| !is_cell(symbol))
}

impl<const MARKERS: usize> Legend<MARKERS> {
    /// Whether `byte` is a symbol or a marker.
    #[inline(always)]
    pub(in crate::input) fn allows(&self, byte: u8) -> bool {
        self.are_plain(&[byte]) || byte.is_ascii() && self.marker_index(byte).is_some()
    }

    /// Whether each byte is a symbol, and none a marker.
    #[inline(always)]
    pub(in crate::input) fn are_plain(&self, bytes: &[u8]) -> bool {
        let Some(symbols) = self.symbols else {
            return bytes.iter().fold(true, |all, byte| all & byte.is_ascii_graphic());
        };
        let hides =
            |(marker, _): &(u8, _)| symbols.iter().any(|it| it == marker) && bytes.contains(marker);
        simd::all_among(bytes, symbols) && !self.markers.iter().any(hides)
    }

    fn describe(&self) -> String {
        let mut all = self.symbols.map_or_else(|| (b'!'..=b'~').collect(), Vec::from);
        all.retain(|&symbol| self.marker_index(symbol).is_none());
        all.extend(self.markers.map(|(marker, _)| marker));
        Choices(self.cell, &all).to_string()
    }

    fn describe_marker(&self, index: usize) -> String {
        let (marker, name) = self.markers[index];
        format!("expected one {name}, '{}'", marker as char)
    }
}

impl Scanner<'_> {
    /// Reads the cells of a table, and checks that each row has a line of its own.
    #[inline(always)]
    pub(in crate::input) fn checked_rows<T: Number>(
        &mut self,
        size: Size,
        range: impl RangeBounds<T>,
    ) -> Result<Vec<T>> {
        // A wrong size must not reserve all memory.
        let mut cells = Vec::with_capacity(size.rows.saturating_mul(size.cols).min(1 << 20));
        for row in (0..size.rows).take_while(|_| size.cols > 0).map(|row| Row(row, size)) {
            self.seek(&row)?;
            let (first, end) = (cells.len(), cells.len().saturating_add(size.cols));
            while cells.len() < end {
                if !self.buffer.skip_blanks() {
                    return Err(self.wrong_length(row, "", cells.len() - first));
                }
                cells.push(self.ranged(&T::KIND, &range, T::of_word)?);
                self.extend(&mut cells, end, &range, b" ");
            }
            self.check_row_end(row, &|buffer| {
                let length = buffer.word_length();
                T::of_word(&String::from_utf8_lossy(&buffer.ahead()[..length])).map(|_| length)
            })?;
        }
        Ok(cells)
    }

    /// Moves to the cell for `pos`, and checks it. `markers` are those that were found before it.
    #[inline(always)]
    pub(in crate::input) fn check_cell<const MARKERS: usize>(
        &mut self,
        pos: Pos,
        size: Size,
        legend: &Legend<MARKERS>,
        markers: &[Option<Pos>],
    ) -> Result<()> {
        if !self.buffer.skip_blanks() {
            return Err(self.wrong_length(Row(pos.row, size), "", pos.col));
        }
        let symbol = self.buffer.ahead()[0];
        if !legend.allows(symbol) {
            return Err(self.refusal(&legend.describe(), 1));
        }
        if let Some(index) = legend.marker_index(symbol).filter(|&index| markers[index].is_some()) {
            let (location, expected) = (self.buffer.location(), legend.describe_marker(index));
            return Err(InputError(format!("{location}: {expected}, found a second")));
        }
        Ok(())
    }

    pub(in crate::input) fn check_markers<const MARKERS: usize>(
        &mut self,
        legend: &Legend<MARKERS>,
        markers: &[Option<Pos>],
    ) -> Result<()> {
        let Some(missing) = markers.iter().position(Option::is_none) else { return Ok(()) };
        Err(self.error_on_line(legend.describe_marker(missing) + ", on the board, found none"))
    }

    /// Checks what follows a row's last cell, and reads nothing past the line end. `cell_ahead`
    /// gives the length of a further cell.
    pub(in crate::input) fn check_row_end(
        &mut self,
        row: Row,
        cell_ahead: &dyn Fn(&mut Buffer) -> Option<usize>,
    ) -> Result<()> {
        let after_blank = self.buffer.space(0) > 0;
        if !self.buffer.skip_blanks() {
            return self.buffer.check_source();
        }
        let shares_line = self.may_share_line();
        if after_blank && shares_line {
            return Ok(());
        }
        let mut extra = 0;
        while let Some(length) = cell_ahead(&mut self.buffer) {
            if extra == MOST_EXTRA_CELLS {
                return Err(self.wrong_length(row, "more than ", row.1.cols + extra));
            }
            extra += 1;
            self.buffer.at += length;
            // On a shared line, a blank leads to the next row.
            if !shares_line {
                self.buffer.skip_blanks();
            }
        }
        Err(match extra {
            0 => self.refusal(&format_args!("the end of row {}", row.0 + 1), 1),
            _ => self.wrong_length(row, "", row.1.cols + extra),
        })
    }

    fn wrong_length(&mut self, Row(row, size): Row, bound: &str, count: usize) -> InputError {
        let (row, cells) = (row + 1, if count == 1 { "cell" } else { "cells" });
        self.error_on_line(format!("row {row} has {bound}{count} {cells}, expected {}", size.cols))
    }

    pub(in crate::input) fn refuse_undrawable(&self, (index, found): (usize, char)) -> InputError {
        let (mut location, found) = (self.buffer.value_location(), found.escape_debug());
        location.column += index;
        InputError(format!("{location}: expected a cell, ' ' to '~', found '{found}'"))
    }
}
