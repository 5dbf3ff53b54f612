//! Where a cell is, how large its board is, and the moves between cells.

use std::ops::{Add, AddAssign};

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
/// Add a [`Dir`](crate::Dir) or an [`Offset`] to move. A step off the top or left edge gives a
/// position that no board contains, and the step back undoes it.
///
/// ```
/// # use gridkit::prelude::*;
/// let mut pos = Pos::new(0, 0) + Dir::Up;
/// assert!(!Size::new(9, 9).contains(pos));
/// pos += (3, 4);
/// assert_eq!((pos, pos.manhattan(Pos::new(0, 5))), (Pos::new(2, 4), 3));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos {
    /// Grows downward.
    pub row: usize,
    /// Grows to the right.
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

    /// For messages. One step off the top or left edge shows as -1.
    pub(crate) fn signed(self) -> Offset {
        (self.row as isize, self.col as isize)
    }
}

impl Add<Offset> for Pos {
    type Output = Pos;

    #[inline]
    fn add(self, (down, right): Offset) -> Pos {
        // Below 0 wraps past any size, so one test covers both edges.
        Pos::new(self.row.wrapping_add_signed(down), self.col.wrapping_add_signed(right))
    }
}

/// A loop over `&SIDES` gives references.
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

/// The sides of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// The height.
    pub rows: usize,
    /// The width.
    pub cols: usize,
}

impl Size {
    /// A board of `rows` by `cols` cells.
    #[inline]
    pub const fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols }
    }

    /// The number of cells.
    pub const fn area(self) -> usize {
        self.rows * self.cols
    }

    /// Whether `pos` is on the board.
    #[inline]
    pub const fn contains(self, pos: Pos) -> bool {
        pos.row < self.rows && pos.col < self.cols
    }

    /// Panics at the caller's line unless `pos` is on the board.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn assert_contains(self, pos: Pos) {
        if !self.contains(pos) {
            self.off_the_board(pos);
        }
    }

    /// As a function of its own, the message takes no room in the caller's stack frame.
    #[cold]
    #[inline(never)]
    #[track_caller]
    fn off_the_board(self, pos: Pos) -> ! {
        panic!("{:?} is off a board of {} by {}", pos.signed(), self.rows, self.cols)
    }

    /// The bottom right cell.
    ///
    /// # Panics
    ///
    /// If the board has no cells.
    #[track_caller]
    pub const fn last(self) -> Pos {
        assert!(self.rows > 0 && self.cols > 0, "the board has no cells");
        Pos::new(self.rows - 1, self.cols - 1)
    }

    /// The cell that `offset` leads to, unless it is off the board.
    #[inline]
    pub fn step(self, from: Pos, offset: Offset) -> Option<Pos> {
        Some(from + offset).filter(|&to| self.contains(to))
    }

    /// The cells on the board that `moves` lead to, in their order.
    ///
    /// ```
    /// # use gridkit::{Pos, Size, SIDES_AND_CORNERS};
    /// let (board, corner) = (Size::new(8, 8), Pos::new(0, 0));
    /// assert_eq!(board.steps(corner, &SIDES_AND_CORNERS).count(), 3);
    /// assert!(board.steps(corner, &[(-1, 2), (1, 2)]).eq([Pos::new(1, 2)]));
    /// ```
    #[inline]
    pub fn steps(self, from: Pos, moves: &[Offset]) -> impl Iterator<Item = Pos> + '_ {
        moves.iter().filter_map(move |&offset| self.step(from, offset))
    }

    /// The cells that repeating `offset` leads to, as far as the edge. `from` is not among them.
    ///
    /// ```
    /// # use gridkit::{Dir, Pos, Size};
    /// let ray = Size::new(3, 3).ray(Pos::new(0, 1), Dir::Down.offset());
    /// assert!(ray.eq([Pos::new(1, 1), Pos::new(2, 1)]));
    /// ```
    ///
    /// # Panics
    ///
    /// If the offset is `(0, 0)`.
    #[track_caller]
    pub fn ray(self, from: Pos, offset: Offset) -> impl Iterator<Item = Pos> {
        assert!(offset != (0, 0), "a ray needs an offset that moves");
        std::iter::successors(self.step(from, offset), move |&pos| self.step(pos, offset))
    }

    /// Each cell of the first and last rows and columns once, in reading order.
    ///
    /// ```
    /// # use gridkit::Size;
    /// assert_eq!(Size::new(3, 4).border().count(), 10);
    /// ```
    pub fn border(self) -> impl Iterator<Item = Pos> {
        (0..self.rows).flat_map(move |row| {
            let is_whole = row == 0 || row == self.rows - 1;
            let gap = if is_whole { 1 } else { self.cols.max(2) - 1 };
            (0..self.cols).step_by(gap).map(move |col| Pos { row, col })
        })
    }

    /// Every position, in reading order.
    ///
    /// ```
    /// # use gridkit::{Pos, Size};
    /// assert_eq!(Size::new(2, 3).positions().nth(3), Some(Pos::new(1, 0)));
    /// ```
    pub fn positions(self) -> impl DoubleEndedIterator<Item = Pos> + Clone {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Pos { row, col }))
    }
}
