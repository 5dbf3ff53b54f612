//! The iterators over positions that a [`Grid`](crate::Grid) hands out.
//!
//! They are named types because they must not borrow the grid, which a loop over them often
//! changes. A method that returned `impl Iterator` would keep the grid borrowed in edition 2024,
//! and a paste is built in whichever edition the judge uses.

use std::slice;

use crate::{Offset, Pos, Size};

/// Every position of a board in reading order, from [`Size::positions`] or
/// [`Grid::positions`](crate::Grid::positions).
#[derive(Clone, Debug)]
#[must_use = "an iterator does nothing until it is consumed"]
pub struct Positions {
    cols: usize,
    /// The first position that is left.
    front: Pos,
    /// The position after the last one that is left.
    end: Pos,
}

impl Positions {
    #[inline]
    pub(crate) fn new(size: Size) -> Self {
        // Rows without columns have no positions.
        let rows = if size.cols == 0 { 0 } else { size.rows };
        Self { cols: size.cols, front: Pos::new(0, 0), end: Pos::new(rows, 0) }
    }
}

impl Iterator for Positions {
    type Item = Pos;

    #[inline]
    fn next(&mut self) -> Option<Pos> {
        let pos = self.front;
        if pos == self.end {
            return None;
        }
        self.front.col += 1;
        if self.front.col == self.cols {
            self.front = Pos::new(pos.row + 1, 0);
        }
        Some(pos)
    }

    /// `sum`, `count` and `max` go through this method. It has a loop for each row, which the
    /// compiler can vectorise.
    #[inline]
    fn fold<T, F: FnMut(T, Pos) -> T>(self, mut total: T, mut add: F) -> T {
        let mut first_col = self.front.col;
        for row in self.front.row..self.end.row + 1 {
            let end_col = if row == self.end.row { self.end.col } else { self.cols };
            for col in first_col..end_col {
                total = add(total, Pos { row, col });
            }
            first_col = 0;
        }
        total
    }
}

impl DoubleEndedIterator for Positions {
    #[inline]
    fn next_back(&mut self) -> Option<Pos> {
        if self.front == self.end {
            return None;
        }
        if self.end.col == 0 {
            self.end = Pos::new(self.end.row - 1, self.cols);
        }
        self.end.col -= 1;
        Some(self.end)
    }
}

/// The positions on a board that share a side with a cell, from
/// [`Grid::neighbours`](crate::Grid::neighbours).
#[derive(Clone, Debug)]
#[must_use = "an iterator does nothing until it is consumed"]
pub struct Neighbours {
    pub(crate) size: Size,
    pub(crate) from: Pos,
    /// The moves that have not been tried yet.
    pub(crate) moves: slice::Iter<'static, Offset>,
}

impl Iterator for Neighbours {
    type Item = Pos;

    #[inline]
    fn next(&mut self) -> Option<Pos> {
        let Self { size, from, .. } = *self;
        self.moves.find_map(|&offset| size.step(from, offset))
    }

    /// A search's `extend` goes through this method, in which the compiler unrolls the four moves.
    #[inline]
    fn fold<T, F: FnMut(T, Pos) -> T>(self, total: T, add: F) -> T {
        self.size.steps(self.from, self.moves.as_slice()).fold(total, add)
    }
}
