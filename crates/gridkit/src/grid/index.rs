//! The operators that index and iterate over a board.

use std::ops::{Index, IndexMut};
use std::{slice, vec};

use super::Grid;
use crate::{Pos, Size};

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, pos: Pos) -> &T {
        &self.cells[self.index_of(pos)]
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    #[inline(always)]
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        let index = self.index_of(pos);
        &mut self.cells[index]
    }
}

/// `grid[row][col]` is `grid[Pos::new(row, col)]`.
impl<T> Index<usize> for Grid<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, row: usize) -> &[T] {
        self.row(row)
    }
}

impl<T> IndexMut<usize> for Grid<T> {
    #[inline(always)]
    fn index_mut(&mut self, row: usize) -> &mut [T] {
        self.row_mut(row)
    }
}

/// `table[pos]` is `table[pos.row][pos.col]`, so nested vectors take both forms.
impl<T> Index<Pos> for Vec<Vec<T>> {
    type Output = T;

    #[inline]
    fn index(&self, pos: Pos) -> &T {
        size_at(self, pos).assert_contains(pos);
        &self[pos.row][pos.col]
    }
}

impl<T> IndexMut<Pos> for Vec<Vec<T>> {
    #[inline]
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        size_at(self, pos).assert_contains(pos);
        &mut self[pos.row][pos.col]
    }
}

/// The size to check `pos` against. The rows may differ in length, so the width is that of the row
/// of `pos`. If there is no such row, the message shows the width of the first.
#[inline(always)]
fn size_at<T>(table: &[Vec<T>], pos: Pos) -> Size {
    Size::new(table.len(), table.get(pos.row).or(table.first()).map_or(0, Vec::len))
}

impl<T> IntoIterator for Grid<T> {
    type Item = T;
    type IntoIter = vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.cells.into_iter()
    }
}

impl<'a, T> IntoIterator for &'a Grid<T> {
    type Item = &'a T;
    type IntoIter = slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, T> IntoIterator for &'a mut Grid<T> {
    type Item = &'a mut T;
    type IntoIter = slice::IterMut<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}
