//! Reads a board as one bit for each cell.
//!
//! The text comes row by row, but a [`BitGrid`] stores columns, with 64 rows to a word. So the rows
//! are gathered in *bands* of 64. A band is cut into squares of 64 by 64 bits, and transposing a
//! square turns its 64 words of rows into 64 words of columns.

use super::{InputError, Legend, Scanner};
use crate::{simd, BitGrid, Pos, Size};

/// A board that is full grows to this many times the rows that have arrived. It is not made whole at
/// once, as a wrong size in the input could then reserve all memory.
const GROWTH: usize = 32;

impl BitGrid {
    /// Reads the rows of a board, and sets the cells that hold `symbol`. Also returns where each
    /// marker stands.
    ///
    /// ```
    /// # use gridkit::{BitGrid, Legend, Scanner, Size};
    /// let mut input = Scanner::new("#.\n..\n##\n".as_bytes());
    /// let legend = Legend::new("a cell", b".#");
    /// let (walls, []) = BitGrid::read(&mut input, Size::new(3, 2), &legend, b'#')?;
    /// assert_eq!(walls.into_words(), [0b101, 0b100]);
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    #[inline(always)]
    pub fn read<const MARKERS: usize>(
        input: &mut Scanner,
        size: Size,
        legend: &Legend<MARKERS>,
        symbol: u8,
    ) -> Result<(Self, [Pos; MARKERS]), InputError> {
        let mut grid = Self::new(Size::new(0, 0));
        let mut band = Vec::new();
        let markers = legend.read_rows(input, size, |row, cells| {
            band.resize((cells.len() + 63) / 64, [0; 64]);
            simd::pack(cells, symbol, band.iter_mut().map(|square| &mut square[row % 64]));

            if row % 64 == 63 || row + 1 == size.rows {
                if row >= grid.size.rows {
                    grid.grow(Size::new(size.rows.min(GROWTH * (row + 1)), size.cols));
                }
                grid.store_band(&mut band, row);
            }
        })?;

        // A board with no cells has had no row to grow by.
        if grid.size != size {
            grid = Self::new(size);
        }
        Ok((grid, markers))
    }

    /// Gives the board more rows, and keeps its cells.
    fn grow(&mut self, size: Size) {
        let old = std::mem::replace(self, Self::new(size));
        let stride = self.stride();
        for (column, words) in self.words.chunks_mut(stride).zip(old.words.chunks(old.stride())) {
            column[..words.len()].copy_from_slice(words);
        }
    }

    /// Writes the band that ends with `last_row` into the columns.
    #[inline]
    fn store_band(&mut self, band: &mut [[u64; 64]], last_row: usize) {
        let stride = self.stride();
        for (square, columns) in band.iter_mut().zip(self.words.chunks_mut(64 * stride)) {
            // The last band may be short, and its other words are left from the band before.
            square[last_row % 64 + 1..].fill(0);
            transpose(square);
            for (column, &word) in columns.chunks_exact_mut(stride).zip(&*square) {
                column[last_row / 64] = word;
            }
        }
    }
}

/// Moves bit `j` of word `i` to bit `i` of word `j`.
fn transpose(square: &mut [u64; 64]) {
    swap_quarters::<32>(square);
    swap_quarters::<16>(square);
    swap_quarters::<8>(square);
    swap_quarters::<4>(square);
    swap_quarters::<2>(square);
    swap_quarters::<1>(square);
}

/// In every aligned square of side `2 * HALF`, swaps the two quarters that are off the diagonal:
///
/// ```text
/// A B      A C
/// C D  ->  B D
/// ```
fn swap_quarters<const HALF: usize>(square: &mut [u64; 64]) {
    // From its lowest bit on, this mask has `HALF` ones, `HALF` zeros, and so on.
    let low_halves = u64::MAX / ((1 << HALF) + 1);
    for words in square.chunks_exact_mut(2 * HALF) {
        let (upper, lower) = words.split_at_mut(HALF);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let difference = ((*upper >> HALF) ^ *lower) & low_halves;
            *upper ^= difference << HALF;
            *lower ^= difference;
        }
    }
}
