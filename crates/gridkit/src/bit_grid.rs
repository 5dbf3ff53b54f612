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
    /// A board with no cell set.
    ///
    /// ```
    /// # use gridkit::{BitGrid, Pos, Size};
    /// let mut seen = BitGrid::new(Size::new(100, 2));
    /// seen.set(Pos::new(65, 1), true);
    /// assert!(seen.get(Pos::new(65, 1)));
    /// assert_eq!((seen.count(), seen.column(1)), (1, &[0, 0b10][..]));
    /// assert_eq!(seen.locate(Pos::new(65, 1)), (3, 0b10));
    /// ```
    pub fn new(size: Size) -> Self {
        Self { size, words: vec![0; (size.rows / 64 + 1) * size.cols] }
    }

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
        let markers = input.rows(size, legend, |row, cells| {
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

    /// The board's sides.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The index of the word that holds `pos`, and a mask of its bit.
    ///
    /// # Panics
    ///
    /// Off the board.
    #[track_caller]
    pub fn locate(&self, pos: Pos) -> (usize, u64) {
        self.size.assert_contains(pos);
        (pos.col * self.stride() + pos.row / 64, 1 << (pos.row % 64))
    }

    /// Whether the cell is set.
    ///
    /// # Panics
    ///
    /// Off the board.
    #[track_caller]
    pub fn get(&self, pos: Pos) -> bool {
        let (word, bit) = self.locate(pos);
        self.words[word] & bit != 0
    }

    /// Sets or clears the cell.
    ///
    /// # Panics
    ///
    /// Off the board.
    #[track_caller]
    pub fn set(&mut self, pos: Pos, value: bool) {
        let (word, bit) = self.locate(pos);
        self.words[word] = if value { self.words[word] | bit } else { self.words[word] & !bit };
    }

    /// The number of cells that are set.
    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The words of a column, from the top.
    ///
    /// # Panics
    ///
    /// Off the board.
    #[track_caller]
    pub fn column(&self, col: usize) -> &[u64] {
        &self.words[self.locate_column(col)..][..self.stride()]
    }

    /// Replaces each word of a column, from the top. The bits below the last row stay 0.
    ///
    /// # Panics
    ///
    /// Off the board.
    #[track_caller]
    pub fn update_column(&mut self, col: usize, mut change: impl FnMut(u64) -> u64) {
        let (start, stride) = (self.locate_column(col), self.stride());
        let column = &mut self.words[start..][..stride];
        column.iter_mut().for_each(|word| *word = change(*word));
        column[stride - 1] &= (1 << (self.size.rows % 64)) - 1;
    }

    #[track_caller]
    fn locate_column(&self, col: usize) -> usize {
        assert!(col < self.size.cols, "column {} is off the board", col as isize);
        col * self.stride()
    }

    /// The words, column after column. The caller must leave the bits below the last row 0.
    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    /// The number of words in a column, and so the distance to the word beside.
    pub fn stride(&self) -> usize {
        self.size.rows / 64 + 1
    }

    /// The words, column after column.
    pub fn into_words(self) -> Vec<u64> {
        self.words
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
