//! Reads tables of numbers, and holds the rules that their rows share with those of a board.

use std::ops::RangeBounds;

use super::bulk::fill;
use super::{Number, Result, Scanner};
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
        // Most rows follow a line end at once.
        match self.buffered(|bytes| bytes[0].is_ascii_graphic().then_some(((), 0))) {
            Some(()) => Ok(()),
            None => self.seek(&format_args!("row {} of {}", row + 1, size.rows)),
        }
    }

    /// Moves to the cell for `pos`, which must be on the line of the one before it.
    #[inline]
    pub(super) fn seek_cell(&mut self, pos: Pos, size: Size) -> Result<()> {
        match self.skip_blanks()? {
            true => Ok(()),
            false => Err(self.short_row(pos, size.cols)),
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
        // Most rows end their line at once.
        if matches!(self.ahead(), [b'\n' | b'\r', ..]) {
            return Ok(());
        }
        let after_blank = self.peek(0)?.is_some_and(char::is_whitespace);
        if !self.skip_blanks()? {
            return Ok(());
        }
        self.shares_line = !self.has_lines;
        match after_blank && self.shares_line {
            true => Ok(()),
            false => Err(self.long_row(row, size.cols, count_cells)),
        }
    }

    /// Skips the white space before the end of this line, and says whether any text follows there.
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
