//! Where each block lies, on the board and in memory.
//!
//! On the board a block is a diamond, so its compass is tilted: *east* is down and to the right, and
//! *south* is down and to the left.
//!
//! The diamonds lie like the black squares of a chessboard of their own. A block's top corner is in
//! the board's row `8 · (block_row - ORIGIN)` and column `8 · (block_col - ORIGIN)`, and
//! `block_row + block_col` is even. The blocks are numbered in reading order. The number of their
//! columns is odd, which keeps each neighbour at a fixed distance:
//!
//! ```text
//! column   0 1 2 3 4
//! row 0    0   1   2      To the south of any block is the one 2 further on,
//! row 1      3   4        and to the east of it is the one 3 further on.
//! row 2    5   6   7
//! ```

use gridkit::Pos;

/// The block row and column of the board's top left corner. The blocks before it stick out past the
/// board, or are margin.
pub const ORIGIN: usize = 2;

/// An even corner of the board.
#[derive(Clone, Copy)]
pub struct Corner {
    /// The index of the corner's block.
    pub block: usize,
    /// A word in which only the corner's bit is set.
    pub bit: u64,
}

#[derive(Clone, Copy)]
pub struct Layout {
    /// The index of a block's south neighbour, less the block's own. It is a `u32` so that the compiler
    /// knows that adding it to an index cannot wrap.
    south: u32,
}

impl Layout {
    /// Has room for `last_col`, and for a margin after it.
    pub fn new(last_col: usize) -> Self {
        Self { south: last_col as u32 / 2 + 1 }
    }

    pub fn index(self, block_row: usize, block_col: usize) -> usize {
        (block_row * (2 * self.south as usize + 1) + block_col) / 2
    }

    /// East, south, west and north of a block that is not in the margin.
    #[inline(always)]
    pub fn neighbours(self, block: usize, blocks: usize) -> [usize; 4] {
        let step = self.south as usize;
        // One check here spares the callers several.
        assert!(step < block && block + step + 1 < blocks);
        [block + step + 1, block + step, block - step - 1, block - step]
    }

    /// Finds an even corner of the board.
    pub fn locate(self, Pos { row, col }: Pos) -> Corner {
        let (x, y) = ((row + col) as isize / 2, (row as isize - col as isize) / 2);
        let (east, south) = (x.div_euclid(8), y.div_euclid(8));
        let block_row = ORIGIN.wrapping_add_signed(east + south);
        let block_col = ORIGIN.wrapping_add_signed(east - south);
        Corner {
            block: self.index(block_row, block_col),
            bit: 1 << (8 * y.rem_euclid(8) + x.rem_euclid(8)),
        }
    }
}
