//! Where a cell is, and the moves between cells.

use std::ops::{Add, AddAssign, Sub, SubAssign};

/// A move, as rows down and columns right.
pub type Offset = (isize, isize);

/// The moves to the four cells that share a side, clockwise from above, as in [`Dir`](crate::Dir).
pub const SIDES: [Offset; 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

/// The moves to the eight cells that share a side or a corner, clockwise from above.
pub const SIDES_AND_CORNERS: [Offset; 8] =
    [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];

/// The eight moves of a knight in chess, clockwise from above.
pub const KNIGHT_MOVES: [Offset; 8] =
    [(-2, 1), (-1, 2), (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1)];

/// A cell's place, counted from 0 at the top left. Positions sort in reading order.
///
/// Add or subtract a [`Dir`](crate::Dir) or an [`Offset`] to move. The difference of two positions
/// is an `Offset`. A step off the top or left edge gives a position that no board contains, and the
/// step back undoes it.
///
/// ```
/// # use gridkit::prelude::*;
/// let mut pos = Pos::new(0, 0) + Dir::Up;
/// assert!(!Size::new(9, 9).contains(pos));
///
/// pos += (3, 4);
/// assert_eq!(pos, Pos::new(2, 4));
/// assert_eq!(pos - (pos - Dir::Right), (0, 1));
/// assert_eq!(pos.manhattan(Pos::new(0, 5)), 3);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos {
    /// The row, which grows downward.
    pub row: usize,
    /// The column, which grows to the right.
    pub col: usize,
}

impl Pos {
    /// The cell in `row` and `col`.
    #[inline]
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The fewest steps between the two cells, where each step crosses a side.
    #[inline]
    pub const fn manhattan(self, other: Pos) -> usize {
        (self.row as isize).abs_diff(other.row as isize)
            + (self.col as isize).abs_diff(other.col as isize)
    }

    /// The row and the column as signed numbers, in which one step off the top or left edge is -1.
    pub(crate) fn signed(self) -> Offset {
        (self.row as isize, self.col as isize)
    }
}

impl Add<Offset> for Pos {
    type Output = Pos;

    #[inline]
    fn add(self, (down, right): Offset) -> Pos {
        // A coordinate below 0 wraps to a huge one, so a single comparison checks both edges.
        Pos::new(self.row.wrapping_add_signed(down), self.col.wrapping_add_signed(right))
    }
}

/// A move may be a reference, as a loop over `&SIDES` gives those.
impl Add<&Offset> for Pos {
    type Output = Pos;

    #[inline]
    fn add(self, offset: &Offset) -> Pos {
        self + *offset
    }
}

impl<Move> AddAssign<Move> for Pos
where
    Pos: Add<Move, Output = Pos>,
{
    #[inline]
    fn add_assign(&mut self, step: Move) {
        *self = *self + step;
    }
}

impl Sub<Offset> for Pos {
    type Output = Pos;

    #[inline]
    fn sub(self, (down, right): Offset) -> Pos {
        Pos::new(self.row.wrapping_sub(down as usize), self.col.wrapping_sub(right as usize))
    }
}

impl Sub<&Offset> for Pos {
    type Output = Pos;

    #[inline]
    fn sub(self, offset: &Offset) -> Pos {
        self - *offset
    }
}

impl<Move> SubAssign<Move> for Pos
where
    Pos: Sub<Move, Output = Pos>,
{
    #[inline]
    fn sub_assign(&mut self, step: Move) {
        *self = *self - step;
    }
}

impl Sub<Pos> for Pos {
    type Output = Offset;

    #[inline]
    fn sub(self, from: Pos) -> Offset {
        (self.row.wrapping_sub(from.row) as isize, self.col.wrapping_sub(from.col) as isize)
    }
}

impl Sub<&Pos> for Pos {
    type Output = Offset;

    #[inline]
    fn sub(self, from: &Pos) -> Offset {
        self - *from
    }
}
