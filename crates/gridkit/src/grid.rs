//! A board with one value in each cell.

mod display;
mod index;

use std::ops::Range;
use std::slice;

use crate::{Neighbours, Pos, Positions, Size, SIDES};

/// A rectangle with a value in each cell, stored in one flat vector.
///
/// Index it by a [`Pos`], or by a row and then a column. An index off the board panics at your line.
/// A `for` loop over a grid gives its cells in *reading order*: row after row, each from the left.
///
/// ```
/// # use gridkit::{Grid, Pos, Size};
/// let mut grid = Grid::filled(Size::new(2, 3), '.');
/// grid[Pos::new(1, 2)] = '#';
/// assert_eq!(grid[1][2], '#');
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid<T> {
    pub(crate) size: Size,
    pub(crate) cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A board with `value` in every cell.
    pub fn filled(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        Self { size, cells: vec![value; size.area()] }
    }

    /// A board with `cell(pos)` at each position. The calls are made in reading order.
    pub fn from_fn(size: Size, mut cell: impl FnMut(Pos) -> T) -> Self {
        let mut cells = Vec::with_capacity(size.area());
        for row in 0..size.rows {
            cells.extend((0..size.cols).map(|col| cell(Pos { row, col })));
        }
        Self { size, cells }
    }

    /// A board of `rows`, such as lines of text. A short row is filled up with `padding`.
    pub fn from_rows(rows: &[impl AsRef<[T]>], padding: T) -> Self
    where
        T: Clone,
    {
        let cols = rows.iter().map(|row| row.as_ref().len()).max().unwrap_or(0);
        let cell = |pos: Pos| rows[pos.row].as_ref().get(pos.col).unwrap_or(&padding).clone();
        Self::from_fn(Size::new(rows.len(), cols), cell)
    }

    /// A copy with a border of `value`, `width` cells wide, on all four sides.
    ///
    /// ```
    /// # use gridkit::Grid;
    /// let grid = Grid::from_rows(&[[1, 2]], 0);
    /// assert_eq!(grid.padded(1, 0).to_string(), "0000\n0120\n0000");
    /// ```
    #[must_use]
    pub fn padded(&self, width: usize, value: T) -> Self
    where
        T: Clone,
    {
        let size = Size::new(self.size.rows + 2 * width, self.size.cols + 2 * width);
        let mut padded = Self::filled(size, value);
        for (row, cells) in self.rows().enumerate() {
            let start = (row + width) * size.cols + width;
            padded.cells[start..][..cells.len()].clone_from_slice(cells);
        }
        padded
    }

    /// A copy whose rows are this board's columns.
    ///
    /// ```
    /// # use gridkit::Grid;
    /// assert_eq!(Grid::from_rows(&["ab", "cd"], b' ').transposed().text(), "ac\nbd");
    /// ```
    #[must_use]
    pub fn transposed(&self) -> Self
    where
        T: Clone,
    {
        let size = Size::new(self.size.cols, self.size.rows);
        Self::from_fn(size, |pos| self[Pos::new(pos.col, pos.row)].clone())
    }

    /// A copy that is turned clockwise by that many quarters. To turn it to the left, use 3.
    ///
    /// ```
    /// # use gridkit::Grid;
    /// let grid = Grid::from_rows(&["ab", "cd"], b' ');
    /// assert_eq!(grid.rotated(1).text(), "ca\ndb");
    /// assert_eq!(grid.rotated(3).text(), "bd\nac");
    /// ```
    #[doc(alias("rotate_left", "rotated_left", "rotate_right", "rotated_right"))]
    #[doc(alias("anticlockwise", "counterclockwise"))]
    #[must_use]
    pub fn rotated(&self, quarters: usize) -> Self
    where
        T: Clone,
    {
        let Size { rows, cols } = self.size;
        let at = |row: usize, col: usize| self.cells[row * cols + col].clone();
        match quarters % 4 {
            0 => self.clone(),
            1 => Self::from_fn(Size::new(cols, rows), |to| at(rows - 1 - to.col, to.row)),
            2 => Self { size: self.size, cells: self.cells.iter().rev().cloned().collect() },
            _ => Self::from_fn(Size::new(cols, rows), |to| at(to.col, cols - 1 - to.row)),
        }
    }

    /// A copy with left and right swapped. To swap top and bottom, add `.rotated(2)`.
    ///
    /// ```
    /// # use gridkit::Grid;
    /// assert_eq!(Grid::from_rows(&["ab", "cd"], b' ').mirrored().text(), "ba\ndc");
    /// ```
    #[must_use]
    pub fn mirrored(&self) -> Self
    where
        T: Clone,
    {
        let mut mirrored = self.clone();
        for row in mirrored.cells.chunks_mut(self.size.cols.max(1)) {
            row.reverse();
        }
        mirrored
    }

    /// A board of the same size, with each cell converted.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { size: self.size, cells: self.cells.iter().map(convert).collect() }
    }

    /// The board's height and width.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Every position, in reading order. The board may be changed while they are in use.
    pub fn positions(&self) -> Positions {
        self.size.positions()
    }

    /// The cell in `row` and `col`.
    ///
    /// # Panics
    ///
    /// On an index off the board.
    #[track_caller]
    pub fn at(&self, row: usize, col: usize) -> &T {
        &self[Pos { row, col }]
    }

    /// The cell in `row` and `col`, to change.
    ///
    /// # Panics
    ///
    /// On an index off the board.
    #[track_caller]
    pub fn at_mut(&mut self, row: usize, col: usize) -> &mut T {
        &mut self[Pos { row, col }]
    }

    /// The cell at `pos`, unless that is off the board.
    pub fn get(&self, pos: Pos) -> Option<&T> {
        self.size.contains(pos).then(|| &self[pos])
    }

    /// The cell at `pos` to change, unless that is off the board.
    pub fn get_mut(&mut self, pos: Pos) -> Option<&mut T> {
        self.size.contains(pos).then(move || &mut self[pos])
    }

    /// Puts `value` in every cell.
    pub fn fill(&mut self, value: T)
    where
        T: Clone,
    {
        self.cells.fill(value);
    }

    /// The cells, in reading order.
    pub fn iter(&self) -> slice::Iter<'_, T> {
        self.cells.iter()
    }

    /// The cells to change, in reading order.
    pub fn iter_mut(&mut self) -> slice::IterMut<'_, T> {
        self.cells.iter_mut()
    }

    /// Each cell with its position, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Pos, &T)> {
        let rows = self.rows().enumerate();
        rows.flat_map(|(row, cells)| (0..).map(move |col| Pos { row, col }).zip(cells))
    }

    /// The position of the first cell that holds `value`, in reading order.
    pub fn find(&self, value: T) -> Option<Pos>
    where
        T: PartialEq,
    {
        self.find_all(value).next()
    }

    /// The positions of all cells that hold `value`, in reading order.
    pub fn find_all(&self, value: T) -> impl Iterator<Item = Pos> + '_
    where
        T: PartialEq,
    {
        let cols = self.size.cols.max(1);
        let found = self.cells.iter().enumerate().filter(move |&(_, cell)| *cell == value);
        found.map(move |(index, _)| Pos::new(index / cols, index % cols))
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[T]> + ExactSizeIterator + Clone {
        (0..self.size.rows).map(move |row| &self.cells[row * self.size.cols..][..self.size.cols])
    }

    /// The cells of a row, from the left. For their positions, see [`Size::row`].
    ///
    /// # Panics
    ///
    /// On an index off the board.
    #[inline(always)]
    #[track_caller]
    pub fn row(&self, row: usize) -> &[T] {
        &self.cells[self.span(row)]
    }

    /// The cells of a row, to change.
    ///
    /// # Panics
    ///
    /// On an index off the board.
    #[inline(always)]
    #[track_caller]
    pub fn row_mut(&mut self, row: usize) -> &mut [T] {
        let span = self.span(row);
        &mut self.cells[span]
    }

    /// The cells of a column, from the top. For their positions, see [`Size::column`].
    ///
    /// # Panics
    ///
    /// On an index off the board.
    #[track_caller]
    pub fn column(
        &self,
        col: usize,
    ) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator + Clone {
        self.size.assert_has_column(col);
        self.rows().map(move |cells| &cells[col])
    }

    /// Exchanges two cells.
    ///
    /// # Panics
    ///
    /// On an index off the board.
    #[track_caller]
    pub fn swap(&mut self, a: Pos, b: Pos) {
        let first = self.index_of(a);
        let second = self.index_of(b);
        self.cells.swap(first, second);
    }

    /// The cells on the board that share a side with `pos`, clockwise from above. The board may be
    /// changed while they are in use. For other moves, see [`Size::steps`].
    ///
    /// ```
    /// # use gridkit::{Grid, Pos, Size};
    /// let mut grid = Grid::filled(Size::new(2, 3), 0);
    /// for pos in grid.neighbours(Pos::new(0, 1)) {
    ///     grid[pos] = 1;
    /// }
    /// assert_eq!(grid.to_string(), "101\n010");
    /// ```
    #[inline]
    pub fn neighbours(&self, pos: Pos) -> Neighbours {
        Neighbours { size: self.size, from: pos, moves: SIDES.iter() }
    }

    /// Where a row lies in `cells`.
    #[inline(always)]
    #[track_caller]
    fn span(&self, row: usize) -> Range<usize> {
        self.size.assert_has_row(row);
        row * self.size.cols..(row + 1) * self.size.cols
    }

    /// Where a cell lies in `cells`.
    #[inline(always)]
    #[track_caller]
    fn index_of(&self, pos: Pos) -> usize {
        self.size.assert_contains(pos);
        pos.row * self.size.cols + pos.col
    }
}
