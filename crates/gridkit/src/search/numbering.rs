//! A board as one long row of cells, in which every move adds a fixed amount to an index.

use crate::{Offset, Pos, Size};

/// An index for each cell of a board. The rows follow one another, and a gap of unused indices
/// follows each. The gap is as wide as the longest sideways move, so a move over the left or right
/// edge lands in a gap, and never on a cell of another row. With a gap of one:
///
/// ```text
/// a b c
/// d e f    becomes    a b c _ d e f _
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Numbering {
    pub size: Size,
    /// The length of a row together with its gap.
    pub stride: usize,
}

impl Numbering {
    #[inline]
    pub fn new(size: Size, moves: &[Offset]) -> Self {
        // A move of more columns than the board has is never made, so it needs no wider gap.
        let widest = moves.iter().fold(0, |most, (_, right)| right.unsigned_abs().max(most));
        Self { size, stride: size.cols + widest.min(size.cols) }
    }

    /// What a move adds to an index. A move that always leaves the board gets 0, which leads to no
    /// new cell either.
    #[inline]
    pub fn shift(self, (down, right): Offset) -> isize {
        if down.unsigned_abs() >= self.size.rows || right.unsigned_abs() >= self.size.cols {
            return 0;
        }
        down * self.stride as isize + right
    }

    /// The index of `pos`. It panics at the caller's line if `pos` is off the board.
    #[inline(always)]
    #[track_caller]
    pub fn locate(self, pos: Pos) -> usize {
        self.size.assert_contains(pos);
        pos.row * self.stride + pos.col
    }

    pub fn pos(self, index: usize) -> Pos {
        Pos::new(index / self.stride, index % self.stride)
    }
}
