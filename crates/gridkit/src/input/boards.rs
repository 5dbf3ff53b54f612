//! Reads boards of symbols, row by row.

use super::{Legend, Result, Scanner};
use crate::{Grid, Pos, Size};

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
        let mut cells = cells_for(size);
        let markers = input.rows(size, legend, |_, row| cells.extend_from_slice(row))?;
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
        self.board_of(size, Some(symbols))
    }

    /// Reads a board of any visible ASCII symbols.
    pub fn any_board(&mut self, size: Size) -> Result<Grid<u8>> {
        self.board_of(size, None)
    }
}

/// Room for the cells of a board, but for no more than 16 MiB of them, as the size may be wrong.
pub fn cells_for(size: Size) -> Vec<u8> {
    Vec::with_capacity(size.rows.saturating_mul(size.cols).min(1 << 24))
}
