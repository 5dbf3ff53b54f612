//! The sets of states that a search can run over.

use crate::{Dir, Pos, Size};

/// A set of states, each with an index of its own below [`count`](Self::count).
///
/// | Space | State |
/// |---|---|
/// | a [`Size`] | a [`Pos`] on that board |
/// | a `usize` | a smaller `usize`, such as a floor, a count of broken walls or a set of keys |
/// | [`Dir::ALL`] | a [`Dir`] |
/// | a pair or a triple of spaces | a pair or a triple of their states |
pub trait Space: Copy {
    /// What the search moves between.
    type State: Copy;

    /// The number of states.
    fn count(self) -> usize;

    /// The index of `state`, unless it is not in the space.
    fn index(self, state: Self::State) -> Option<usize>;
}

impl Space for usize {
    type State = usize;

    fn count(self) -> usize {
        self
    }

    #[inline(always)]
    fn index(self, state: usize) -> Option<usize> {
        (state < self).then_some(state)
    }
}

impl Space for Size {
    type State = Pos;

    fn count(self) -> usize {
        (self.rows, self.cols).count()
    }

    #[inline(always)]
    fn index(self, pos: Pos) -> Option<usize> {
        self.contains(pos).then(|| pos.row * self.cols + pos.col)
    }
}

impl Space for [Dir; 4] {
    type State = Dir;

    fn count(self) -> usize {
        4
    }

    #[inline(always)]
    fn index(self, dir: Dir) -> Option<usize> {
        Some(dir as usize)
    }
}

impl<A: Space, B: Space> Space for (A, B) {
    type State = (A::State, B::State);

    #[inline(always)]
    fn count(self) -> usize {
        self.0.count().checked_mul(self.1.count()).expect("the search has too many states")
    }

    #[inline(always)]
    fn index(self, (a, b): Self::State) -> Option<usize> {
        Some(self.0.index(a)? * self.1.count() + self.1.index(b)?)
    }
}

impl<A: Space, B: Space, C: Space> Space for (A, B, C) {
    type State = (A::State, B::State, C::State);

    fn count(self) -> usize {
        ((self.0, self.1), self.2).count()
    }

    #[inline(always)]
    fn index(self, (a, b, c): Self::State) -> Option<usize> {
        ((self.0, self.1), self.2).index(((a, b), c))
    }
}
