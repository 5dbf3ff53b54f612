//! Reads boards of symbols, row by row.

use super::buffer::Buffer;
use super::diagnostics::Diagnostics;
use super::error::Result;
use super::legend::Legend;
use super::scanner::Scanner;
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
        // The size may be wrong, so it reserves no more than 16 MiB.
        let mut cells = Vec::with_capacity(size.rows.saturating_mul(size.cols).min(1 << 24));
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
        Ok(Grid::read(self, size, &Legend::new("a cell", symbols))?.0)
    }

    /// Reads a board of any visible ASCII symbols.
    pub fn any_board(&mut self, size: Size) -> Result<Grid<u8>> {
        let are_among =
            |bytes: &[u8], _: &[u8]| bytes.iter().fold(true, |all, it| all & it.is_ascii_graphic());
        Ok(Grid::read(
            self,
            size,
            &Legend { cell: "a cell", symbols: None, are_among, markers: [] },
        )?
        .0)
    }

    /// Hands each row and its index to `take`, and returns where each marker stands.
    // Inlining makes the legend's symbols constants, which is several times as fast.
    #[inline(always)]
    pub(super) fn rows<const MARKERS: usize>(
        &mut self,
        size: Size,
        legend: &Legend<MARKERS>,
        mut take: impl FnMut(usize, &[u8]),
    ) -> Result<[Pos; MARKERS]> {
        let count_cells = |text: &str| {
            let cells = text.split_whitespace().flat_map(str::bytes);
            cells.take_while(|&byte| legend.allows(byte)).count()
        };
        let (mut markers, mut cells) = ([None; MARKERS], Vec::new());
        for row in (0..size.rows).take_while(|_| size.cols > 0) {
            self.begin_row(row, size)?;
            if self.has_plain_row(size.cols, legend) {
                self.buffer.mark_row(size.cols);
                self.buffer.at += size.cols;
                take(row, self.buffer.behind(size.cols));
            } else {
                cells.clear();
                for col in 0..size.cols {
                    cells.push(self.cell(Pos { row, col }, size, legend, &mut markers)?);
                }
                take(row, &cells);
            }
            self.end_row(row, size, &count_cells)?;
        }
        match markers.iter().position(Option::is_none) {
            Some(missing) => Err(self.buffer.wrong_marker(legend.markers[missing], false)),
            None => Ok(markers.map(Option::unwrap_or_default)),
        }
    }

    /// Whether the next `cols` bytes are a row as they stand. It never waits past a line end.
    #[inline(always)]
    fn has_plain_row<const MARKERS: usize>(
        &mut self,
        cols: usize,
        legend: &Legend<MARKERS>,
    ) -> bool {
        let mut plain = 0;
        while plain < cols && self.buffer.peek(plain).is_some() {
            let arrived = self.buffer.ahead().len().min(cols);
            if !legend.are_plain(&self.buffer.ahead()[plain..arrived]) {
                break;
            }
            plain = arrived;
        }
        plain == cols
    }

    /// Reads the cell for `pos`. If it is a marker, it is noted among `markers`.
    #[inline(always)]
    fn cell<const MARKERS: usize>(
        &mut self,
        pos: Pos,
        size: Size,
        legend: &Legend<MARKERS>,
        markers: &mut [Option<Pos>],
    ) -> Result<u8> {
        self.seek_cell(pos, size)?;
        let symbol = self.buffer.ahead()[0];
        if !legend.allows(symbol) {
            let expected = Buffer::with_symbols(legend.cell, legend.symbols, &legend.markers);
            return Err(self.buffer.refusal(&expected, 1));
        }
        if let Some(index) = legend.marker_index(symbol) {
            if markers[index].replace(pos).is_some() {
                return Err(self.buffer.wrong_marker(legend.markers[index], true));
            }
        }
        self.buffer.at += 1;
        Ok(symbol)
    }
}
