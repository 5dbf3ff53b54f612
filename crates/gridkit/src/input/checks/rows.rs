//! Checks that each row of a table or a board has its length, and a line of its own.

use std::fmt;
use std::ops::RangeBounds;

use crate::input::buffer::Buffer;
use crate::input::readable::fill;
use crate::input::{InputError, Number, Result, Scanner};
use crate::Size;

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

impl Scanner<'_> {
    /// Reads the cells of a table, and checks that each row has a line of its own.
    #[inline(always)]
    pub(in crate::input) fn table_cells<T: Number>(
        &mut self,
        size: Size,
        range: impl RangeBounds<T>,
    ) -> Result<Vec<T>> {
        fill(size.rows.saturating_mul(size.cols), |cells| {
            let (row, done) = (Row(cells.len() / size.cols, size), cells.len() % size.cols);
            if done == 0 {
                self.seek(&row)?;
            } else if !self.buffer.skip_blanks() {
                return Err(self.wrong_length(row, "", done));
            }
            let end = cells.len().saturating_add(size.cols - done);
            cells.push(self.ranged(&T::KIND, &range, T::of_word)?);
            self.extend(cells, end, &range, false);
            if cells.len() < end {
                return Ok(());
            }
            self.check_row_end(row, &|buffer| {
                let length = buffer.word_length();
                T::of_word(&String::from_utf8_lossy(&buffer.ahead()[..length])).map(|_| length)
            })
        })
    }

    /// Checks what follows a row's last cell, and reads nothing past the line end. `cell_ahead`
    /// gives the length of a further cell.
    pub(super) fn check_row_end(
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

    pub(super) fn wrong_length(
        &mut self,
        Row(row, size): Row,
        bound: &str,
        count: usize,
    ) -> InputError {
        let (row, cells) = (row + 1, if count == 1 { "cell" } else { "cells" });
        self.error_on_line(format!("row {row} has {bound}{count} {cells}, expected {}", size.cols))
    }
}
