//! Where each block lies, on the board and in memory.
//!
//! The diamonds interlock like bricks. The one in `tier` and `file` has its top corner in row
//! `8 · (tier - ORIGIN)` and column `8 · (file - ORIGIN)`, and `tier + file` is even. They are
//! numbered in reading order over an odd number of files, which keeps each neighbour at a fixed
//! distance:
//!
//! ```text
//! file     0 1 2 3 4
//! tier 0   0   1   2      south of any block is the one 2 further on,
//! tier 1     3   4        and east of it is the one 3 further on
//! tier 2   5   6   7
//! ```

use gridkit::Pos;

/// The tier and file of the board's top left corner. What lies before is overhang and margin.
pub const ORIGIN: usize = 2;

/// The index of a block, and one of its corners.
pub type Corner = (usize, u64);

#[derive(Clone, Copy)]
pub struct Layout {
    /// How much further on the block to the south is. Narrow, so that sums cannot overflow.
    south: u32,
}

impl Layout {
    /// Has room for `last_file`, and for a margin after it.
    pub fn new(last_file: usize) -> Self {
        Self { south: last_file as u32 / 2 + 1 }
    }

    pub fn index(self, tier: usize, file: usize) -> usize {
        (tier * (2 * self.south as usize + 1) + file) / 2
    }

    /// East, south, west and north of a block that is not in the margin.
    #[inline(always)]
    pub fn neighbours(self, block: usize, blocks: usize) -> [usize; 4] {
        let step = self.south as usize;
        // One check here spares the callers several.
        assert!(step < block && block + step + 1 < blocks);
        [block + step + 1, block + step, block - step - 1, block - step]
    }

    /// Finds a live corner of the board.
    pub fn locate(self, Pos { row, col }: Pos) -> Corner {
        let (x, y) = ((row + col) as isize / 2, (row as isize - col as isize) / 2);
        let (east, south) = (x.div_euclid(8), y.div_euclid(8));
        let tier = ORIGIN.wrapping_add_signed(east + south);
        let file = ORIGIN.wrapping_add_signed(east - south);
        (self.index(tier, file), 1 << (8 * y.rem_euclid(8) + x.rem_euclid(8)))
    }
}
