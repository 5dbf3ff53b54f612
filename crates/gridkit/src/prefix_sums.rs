//! Two-dimensional prefix sums, which give the sum of any rectangle of a table from four entries.

use std::convert::{TryFrom, TryInto};

use crate::{Grid, Pos};

/// The sum of any rectangle of a table in constant time, from [`Grid::prefix_sums`].
#[derive(Clone, Debug)]
pub struct PrefixSums<T = i64> {
    /// For each cell, the sum of the rectangle between the top left cell and that cell.
    sums: Grid<T>,
}

impl Grid<i64> {
    /// Turns the table into its prefix sums, in place. For a table of `usize` or of other
    /// integers, [`ToPrefixSums`] gives the same call.
    ///
    /// ```
    /// # use gridkit::{Grid, Pos};
    /// let sums = Grid::from_rows(&[[1, 2, 3], [4, 5, 6]], 0).prefix_sums();
    /// assert_eq!(sums.sum(Pos::new(0, 1), Pos::new(1, 2)), 16);
    /// ```
    ///
    /// # Panics
    ///
    /// If a sum overflows.
    ///
    /// # Cost
    ///
    /// O(cells).
    #[track_caller]
    pub fn prefix_sums(self) -> PrefixSums {
        PrefixSums::new(self)
    }
}

/// [`Grid::prefix_sums`] for any type of integer. The prelude brings it into scope.
///
/// Why a trait? In `read_table(..).prefix_sums()`, nothing names the type of the cells, so one
/// generic method would not compile there. Instead, `Grid<i64>` has a method of its own, which the
/// compiler tries first and which makes the cells `i64`. This trait serves the other integers.
///
/// ```
/// # use gridkit::prelude::*;
/// let walls = Grid::from_rows(&["#.", "##"], b'.').map(|&cell| usize::from(cell == b'#'));
/// assert_eq!(walls.prefix_sums().sum(Pos::new(0, 0), Pos::new(1, 1)), 3_usize);
/// ```
pub trait ToPrefixSums<T> {
    /// Turns the table into its prefix sums, which have the type of its cells.
    #[track_caller]
    fn prefix_sums(self) -> PrefixSums<T>;
}

impl<T: Copy + TryInto<i128> + TryFrom<i128>> ToPrefixSums<T> for Grid<T> {
    fn prefix_sums(self) -> PrefixSums<T> {
        PrefixSums::new(self)
    }
}

impl<T: Copy + TryInto<i128> + TryFrom<i128>> PrefixSums<T> {
    #[track_caller]
    fn new(mut sums: Grid<T>) -> Self {
        // A table of no rows may claim any width, but needs no memory.
        let zeros = vec![narrow(0); sums.size.cols.min(sums.cells.len())];
        let mut row_above: &[T] = &zeros;
        for row in sums.cells.chunks_mut(sums.size.cols.max(1)) {
            let mut row_sum = 0;
            for (cell, &above) in row.iter_mut().zip(row_above) {
                row_sum += widen(*cell);
                *cell = narrow(row_sum + widen(above));
            }
            row_above = row;
        }
        Self { sums }
    }

    /// The sum of the rectangle that has these two cells as opposite corners, including both.
    ///
    /// # Panics
    ///
    /// On a position off the board, and if the sum overflows.
    #[inline]
    #[track_caller]
    pub fn sum(&self, a: Pos, b: Pos) -> T {
        self.sums.size.assert_contains(a);
        self.sums.size.assert_contains(b);

        // Before the first row or column, an index wraps to one that is off the board.
        let above = a.row.min(b.row).wrapping_sub(1);
        let before = a.col.min(b.col).wrapping_sub(1);
        let (bottom, right) = (a.row.max(b.row), a.col.max(b.col));
        let up_to = |row, col| self.sums.get(Pos::new(row, col)).map_or(0, |&sum| widen(sum));
        let strip = |col| up_to(bottom, col) - up_to(above, col);
        narrow(strip(right) - strip(before))
    }
}

/// Sums are made in `i128`. Four values below this size cannot overflow it.
const LIMIT: i128 = 1 << 125;

#[inline(always)]
#[track_caller]
fn widen(value: impl TryInto<i128>) -> i128 {
    value.try_into().ok().filter(|wide| (-LIMIT..LIMIT).contains(wide)).expect(OVERFLOW)
}

#[inline(always)]
#[track_caller]
fn narrow<T: TryFrom<i128>>(sum: i128) -> T {
    T::try_from(sum).ok().expect(OVERFLOW)
}

const OVERFLOW: &str = "a sum overflows the type of the table";
