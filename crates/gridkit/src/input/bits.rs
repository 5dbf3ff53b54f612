//! Reads a board as one bit for each cell.

use super::{InputError, Legend, Scanner};
use crate::{simd, BitGrid, Pos, Size};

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
        // The latest 64 rows, as squares of 64 by 64 cells with a word for each row.
        let mut squares = Vec::new();
        // The board grows as its rows arrive, so that a wrong size cannot reserve all memory.
        let mut grid = Self::new(Size::new(0, 0));
        let markers = legend.read_rows(input, size, |row, cells| {
            squares.resize((cells.len() + 63) / 64, [0; 64]);
            simd::pack(cells, symbol, squares.iter_mut().map(|square| &mut square[row % 64]));
            if row % 64 == 63 || row + 1 == size.rows {
                if row >= grid.size.rows {
                    grid.grow(Size::new(size.rows.min(32 * (row + 1)), size.cols));
                }
                let stride = grid.stride();
                for (square, columns) in squares.iter_mut().zip(grid.words.chunks_mut(64 * stride))
                {
                    square[row % 64 + 1..].fill(0);
                    transpose(square);
                    for (column, &word) in columns.chunks_exact_mut(stride).zip(&*square) {
                        column[row / 64] = word;
                    }
                }
            }
        })?;
        // A board with no cells has had no row to grow by.
        Ok((if grid.size == size { grid } else { Self::new(size) }, markers))
    }

    fn grow(&mut self, size: Size) {
        let old = std::mem::replace(self, Self::new(size));
        let stride = self.stride();
        for (column, words) in self.words.chunks_mut(stride).zip(old.words.chunks(old.stride())) {
            column[..words.len()].copy_from_slice(words);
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

/// In every aligned square of side `2 * HALF`, swaps the two quarters that are off the diagonal.
fn swap_quarters<const HALF: usize>(square: &mut [u64; 64]) {
    // `HALF` ones, `HALF` zeros, and so on.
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
