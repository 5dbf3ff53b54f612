//! A board with one bit in each cell.

use crate::{Pos, Size};

/// A board of bits, for a solver that works on 64 cells at once.
///
/// The bits are stored column after column, with 64 rows to a `u64`, which is called a word. The
/// number of words in a column is the *stride*. With a stride of 2:
///
/// ```text
///                col 0      col 1
/// rows  0..64    words[0]   words[2]   ...   bit k is row k
/// rows 64..128   words[1]   words[3]   ...   bit k is row 64 + k
/// ```
///
/// The bits below the last row are 0. Each column has at least one such bit, so a run of set bits
/// never goes on into the next column.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BitGrid {
    pub(crate) size: Size,
    pub(crate) words: Vec<u64>,
}

impl BitGrid {
    /// A board with no cell set.
    ///
    /// ```
    /// # use gridkit::{BitGrid, Pos, Size};
    /// let mut seen = BitGrid::new(Size::new(100, 2));
    /// seen.set(Pos::new(65, 1), true);
    /// assert!(seen.get(Pos::new(65, 1)));
    /// assert_eq!(seen.count(), 1);
    /// assert_eq!(seen.column(1), [0, 0b10]);
    /// assert_eq!(seen.locate(Pos::new(65, 1)), (3, 0b10));
    /// ```
    pub fn new(size: Size) -> Self {
        Self { size, words: vec![0; (size.rows / 64 + 1) * size.cols] }
    }

    /// The board's height and width.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The index of the word that holds `pos`, and a mask of its bit.
    ///
    /// # Panics
    ///
    /// On an index off the board.
    #[track_caller]
    pub fn locate(&self, pos: Pos) -> (usize, u64) {
        self.size.assert_contains(pos);
        (pos.col * self.stride() + pos.row / 64, 1 << (pos.row % 64))
    }

    /// Whether the cell is set.
    ///
    /// # Panics
    ///
    /// On an index off the board.
    #[track_caller]
    pub fn get(&self, pos: Pos) -> bool {
        let (word, bit) = self.locate(pos);
        self.words[word] & bit != 0
    }

    /// Sets or clears the cell.
    ///
    /// # Panics
    ///
    /// On an index off the board.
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
    /// On an index off the board.
    #[track_caller]
    pub fn column(&self, col: usize) -> &[u64] {
        &self.words[self.locate_column(col)..][..self.stride()]
    }

    /// Replaces each word of a column, from the top. The bits below the last row stay 0.
    ///
    /// # Panics
    ///
    /// On an index off the board.
    #[track_caller]
    pub fn update_column(&mut self, col: usize, mut change: impl FnMut(u64) -> u64) {
        let start = self.locate_column(col);
        let stride = self.stride();
        let column = &mut self.words[start..][..stride];
        for word in column.iter_mut() {
            *word = change(*word);
        }
        column[stride - 1] &= (1 << (self.size.rows % 64)) - 1;
    }

    /// The index of the column's first word.
    #[track_caller]
    fn locate_column(&self, col: usize) -> usize {
        assert!(col < self.size.cols, "column {} is off the board", col as isize);
        col * self.stride()
    }

    /// The words, column after column. The caller must leave the bits below the last row 0.
    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    /// The number of words in a column. Adding it to an index gives the word to the right.
    pub fn stride(&self) -> usize {
        self.size.rows / 64 + 1
    }

    /// The words, column after column.
    pub fn into_words(self) -> Vec<u64> {
        self.words
    }
}
