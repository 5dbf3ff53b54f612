//! Sums of rectangles.

use crate::{Grid, Pos};

/// The sum of any rectangle of a table in constant time, from [`Grid::prefix_sums`].
#[derive(Clone, Debug)]
pub struct PrefixSums {
    /// For each cell, the sum of the rectangle from the first cell to it.
    sums: Grid<i64>,
}

const OVERFLOW: &str = "a sum overflows i64";

impl Grid<i64> {
    /// Turns the table into its prefix sums, in place. Panics if one overflows.
    ///
    /// ```
    /// # use gridkit::{Grid, Pos};
    /// let sums = Grid::from_rows(&[[1, 2, 3], [4, 5, 6]], 0).prefix_sums();
    /// assert_eq!(sums.sum(Pos::new(0, 1), Pos::new(1, 2)), 16);
    /// ```
    pub fn prefix_sums(mut self) -> PrefixSums {
        let mut above: &[i64] = &vec![0; self.size.cols.min(self.cells.len())];
        for row in self.cells.chunks_mut(self.size.cols.max(1)) {
            let mut left = 0_i64;
            for (cell, above) in row.iter_mut().zip(above) {
                left = left.checked_add(*cell).expect(OVERFLOW);
                *cell = left.checked_add(*above).expect(OVERFLOW);
            }
            above = row;
        }
        PrefixSums { sums: self }
    }
}

impl PrefixSums {
    /// The sum of the rectangle that has these two cells as opposite corners, with both.
    /// Panics off the board, or if the sum overflows.
    #[inline]
    pub fn sum(&self, a: Pos, b: Pos) -> i64 {
        // Before the first row or column, an index wraps to one that is off the board.
        let (above, left) = (a.row.min(b.row).wrapping_sub(1), a.col.min(b.col).wrapping_sub(1));
        let (bottom, right) = (a.row.max(b.row), a.col.max(b.col));
        let to = |row, col| i128::from(*self.sums.get(Pos::new(row, col)).unwrap_or(&0));
        let whole = i128::from(self.sums[Pos::new(bottom, right)]);
        let sum = whole - to(above, right) - to(bottom, left) + to(above, left);
        std::convert::TryFrom::try_from(sum).expect(OVERFLOW)
    }
}
