//! The sets of states that a search can run over.

use std::convert::{TryFrom, TryInto};
use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use crate::{Dir, Pos, Size};

/// A set of states, each with an index of its own below [`count`](Self::count).
///
/// | Space | State |
/// |---|---|
/// | a [`Size`] | a [`Pos`] on that board |
/// | a `usize` | a smaller `usize`, such as a floor, a count of broken walls or a set of keys |
/// | `a..b` or `a..=b`, of integers of up to 64 bits | an integer of that type, which may be negative |
/// | [`Dir::ALL`] | a [`Dir`] |
/// | a pair or a triple of spaces | a pair or a triple of their states |
///
/// A space may be huge, such as `1 << 50`: a search pays only for the states that it reaches.
pub trait Space: Clone {
    /// What the search moves between.
    type State: Copy;

    /// The number of states. A range that has one more than `usize::MAX` gives that.
    #[track_caller]
    fn count(self) -> usize;

    /// The index of `state`, unless it is not in the space.
    fn index(self, state: Self::State) -> Option<usize>;

    /// How a message shows `state`.
    #[doc(hidden)]
    fn state_text(_: Self::State) -> String {
        "_".into()
    }
}

/// The index of `state`. It panics at the caller's line if there is none.
#[inline(always)]
#[track_caller]
pub fn index_in<S: Space>(space: &S, state: S::State) -> usize {
    match space.clone().index(state) {
        Some(index) => index,
        None => outside::<S>(state),
    }
}

#[cold]
#[inline(never)]
#[track_caller]
fn outside<S: Space>(state: S::State) -> ! {
    panic!("the state {} is outside its space", S::state_text(state))
}

const TOO_MANY: &str = "the space has too many states";

impl Space for usize {
    type State = usize;

    fn count(self) -> usize {
        self
    }

    #[inline(always)]
    fn index(self, state: usize) -> Option<usize> {
        (state < self).then_some(state)
    }

    fn state_text(state: usize) -> String {
        (state as isize).to_string()
    }
}

impl<T: Copy + Display + TryInto<i128>> Space for Range<T> {
    type State = T;

    #[inline(always)]
    fn count(self) -> usize {
        count_between(wide(self.start), wide(self.end) - 1)
    }

    #[inline(always)]
    fn index(self, state: T) -> Option<usize> {
        index_between(wide(self.start), wide(self.end) - 1, wide(state))
    }

    fn state_text(state: T) -> String {
        state.to_string()
    }
}

impl<T: Copy + Display + TryInto<i128>> Space for RangeInclusive<T> {
    type State = T;

    #[inline(always)]
    fn count(self) -> usize {
        count_between(wide(*self.start()), wide(*self.end()))
    }

    #[inline(always)]
    fn index(self, state: T) -> Option<usize> {
        index_between(wide(*self.start()), wide(*self.end()), wide(state))
    }

    fn state_text(state: T) -> String {
        state.to_string()
    }
}

/// An `i128` holds every integer of up to 64 bits, and the difference of any two.
#[inline(always)]
fn wide(value: impl TryInto<i128>) -> i128 {
    value.try_into().ok().filter(|it| it.unsigned_abs() >> 64 == 0).expect("over 64 bits")
}

#[inline(always)]
#[track_caller]
fn count_between(first: i128, last: i128) -> usize {
    match first <= last {
        true => usize::try_from(last - first).expect(TOO_MANY).saturating_add(1),
        false => 0,
    }
}

#[inline(always)]
fn index_between(first: i128, last: i128, state: i128) -> Option<usize> {
    (first..=last).contains(&state).then_some((state - first) as usize)
}

impl Space for Size {
    type State = Pos;

    fn count(self) -> usize {
        self.rows.checked_mul(self.cols).expect(TOO_MANY)
    }

    #[inline(always)]
    fn index(self, pos: Pos) -> Option<usize> {
        self.contains(pos).then(|| pos.row * self.cols + pos.col)
    }

    fn state_text(pos: Pos) -> String {
        format!("{:?}", pos.signed())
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

    fn state_text(dir: Dir) -> String {
        format!("{dir:?}")
    }
}

impl<A: Space, B: Space> Space for (A, B) {
    type State = (A::State, B::State);

    #[inline(always)]
    fn count(self) -> usize {
        self.0.count().checked_mul(self.1.count()).expect(TOO_MANY)
    }

    #[inline(always)]
    fn index(self, (a, b): Self::State) -> Option<usize> {
        Some(self.0.index(a)? * self.1.clone().count() + self.1.index(b)?)
    }

    fn state_text((a, b): Self::State) -> String {
        format!("({}, {})", A::state_text(a), B::state_text(b))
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

    fn state_text((a, b, c): Self::State) -> String {
        format!("({}, {}, {})", A::state_text(a), B::state_text(b), C::state_text(c))
    }
}
