//! Reads tables of numbers, and holds the rules that their rows share with those of a board.

use std::ops::RangeBounds;

use super::diagnostics::Diagnostics;
use super::error::Result;
use super::list::fill;
use super::number::Number;
use super::scanner::Scanner;
use crate::{Grid, Pos, Size};

impl Scanner<'_> {
    /// Reads a board of numbers within `range`, with blanks between. The range `..` allows any.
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
        let cells = fill(size.rows.saturating_mul(size.cols), |cells| {
            let (row, col) = (cells.len() / size.cols, cells.len() % size.cols);
            match col {
                0 => self.begin_row(row, size)?,
                _ => self.seek_cell(Pos { row, col }, size)?,
            }
            let end = cells.len().saturating_add(size.cols - col);
            cells.push(self.ranged(&T::KIND, &range, T::of_word)?);
            self.extend(cells, end, &range, false);
            if cells.len() < end {
                return Ok(());
            }
            self.end_row(row, size, &count_cells)
        })?;
        Ok(Grid { size, cells })
    }

    #[inline]
    pub(super) fn begin_row(&mut self, row: usize, size: Size) -> Result<()> {
        self.seek(&|| format!("row {} of {}", row + 1, size.rows))
    }

    /// Moves to the cell for `pos`, which must be on the line of the one before it.
    #[inline]
    pub(super) fn seek_cell(&mut self, pos: Pos, size: Size) -> Result<()> {
        match self.buffer.skip_blanks() {
            true => Ok(()),
            false => Err(self.buffer.short_row(pos.row, size, pos.col)),
        }
    }

    /// A row ends its line, unless the whole input is on one. It reads nothing past the line end.
    #[inline]
    pub(super) fn end_row(
        &mut self,
        row: usize,
        size: Size,
        count_cells: &dyn Fn(&str) -> usize,
    ) -> Result<()> {
        let after_blank = self.buffer.space(0) > 0;
        if !self.buffer.skip_blanks() {
            return self.buffer.check_end(0);
        }
        self.has_shared_line = !self.has_many_lines;
        match after_blank && self.has_shared_line {
            true => Ok(()),
            false => Err(self.buffer.long_row(row, size, self.has_shared_line, count_cells)),
        }
    }
}
