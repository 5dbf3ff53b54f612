//! Where a cell is, how large its board is, and the moves between cells.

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

    /// The bottom right cell. Panics if the board has no cells.
    pub const fn last(self) -> Pos {
        assert!(self.rows > 0 && self.cols > 0, "the board has no cells");
        Pos::new(self.rows - 1, self.cols - 1)
    }

    /// The cell that `offset` leads to, unless it is off the board.
    #[inline]
    pub fn step(self, from: Pos, (down, right): Offset) -> Option<Pos> {
        // Below 0 wraps past any size, so one test covers both edges.
        let to = Pos::new(from.row.wrapping_add_signed(down), from.col.wrapping_add_signed(right));
        self.contains(to).then_some(to)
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
    /// Panics if the offset is `(0, 0)`.
    ///
    /// ```
    /// # use gridkit::{Dir, Pos, Size};
    /// let ray = Size::new(3, 3).ray(Pos::new(0, 1), Dir::Down.offset());
    /// assert!(ray.eq([Pos::new(1, 1), Pos::new(2, 1)]));
    /// ```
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
    pub fn positions(self) -> impl Iterator<Item = Pos> {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Pos { row, col }))
    }
}
