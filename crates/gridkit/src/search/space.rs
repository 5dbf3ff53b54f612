//! The sets of states that a search can run over. A space numbers its states, so that a search can
//! keep what it knows about them in a vector.

mod tuples;

use std::convert::{TryFrom, TryInto};
use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use crate::{Dir, Pos, Size};

/// A set of states, each with an index of its own below [`state_count`](Self::state_count).
///
/// | Space | State |
/// |---|---|
/// | a [`Size`] | a [`Pos`] on that board |
/// | a `usize` | a smaller `usize`, such as a floor, a count of broken walls or a set of keys |
/// | `a..b` or `a..=b`, of integers of up to 64 bits | an integer of that type, which may be negative |
/// | [`Dir::ALL`] | a [`Dir`] |
/// | a tuple of two to six spaces | a tuple of their states |
///
/// A space may be huge, such as `1 << 50`: a search pays only for the states that it reaches.
pub trait Space: Clone {
    /// What the search moves between.
    type State: Copy;

    /// The number of states. A range of all 2⁶⁴ integers has one too many, and gives `usize::MAX`.
    #[track_caller]
    fn state_count(self) -> usize;

    /// The index of `state`, unless it is not in the space.
    fn index(self, state: Self::State) -> Option<usize>;

    /// The state that has `index`, which must be the [`index`](Self::index) of some state.
    fn state_at(self, index: usize) -> Self::State;

    /// How a message shows `state`.
    #[doc(hidden)]
    fn state_text(_: Self::State) -> String {
        "_".into()
    }
}

/// The index of `state`. This panics at the caller's line if the state is outside the space.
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

    fn state_count(self) -> usize {
        self
    }

    #[inline(always)]
    fn index(self, state: usize) -> Option<usize> {
        (state < self).then_some(state)
    }

    #[inline(always)]
    fn state_at(self, index: usize) -> usize {
        index
    }

    fn state_text(state: usize) -> String {
        // A subtraction that wrapped below 0 shows as a negative number.
        (state as isize).to_string()
    }
}

impl<T: Copy + Display + TryInto<i128>> Space for Range<T>
where
    Self: Iterator<Item = T>,
{
    type State = T;

    #[inline(always)]
    fn state_count(self) -> usize {
        count_between(wide(self.start), wide(self.end) - 1)
    }

    #[inline(always)]
    fn index(self, state: T) -> Option<usize> {
        index_between(wide(self.start), wide(self.end) - 1, state.try_into().ok()?)
    }

    #[inline(always)]
    fn state_at(mut self, index: usize) -> T {
        self.nth(index).expect("the index is outside its space")
    }

    fn state_text(state: T) -> String {
        state.to_string()
    }
}

impl<T: Copy + Display + TryInto<i128>> Space for RangeInclusive<T>
where
    Self: Iterator<Item = T>,
{
    type State = T;

    #[inline(always)]
    fn state_count(self) -> usize {
        count_between(wide(*self.start()), wide(*self.end()))
    }

    #[inline(always)]
    fn index(self, state: T) -> Option<usize> {
        index_between(wide(*self.start()), wide(*self.end()), state.try_into().ok()?)
    }

    #[inline(always)]
    fn state_at(mut self, index: usize) -> T {
        self.nth(index).expect("the index is outside its space")
    }

    fn state_text(state: T) -> String {
        state.to_string()
    }
}

/// An `i128` holds every integer of up to 64 bits, and the difference of any two.
#[inline(always)]
fn wide(value: impl TryInto<i128>) -> i128 {
    value.try_into().ok().filter(|wide| wide.unsigned_abs() >> 64 == 0).expect("over 64 bits")
}

#[inline(always)]
#[track_caller]
fn count_between(first: i128, last: i128) -> usize {
    if last < first {
        return 0;
    }
    usize::try_from(last - first).expect(TOO_MANY).saturating_add(1)
}

#[inline(always)]
fn index_between(first: i128, last: i128, state: i128) -> Option<usize> {
    (first..=last).contains(&state).then(|| (state - first) as usize)
}

impl Space for Size {
    type State = Pos;

    fn state_count(self) -> usize {
        self.rows.checked_mul(self.cols).expect(TOO_MANY)
    }

    #[inline(always)]
    fn index(self, pos: Pos) -> Option<usize> {
        self.contains(pos).then(|| pos.row * self.cols + pos.col)
    }

    #[inline(always)]
    fn state_at(self, index: usize) -> Pos {
        Pos::new(index / self.cols, index % self.cols)
    }

    fn state_text(pos: Pos) -> String {
        format!("{:?}", pos.signed())
    }
}

impl Space for [Dir; 4] {
    type State = Dir;

    fn state_count(self) -> usize {
        4
    }

    #[inline(always)]
    fn index(self, dir: Dir) -> Option<usize> {
        Some(dir as usize)
    }

    #[inline(always)]
    fn state_at(self, index: usize) -> Dir {
        Dir::ALL[index]
    }

    fn state_text(dir: Dir) -> String {
        format!("{dir:?}")
    }
}
