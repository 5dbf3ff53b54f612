//! A board as one long row of cells, in which every move adds a fixed amount to an index.

use crate::{Offset, Pos, Size};

/// The rows follow one another, and a gap of unused cells follows each. The gap is as wide as the
/// longest sideways move, so a move over the left or right edge lands in a gap, and never on a cell
/// of another row. With a gap of one:
///
/// ```text
/// a b c
/// d e f    becomes    a b c _ d e f _
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub size: Size,
    /// The length of a row together with its gap.
    pub stride: usize,
}

impl Layout {
    #[inline]
    pub fn new(size: Size, moves: &[Offset]) -> Self {
        let mut gap = 0;
        for &(down, right) in moves {
            if fits(size, (down, right)) {
                gap = right.unsigned_abs().max(gap);
            }
        }
        Self { size, stride: size.cols + gap }
    }

    /// What a move adds to an index. It is `None` for a move that always leaves the board.
    #[inline]
    pub fn shift(self, (down, right): Offset) -> Option<isize> {
        fits(self.size, (down, right)).then(|| down * self.stride as isize + right)
    }

    /// The index of `pos`. It panics at the caller's line if `pos` is off the board.
    #[inline(always)]
    #[track_caller]
    pub fn index(self, pos: Pos) -> usize {
        self.size.assert_contains(pos);
        pos.row * self.stride + pos.col
    }

    pub fn pos(self, index: usize) -> Pos {
        Pos::new(index / self.stride, index % self.stride)
    }
}

/// Whether the move can lead from one cell of the board to another.
#[inline]
fn fits(size: Size, (down, right): Offset) -> bool {
    down.unsigned_abs() < size.rows && right.unsigned_abs() < size.cols
}
