//! A board with one value in each cell.

use std::fmt;
use std::ops::{Index, IndexMut};

use crate::{Dir, InputError, Legend, Pos, Scanner, Size};

/// A board in one flat vector, indexed by [`Pos`]. Indexing off the board panics.
///
/// ```
/// # use gridkit::{Grid, Pos, Size};
/// let mut grid = Grid::filled(Size::new(2, 3), '.');
/// grid[Pos::new(1, 2)] = '#';
/// assert_eq!(grid.to_string(), "...\n..#");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    size: Size,
    cells: Vec<T>,
}

impl Grid<u8> {
    /// Reads the rows of a board. Returns its symbols as ASCII bytes, markers included, and where
    /// each marker stands.
    ///
    /// ```
    /// # use gridkit::{Grid, Legend, Pos, Scanner, Size};
    /// let mut input = Scanner::new("12\n3 4\n".as_bytes());
    /// let legend = Legend::new("a digit", b"0123456789");
    /// let (grid, []) = Grid::read(&mut input, Size::new(2, 2), &legend)?;
    /// assert_eq!(grid[Pos::new(1, 0)], b'3');
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    #[inline(always)]
    pub fn read<const MARKERS: usize>(
        input: &mut Scanner,
        size: Size,
        legend: &Legend<MARKERS>,
    ) -> Result<(Self, [Pos; MARKERS]), InputError> {
        let mut cells = Vec::with_capacity(size.area());
        let markers = input.rows(size, legend, |_, row| cells.extend_from_slice(row))?;
        Ok((Self { size, cells }, markers))
    }
}

impl<T> Grid<T> {
    /// A board with `value` in every cell. It is also the way to read a board of numbers:
    ///
    /// ```
    /// # use gridkit::{Grid, Scanner};
    /// let mut input = Scanner::new("2 2\n10 -1\n0 7\n".as_bytes());
    /// let size = input.size(1..=100)?;
    /// let mut heights = Grid::filled(size, 0);
    /// for pos in size.positions() {
    ///     heights[pos] = input.number("a height", -1..=99)?;
    /// }
    /// assert_eq!(format!("{heights:#}"), "10 -1\n0 7");
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    pub fn filled(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        Self { size, cells: vec![value; size.area()] }
    }

    /// A board of `cell(pos)`, called in reading order.
    pub fn from_fn(size: Size, cell: impl FnMut(Pos) -> T) -> Self {
        Self { size, cells: size.positions().map(cell).collect() }
    }

    /// A board of the same size, with each cell converted.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { size: self.size, cells: self.cells.iter().map(convert).collect() }
    }

    /// The board's sides.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.cells.chunks(self.size.cols.max(1))
    }

    /// The cells that share a side with `pos`, clockwise from above. The iterator borrows nothing,
    /// so the board may change meanwhile.
    ///
    /// ```
    /// # use gridkit::{Grid, Pos, Size};
    /// let mut grid = Grid::filled(Size::new(2, 3), 0);
    /// for pos in grid.neighbours(Pos::new(0, 1)) {
    ///     grid[pos] = 1;
    /// }
    /// assert_eq!(grid.to_string(), "101\n010");
    /// ```
    pub fn neighbours(&self, pos: Pos) -> impl Iterator<Item = Pos> + 'static {
        Dir::ALL.map(|dir| dir.step(pos, self.size)).into_iter().flatten()
    }

    fn offset(&self, pos: Pos) -> usize {
        assert!(self.size.contains(pos), "{pos:?} is off a board of {:?}", self.size);
        pos.row * self.size.cols + pos.col
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    fn index(&self, pos: Pos) -> &T {
        &self.cells[self.offset(pos)]
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        let offset = self.offset(pos);
        &mut self.cells[offset]
    }
}

/// A line for each row, with no final line end. `{:#}` puts a space between cells.
/// Bytes print as numbers, so convert symbols to `char` first.
///
/// ```
/// # use gridkit::{Grid, Size};
/// let grid = Grid::from_fn(Size::new(2, 2), |pos| b"ab"[pos.col]);
/// assert_eq!(format!("{grid:#}"), "97 98\n97 98");
/// assert_eq!(grid.map(|&symbol| symbol as char).to_string(), "ab\nab");
/// ```
impl<T: fmt::Display> fmt::Display for Grid<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (pos, cell) in self.size.positions().zip(&self.cells) {
            if pos.col == 0 && pos.row > 0 {
                out.write_str("\n")?;
            } else if pos.col > 0 && out.alternate() {
                out.write_str(" ")?;
            }
            cell.fmt(out)?;
        }
        Ok(())
    }
}
