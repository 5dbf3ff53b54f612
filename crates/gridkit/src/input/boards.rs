//! Reads boards of symbols, row by row.
//!
//! A *plain* cell is one that needs no further check: a symbol of the board that is not a marker.
//! A row of plain cells that touch is checked and copied at once. Any other row goes cell by cell.

use super::{Legend, Result, Scanner};
use crate::{Grid, Pos, Size};

/// The most cells that a board has room for before any of them has arrived.
const FIRST_ROOM: usize = 1 << 24;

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
        let mut cells = reserve(size);
        let markers = legend.read_rows(input, size, |_, row| cells.extend_from_slice(row))?;
        Ok((Self { size, cells }, markers))
    }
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
        let (board, []) = Grid::read(self, size, &Legend::new("a cell", symbols))?;
        Ok(board)
    }

    /// Reads a board of any visible ASCII symbols.
    pub fn any_board(&mut self, size: Size) -> Result<Grid<u8>> {
        let mut cells = reserve(size);
        self.rows(
            size,
            // Unlike `all`, a fold has no early exit, so the compiler can vectorise it.
            |bytes| bytes.iter().fold(true, |all, byte| all & byte.is_ascii_graphic()),
            |_| false,
            |input, _| Err(input.refusal(&"a cell, '!' to '~'", 1)),
            |_, row| cells.extend_from_slice(row),
        )?;
        Ok(Grid { size, cells })
    }

    /// Reads the rows of a board, and hands the index and the cells of each to `take`.
    ///
    /// - `are_plain` says whether all of some bytes are plain cells.
    /// - `is_marker` serves only to count the cells of a row that is too long.
    /// - `check` is called with the scanner at a cell that is not plain. It accepts a marker, and
    ///   words the error for anything else.
    // Inlining makes the symbols constants, which is several times as fast.
    #[inline(always)]
    pub(super) fn rows(
        &mut self,
        size: Size,
        are_plain: impl Fn(&[u8]) -> bool + Copy,
        is_marker: impl Fn(u8) -> bool,
        mut check: impl FnMut(&mut Self, Pos) -> Result<()>,
        mut take: impl FnMut(usize, &[u8]),
    ) -> Result<()> {
        if size.cols == 0 {
            return Ok(());
        }
        let count_cells = move |text: &str| {
            let cells = text.split_whitespace().flat_map(str::bytes);
            cells.take_while(|&byte| are_plain(&[byte]) || is_marker(byte)).count()
        };

        let mut cells = Vec::new();
        for row in 0..size.rows {
            self.begin_row(row, size)?;
            if self.has_plain_row(size.cols, are_plain)? {
                #[cfg(not(feature = "lean"))]
                self.mark_row(size.cols);
                take(row, &self.ahead()[..size.cols]);
                self.at += size.cols;
            } else {
                cells.clear();
                for col in 0..size.cols {
                    self.seek_cell(Pos { row, col }, size)?;
                    let symbol = self.ahead()[0];
                    if !are_plain(&[symbol]) {
                        check(self, Pos { row, col })?;
                    }
                    cells.push(symbol);
                    self.at += 1;
                }
                take(row, &cells);
            }
            self.end_row(row, size, &count_cells)?;
        }
        Ok(())
    }

    /// Whether the next `cols` bytes are all plain cells. A line end is not plain, so this never
    /// waits for input past one.
    #[inline(always)]
    fn has_plain_row(&mut self, cols: usize, are_plain: impl Fn(&[u8]) -> bool) -> Result<bool> {
        let mut checked = 0;
        loop {
            let arrived = self.ahead().len().min(cols);
            if !are_plain(&self.ahead()[checked..arrived]) {
                return Ok(false);
            }
            if arrived == cols || !self.refill()? {
                return Ok(arrived == cols);
            }
            checked = arrived;
        }
    }
}

/// Makes room for the cells of a board. `size` comes from the input and may be wrong, so the room
/// is limited.
#[inline]
fn reserve(size: Size) -> Vec<u8> {
    Vec::with_capacity(size.rows.saturating_mul(size.cols).min(FIRST_ROOM))
}
