//! Boards, row by row: of symbols, and of numbers.

use std::ops::RangeBounds;

use super::cursor::{Cursor, Next, LONGEST};
use super::values::quick_within;
use super::{Legend, Number, Result, Scanner};
use crate::{Grid, Pos, Size};

/// A row that is too long is counted this far for the message, as it may never end.
const MOST_EXTRA_CELLS: usize = 100_000;

impl Grid<u8> {
    /// Like [`Scanner::board`], but also returns where each marker of `legend` stands.
    ///
    /// ```
    /// # use gridkit::{Grid, Legend, Pos, Scanner, Size};
    /// let mut input = Scanner::new(".#\nS .\n".as_bytes());
    /// let legend = Legend::new("a cell", b".#").with_markers([(b'S', "start")]);
    /// let (map, [start]) = Grid::read(&mut input, Size::new(2, 2), &legend)?;
    /// assert_eq!((start, map[start]), (Pos::new(1, 0), b'S'));
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    #[inline(always)]
    pub fn read<const MARKERS: usize>(
        input: &mut Scanner,
        size: Size,
        legend: &Legend<MARKERS>,
    ) -> Result<(Self, [Pos; MARKERS])> {
        let mut cells = room_for(size);
        let markers = input.rows(size, legend, |_, row| cells.extend_from_slice(row))?;
        Ok((Self { size, cells }, markers))
    }
}

/// A wrong size must not reserve all memory.
fn room_for<T>(size: Size) -> Vec<T> {
    Vec::with_capacity(size.rows.saturating_mul(size.cols).min(LONGEST))
}

