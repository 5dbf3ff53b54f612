//! The iterators over positions that a [`Grid`](crate::Grid) hands out.
//!
//! They are named types because they must not borrow the grid, which a loop over them often
//! changes. A method that returned `impl Iterator` would keep the grid borrowed in edition 2024,
//! and a paste is built in whichever edition the judge uses.

use std::ops::Range;
use std::slice;

use crate::{Offset, Pos, Size};

/// The positions of a rectangle in reading order, from [`Grid::positions`](crate::Grid::positions),
/// [`Size::positions`], [`Size::row`] or [`Size::column`].
#[derive(Clone, Debug)]
#[must_use = "an iterator does nothing until it is consumed"]
pub struct Positions {
    /// The columns of the rectangle.
    cols: Range<usize>,
    /// The next position to give.
    front: Pos,
    /// The position after the last one to give.
    end: Pos,
}

impl Positions {
    #[inline]
    pub(crate) fn of_rectangle(corner: Pos, size: Size) -> Self {
        // Rows without columns have no positions.
        let rows = if size.cols == 0 { 0 } else { size.rows };
        let end = Pos::new(corner.row + rows, corner.col);
        Self { cols: corner.col..corner.col + size.cols, front: corner, end }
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
        if self.front.col == self.cols.end {
            self.front = Pos::new(pos.row + 1, self.cols.start);
        }
        Some(pos)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let in_whole_rows = (self.end.row - self.front.row).saturating_mul(self.cols.len());
        let length = in_whole_rows.saturating_add(self.end.col) - self.front.col;
        (length, Some(length))
    }

    /// `sum`, `count` and `max` go through this method. It has a loop for each row, which the
    /// compiler can vectorise.
    #[inline]
    fn fold<T, F: FnMut(T, Pos) -> T>(self, mut total: T, mut add: F) -> T {
        let mut first_col = self.front.col;
        for row in self.front.row..self.end.row {
            for col in first_col..self.cols.end {
                total = add(total, Pos { row, col });
            }
            first_col = self.cols.start;
        }
        // `next_back` may have left a part of one more row.
        for col in first_col..self.end.col {
            total = add(total, Pos::new(self.end.row, col));
        }
        total
    }
}

impl ExactSizeIterator for Positions {}

impl DoubleEndedIterator for Positions {
    #[inline]
    fn next_back(&mut self) -> Option<Pos> {
        if self.front == self.end {
            return None;
        }
        if self.end.col == self.cols.start {
            self.end = Pos::new(self.end.row - 1, self.cols.end);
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

    #[inline(always)]
    fn next(&mut self) -> Option<Pos> {
        loop {
            let to = self.from + *self.moves.next()?;
            if self.size.contains(to) {
                return Some(to);
            }
        }
    }
}
