//! The rows of a board.

use super::cursor::{Next, Text};
use super::{InputError, Legend, Scanner};
use crate::{simd, Pos, Size};

/// A row that is too long is counted this far for the message, as it may never end.
const MOST_EXTRA_CELLS: usize = 100_000;

impl Scanner<'_> {
    /// Hands each checked row and its index to `take`, and returns where each marker stands.
    ///
    /// This and its callers are inlined so that the legend's symbols become constants, without
    /// which a clean row takes several times as long.
    #[inline(always)]
    pub(crate) fn rows<const MARKERS: usize>(
        &mut self,
        size: Size,
        legend: &Legend<MARKERS>,
        mut take: impl FnMut(usize, &[u8]),
    ) -> Result<[Pos; MARKERS], InputError> {
        let mut markers = [None; MARKERS];
        let mut cells = Vec::new();
        for row in 0..size.rows {
            self.seek(format_args!("row {} of {}", row + 1, size.rows))?;
            let clean = self.cursor.buffer.available().get(..size.cols);
            if let Some(clean) = clean.filter(|clean| simd::all_among(clean, legend.symbols)) {
                take(row, clean);
                self.cursor.advance_by(size.cols, size.cols);
            } else {
                cells.clear();
                while cells.len() < size.cols {
                    let pos = Pos::new(row, cells.len());
                    cells.push(self.cell(pos, size.cols, legend, &mut markers)?);
                    self.clean_run(size.cols, legend.symbols, &mut cells);
                }
                take(row, &cells);
            }
            self.end_row(row, size.cols, legend)?;
        }
        if let Some(missing) = markers.iter().position(Option::is_none) {
            let (marker, name) = legend.markers[missing];
            return Err(InputError::on_line(
                self.cursor.line,
                format_args!("expected one {name}, '{}', on the board, found none", marker as char),
            ));
        }
        Ok(markers.map(Option::unwrap_or_default))
    }

    /// Takes plain symbols in bulk, so that a row stays fast after a marker or a refill.
    #[inline(always)]
    fn clean_run(&mut self, cols: usize, symbols: &[u8], cells: &mut Vec<u8>) {
        let available = self.cursor.buffer.available();
        let chunks = available[..available.len().min(cols - cells.len())].chunks(64);
        let clean = chunks.take_while(|chunk| simd::all_among(chunk, symbols));
        let count = clean.map(<[u8]>::len).sum();
        cells.extend_from_slice(&available[..count]);
        self.cursor.advance_by(count, count);
    }

    /// Reads one cell the slow way.
    fn cell<const MARKERS: usize>(
        &mut self,
        pos: Pos,
        cols: usize,
        legend: &Legend<MARKERS>,
        markers: &mut [Option<Pos>; MARKERS],
    ) -> Result<u8, InputError> {
        let symbol = match self.cursor.skip_blanks()? {
            Next::Text(Text::Char(symbol)) if legend.allows(symbol) => symbol,
            Next::Text(found) => return Err(self.unexpected(&legend.describe(), found)),
            _ => return Err(self.wrong_length(pos.row, "", pos.col, cols)),
        };
        if let Some(index) = legend.marker_index(symbol) {
            if markers[index].replace(pos).is_some() {
                let name = legend.markers[index].1;
                return Err(InputError::at(
                    self.cursor.place(),
                    format_args!("expected one {name}, '{symbol}', found a second"),
                ));
            }
        }
        self.cursor.advance();
        Ok(symbol as u8)
    }

    /// Checks what follows a row's last cell, and reads nothing past the line end.
    fn end_row<const MARKERS: usize>(
        &mut self,
        row: usize,
        cols: usize,
        legend: &Legend<MARKERS>,
    ) -> Result<(), InputError> {
        let after_blank = self.cursor.peek()? == Next::Blank;
        let Next::Text(found) = self.cursor.skip_blanks()? else { return Ok(()) };
        if after_blank && self.first_line == Some(self.cursor.line) {
            self.one_line_only = true;
            return Ok(());
        }
        let mut extra = 0;
        while matches!(self.cursor.peek()?, Next::Text(Text::Char(c)) if legend.allows(c)) {
            if extra == MOST_EXTRA_CELLS {
                return Err(self.wrong_length(row, "more than ", cols + extra, cols));
            }
            extra += 1;
            self.cursor.advance();
            // On a single line, a blank leads to the next row.
            if self.first_line != Some(self.cursor.line) {
                self.cursor.skip_blanks()?;
            }
        }
        Err(match extra {
            0 => self.unexpected(&format!("the end of row {}", row + 1), found),
            _ => self.wrong_length(row, "", cols + extra, cols),
        })
    }

    fn unexpected(&self, expected: &str, found: Text) -> InputError {
        InputError::at(self.cursor.place(), format_args!("expected {expected}, found '{found}'"))
    }

    fn wrong_length(&self, row: usize, bound: &str, count: usize, cols: usize) -> InputError {
        let cells = if count == 1 { "cell" } else { "cells" };
        InputError::on_line(
            self.cursor.line,
            format_args!("row {} has {bound}{count} {cells}, expected {cols}", row + 1),
        )
    }
}
