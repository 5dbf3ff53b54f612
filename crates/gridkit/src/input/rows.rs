//! Reads tables of numbers, and says where a row of a table or of a board begins and ends.
//!
//! A row never runs over a line end, and it ends its line unless the whole input is on one.

use std::ops::RangeBounds;

use super::lists::fill;
use super::{Layout, Number, Parsed, Result, Scanner};
use crate::{Grid, Pos, Size};

impl Scanner<'_> {
    /// Reads a board of numbers within `range`, with blanks between. The range `..` allows any
    /// number.
    ///
    /// ```
    /// # use gridkit::{Grid, Scanner, Size};
    /// let read = |text: &str| Scanner::new(text.as_bytes()).table(Size::new(2, 2), -1..=99);
    /// assert_eq!(read("10 -1\n0 7"), Ok(Grid::from_rows(&[[10, -1], [0, 7]], 0)));
    /// # #[cfg(not(feature = "lean"))]
    /// assert_eq!(read("10\n0 7").unwrap_err().to_string(), "line 1: row 1 has 1 cell, expected 2");
    /// ```
    #[inline]
    pub fn table<T: Number>(&mut self, size: Size, range: impl RangeBounds<T>) -> Result<Grid<T>> {
        let count_cells = |text: &str| text.split_whitespace().map_while(T::of_word).count();

        // Each turn reads one cell with all checks, and then as much of its row as the bulk path can.
        let cells = fill(size.rows.saturating_mul(size.cols), |cells| {
            let (row, col) = (cells.len() / size.cols, cells.len() % size.cols);
            if col == 0 {
                self.begin_row(row, size)?;
            } else {
                self.seek_cell(Pos { row, col }, size)?;
            }

            let row_end = cells.len().saturating_add(size.cols - col);
            cells.push(self.slow_within(&T::KIND, &range, T::of_word)?);
            self.bulk_path(cells, row_end, &range, false);

            if cells.len() == row_end {
                self.end_row(row, size, &count_cells)?;
            }
            Ok(())
        })?;
        Ok(Grid { size, cells })
    }

    /// Moves to the first cell of `row`.
    #[inline]
    pub(super) fn begin_row(&mut self, row: usize, size: Size) -> Result<()> {
        // Usually just one line end comes before the row. To skip only that, the fast path is given
        // a parser that succeeds without taking any bytes.
        let nothing =
            |bytes: &[u8]| bytes[0].is_ascii_graphic().then_some(Parsed { value: (), length: 0 });
        match self.fast_path(nothing) {
            Some(()) => Ok(()),
            None => self.seek(&format_args!("row {} of {}", row + 1, size.rows)),
        }
    }

    /// Moves to the cell for `pos`, which must be on the same line as the cell before it.
    #[inline]
    pub(super) fn seek_cell(&mut self, pos: Pos, size: Size) -> Result<()> {
        if !self.skip_blanks()? {
            return Err(self.short_row(pos, size.cols));
        }
        Ok(())
    }

    /// Checks what follows the last cell of `row`, and reads nothing past the line end. If the row
    /// is too long, the message gets the number of its extra cells from `count_cells`.
    #[inline]
    pub(super) fn end_row(
        &mut self,
        row: usize,
        size: Size,
        count_cells: &dyn Fn(&str) -> usize,
    ) -> Result<()> {
        // Most rows end their line at once.
        if matches!(self.ahead(), [b'\n' | b'\r', ..]) {
            return Ok(());
        }
        let blank_follows = self.peek(0)?.is_some_and(char::is_whitespace);
        if !self.skip_blanks()? {
            return Ok(());
        }

        // Text follows the row. That is right only after a blank, in input that is all on one line.
        if self.layout == Layout::FirstLine {
            self.layout = Layout::SharedLine;
        }
        if blank_follows && self.layout == Layout::SharedLine {
            return Ok(());
        }
        Err(self.long_row(row, size.cols, count_cells))
    }

    /// Skips white space, but no line end. Returns whether text follows on this line.
    #[inline]
    pub(super) fn skip_blanks(&mut self) -> Result<bool> {
        loop {
            match self.peek(0)? {
                None | Some('\n' | '\r') => return Ok(false),
                Some(blank) if blank.is_whitespace() => self.at += blank.len_utf8(),
                _ => return Ok(true),
            }
        }
    }
}