impl Scanner<'_> {
    /// Reads a board of `symbols`, as ASCII bytes. A space cannot be one: see [`Self::drawing`].
    ///
    /// ```
    /// # use gridkit::{Pos, Scanner, Size};
    /// let map = Scanner::new("..\n#.\n".as_bytes()).board(Size::new(2, 2), b".#")?;
    /// assert_eq!(map.find(b'#'), Some(Pos::new(1, 0)));
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    #[inline(always)]
    pub fn board(&mut self, size: Size, symbols: &'static [u8]) -> Result<Grid<u8>> {
        Ok(Grid::read(self, size, &Legend::new("a cell", symbols))?.0)
    }

    /// Reads a board of any visible ASCII symbols.
    pub fn any_board(&mut self, size: Size) -> Result<Grid<u8>> {
        Ok(Grid::read(self, size, &Legend::ANY)?.0)
    }

    /// Reads a board of numbers within `range`, with blanks between. The range `..` allows any.
    ///
    /// ```
    /// # use gridkit::{Scanner, Size};
    /// let read = |text: &str| Scanner::new(text.as_bytes()).table(Size::new(2, 2), -1..=99);
    /// assert_eq!(format!("{:#}", read("10 -1\n0 7")?), "10 -1\n0 7");
    /// assert_eq!(read("10\n0 7").unwrap_err().to_string(), "line 1: row 1 has 1 cell, expected 2");
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    // Inlined, the range becomes constants.
    #[inline(always)]
    pub fn table<T: Number>(&mut self, size: Size, range: impl RangeBounds<T>) -> Result<Grid<T>> {
        let mut cells = room_for(size);
        for row in (0..size.rows).take_while(|_| size.cols > 0) {
            self.seek(&|| format!("row {} of {}", row + 1, size.rows))?;
            for col in 0..size.cols {
                cells.push(match self.quickly(false, quick_within(&range)) {
                    Some(number) => number,
                    None if matches!(self.cursor.skip_blanks()?, Next::Text(_)) => {
                        self.within(&range)?
                    }
                    None => return self.wrong_length(row, "", col, size.cols),
                });
            }
            self.end_row(row, size.cols, &|cursor| {
                let (bytes, _) = cursor.measure(false)?;
                Ok(T::of_word(&String::from_utf8_lossy(&cursor.ahead()[..bytes])).map(|_| bytes))
            })?;
        }
        Ok(Grid { size, cells })
    }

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
    ) -> Result<[Pos; MARKERS]> {
        let (mut markers, mut cells) = ([None; MARKERS], Vec::new());
        for row in 0..size.rows {
            self.seek(&|| format!("row {} of {}", row + 1, size.rows))?;
            // It waits for more input only while all so far is plain, so never past a line end.
            let mut plain = 0;
            while plain < size.cols && self.cursor.peek(plain)?.is_some() {
                let arrived = self.cursor.ahead().len().min(size.cols);
                if !legend.are_plain(&self.cursor.ahead()[plain..arrived]) {
                    break;
                }
                plain = arrived;
            }
            if plain == size.cols {
                self.cursor.advance(plain, plain);
                take(row, self.cursor.behind(plain));
            } else {
                cells.clear();
                for col in 0..size.cols {
                    cells.push(self.cell(Pos { row, col }, size.cols, legend, &mut markers)?);
                }
                take(row, &cells);
            }
            self.end_row(row, size.cols, &|cursor| {
                Ok(legend.symbol(cursor.look(0)?.0).and(Some(1)))
            })?;
        }
        if let Some(missing) = markers.iter().position(Option::is_none) {
            let message = legend.describe_marker(missing) + ", on the board, found none";
            return Err(self.cursor.error_on_line(message));
        }
        Ok(markers.map(Option::unwrap_or_default))
    }

    /// Reads one cell carefully.
    #[inline(always)]
    fn cell<const MARKERS: usize>(
        &mut self,
        pos: Pos,
        cols: usize,
        legend: &Legend<MARKERS>,
        markers: &mut [Option<Pos>],
    ) -> Result<u8> {
        let next = self.cursor.skip_blanks()?;
        let Some(symbol) = legend.symbol(next) else {
            return match next {
                Next::Text(_) => self.cursor.refuse(legend.describe(), 1),
                _ => self.wrong_length(pos.row, "", pos.col, cols),
            };
        };
        if let Some(index) = legend.marker_index(symbol) {
            if markers[index].replace(pos).is_some() {
                let message = legend.describe_marker(index) + ", found a second";
                return Err(self.cursor.error_at(self.cursor.column(), message));
            }
        }
        self.cursor.advance(1, 1);
        Ok(symbol)
    }

    /// Checks what follows a row's last cell, and reads nothing past the line end. `cell_ahead`
    /// gives the length of a further cell.
    fn end_row(
        &mut self,
        row: usize,
        cols: usize,
        cell_ahead: &dyn Fn(&mut Cursor) -> Result<Option<usize>>,
    ) -> Result<()> {
        let after_blank = self.cursor.look(0)?.0 == Next::Blank;
        let Next::Text(_) = self.cursor.skip_blanks()? else { return Ok(()) };
        let shares_line = self.may_share_line();
        if after_blank && shares_line {
            return Ok(());
        }
        let mut count = cols;
        while let Some(length) = cell_ahead(&mut self.cursor)? {
            if count - cols == MOST_EXTRA_CELLS {
                return self.wrong_length(row, "more than ", count, cols);
            }
            count += 1;
            self.cursor.advance(length, length);
            // On a shared line, a blank leads to the next row.
            if !shares_line {
                self.cursor.skip_blanks()?;
            }
        }
        match count == cols {
            true => self.cursor.refuse(format!("the end of row {}", row + 1), 1),
            false => self.wrong_length(row, "", count, cols),
        }
    }

    fn wrong_length<T>(&self, row: usize, bound: &str, count: usize, cols: usize) -> Result<T> {
        let cells = if count == 1 { "cell" } else { "cells" };
        let message = format!("row {} has {bound}{count} {cells}, expected {cols}", row + 1);
        Err(self.cursor.error_on_line(message))
    }
}
