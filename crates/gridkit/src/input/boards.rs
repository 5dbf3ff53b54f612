//! Reads boards of symbols, row by row.

#[cfg(not(feature = "lean"))]
use super::checks::Row;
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
        // A wrong size must not reserve all memory.
        let mut cells = Vec::with_capacity(size.rows.saturating_mul(size.cols).min(1 << 20));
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
        Ok(Grid::read(self, size, &Legend::ANY)?.0)
    }

    /// Hands each row and its index to `take`, and returns where each marker stands.
    // Inlining makes the legend's symbols constants, which is several times as fast.
    #[inline(always)]
    pub(crate) fn rows<const MARKERS: usize>(
        &mut self,
        size: Size,
        legend: &Legend<MARKERS>,
        mut take: impl FnMut(usize, &[u8]),
    ) -> Result<[Pos; MARKERS]> {
        let (mut markers, mut cells) = ([None; MARKERS], Vec::new());
        for row in (0..size.rows).take_while(|_| size.cols > 0) {
            #[cfg(feature = "lean")]
            let what = "a row";
            #[cfg(not(feature = "lean"))]
            let what = Row(row, size);
            self.seek(&what)?;
            if self.has_plain_row(size.cols, legend) {
                #[cfg(not(feature = "lean"))]
                self.buffer.pass_ascii(size.cols);
                self.buffer.at += size.cols;
                take(row, self.buffer.behind(size.cols));
            } else {
                cells.clear();
                for col in 0..size.cols {
                    #[cfg(not(feature = "lean"))]
                    self.check_cell(Pos { row, col }, size, legend, &markers)?;
                    if !self.buffer.skip_space() {
                        return Err(self.refusal(&what, 0));
                    }
                    cells.push(self.buffer.ahead()[0]);
                    self.buffer.at += 1;
                    if let Some(index) = legend.marker_index(cells[col]) {
                        markers[index] = Some(Pos { row, col });
                    }
                }
                take(row, &cells);
            }
            #[cfg(not(feature = "lean"))]
            self.check_row_end(what, &|buffer| legend.allows(buffer.peek(0)?).then_some(1))?;
        }
        #[cfg(not(feature = "lean"))]
        self.check_markers(legend, &markers)?;
        match markers.contains(&None) {
            true => Err(self.refusal(&"a marker", 0)),
            false => Ok(markers.map(Option::unwrap_or_default)),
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
}
