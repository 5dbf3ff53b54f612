//! A board with one bit in each cell.

use crate::{simd, InputError, Legend, Pos, Scanner, Size};

/// A board of bits, stored column after column, 64 rows to a word. With a stride of 2:
///
/// ```text
///                col 0      col 1
/// rows  0..64    words[0]   words[2]   ...   bit k is row k
/// rows 64..128   words[1]   words[3]   ...   bit k is row 64 + k
/// ```
///
/// Bits below the last row are 0, and each column has at least one, so no run of set bits joins
/// two columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BitGrid {
    size: Size,
    words: Vec<u64>,
}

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
        let stride = stride_of(size);
        let mut words = vec![0; stride * size.cols];
        // The latest 64 rows, as squares of 64 by 64 cells with a word for each row.
        let mut squares = vec![[0; 64]; (size.cols + 63) / 64];
        let markers = input.rows(size, legend, |row, cells| {
            simd::pack(cells, symbol, squares.iter_mut().map(|square| &mut square[row % 64]));
            if row % 64 == 63 || row + 1 == size.rows {
                for (square, columns) in squares.iter_mut().zip(words.chunks_mut(64 * stride)) {
                    square[row % 64 + 1..].fill(0);
                    transpose(square);
                    for (column, &word) in columns.chunks_exact_mut(stride).zip(&*square) {
                        column[row / 64] = word;
                    }
                }
            }
        })?;
        Ok((Self { size, words }, markers))
    }

    /// The board's sides.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of words in a column.
    pub fn stride(&self) -> usize {
        stride_of(self.size)
    }

    /// The words, column after column.
    pub fn into_words(self) -> Vec<u64> {
        self.words
    }
}

fn stride_of(size: Size) -> usize {
    size.rows / 64 + 1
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
