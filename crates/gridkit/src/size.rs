//! How large a board is, and which moves stay on it.

use crate::{Offset, Pos, Positions};

/// The height and width of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

    /// Panics at the caller's line unless `row` is on the board.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn assert_has_row(self, row: usize) {
        let rows = self.rows;
        assert!(row < rows, "row {} is off a board of {} rows", row as isize, rows);
    }

    /// Panics at the caller's line unless `col` is on the board.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn assert_has_column(self, col: usize) {
        let cols = self.cols;
        assert!(col < cols, "column {} is off a board of {} columns", col as isize, cols);
    }

    /// This is a function of its own so that the message takes no room in the caller's stack frame.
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

    /// The cell that `pos` stands for on a board whose opposite edges are joined. `pos` may be any
    /// distance off the board.
    ///
    /// ```
    /// # use gridkit::{Pos, Size};
    /// assert_eq!(Size::new(3, 5).wrap(Pos::new(0, 0) + (-7, 11)), Pos::new(2, 1));
    /// ```
    ///
    /// # Panics
    ///
    /// If the board has no cells.
    #[inline]
    #[track_caller]
    pub fn wrap(self, pos: Pos) -> Pos {
        // Most positions are on the board, and need no division.
        if self.contains(pos) {
            return pos;
        }

        assert!(self.rows > 0 && self.cols > 0, "the board has no cells");
        let wrap = |coordinate: isize, side: usize| coordinate.rem_euclid(side as isize) as usize;
        let (row, col) = pos.signed();
        Pos::new(wrap(row, self.rows), wrap(col, self.cols))
    }

    /// The cell that an [`Offset`] or a [`Dir`](crate::Dir) leads to, unless it is off the board.
    #[inline]
    pub fn step(self, from: Pos, offset: impl Into<Offset>) -> Option<Pos> {
        Some(from + offset.into()).filter(|&to| self.contains(to))
    }

    /// The cells on the board that `moves` lead to, in their order.
    ///
    /// ```
    /// # use gridkit::{Pos, Size, SIDES_AND_CORNERS};
    /// let board = Size::new(8, 8);
    /// let corner = Pos::new(0, 0);
    /// assert_eq!(board.steps(corner, &SIDES_AND_CORNERS).count(), 3);
    /// assert!(board.steps(corner, &[(-1, 2), (1, 2)]).eq([Pos::new(1, 2)]));
    /// ```
    #[inline]
    pub fn steps(self, from: Pos, moves: &[Offset]) -> impl Iterator<Item = Pos> + '_ {
        moves.iter().filter_map(move |&offset| self.step(from, offset))
    }

    /// The cells that repeating an [`Offset`] or a [`Dir`](crate::Dir) leads to, as far as the edge.
    /// `from` is not among them.
    ///
    /// ```
    /// # use gridkit::{Dir, Pos, Size};
    /// let ray = Size::new(3, 3).ray(Pos::new(0, 1), Dir::Down);
    /// assert!(ray.eq([Pos::new(1, 1), Pos::new(2, 1)]));
    /// ```
    ///
    /// # Panics
    ///
    /// If the offset is `(0, 0)`.
    #[track_caller]
    pub fn ray(self, from: Pos, offset: impl Into<Offset>) -> impl Iterator<Item = Pos> {
        let offset = offset.into();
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
            // In an inner row, one step leads from the first column to the last.
            let is_outer = row == 0 || row == self.rows - 1;
            let step = if is_outer { 1 } else { self.cols.max(2) - 1 };
            (0..self.cols).step_by(step).map(move |col| Pos { row, col })
        })
    }

    /// The positions of a row, from the left.
    ///
    /// ```
    /// # use gridkit::{Pos, Size};
    /// assert!(Size::new(3, 2).row(1).eq([Pos::new(1, 0), Pos::new(1, 1)]));
    /// ```
    ///
    /// # Panics
    ///
    /// On a row off the board.
    #[inline]
    #[track_caller]
    pub fn row(self, row: usize) -> Positions {
        self.assert_has_row(row);
        Positions::of_rectangle(Pos::new(row, 0), Size::new(1, self.cols))
    }

    /// The positions of a column, from the top.
    ///
    /// ```
    /// # use gridkit::{Pos, Size};
    /// assert!(Size::new(2, 3).column(2).eq([Pos::new(0, 2), Pos::new(1, 2)]));
    /// ```
    ///
    /// # Panics
    ///
    /// On a column off the board.
    #[doc(alias = "col")]
    #[inline]
    #[track_caller]
    pub fn column(self, col: usize) -> Positions {
        self.assert_has_column(col);
        Positions::of_rectangle(Pos::new(0, col), Size::new(self.rows, 1))
    }

    /// Every position, in reading order.
    ///
    /// ```
    /// # use gridkit::{Pos, Size};
    /// assert_eq!(Size::new(2, 3).positions().nth(3), Some(Pos::new(1, 0)));
    /// ```
    #[inline]
    pub fn positions(self) -> Positions {
        Positions::of_rectangle(Pos::new(0, 0), self)
    }
}
