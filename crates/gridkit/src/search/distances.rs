//! The distances that a search has found.

use std::ops::Index;

use super::space::index_in;
use super::table::Table;
use super::Space;

/// What [`Search::distances`](super::Search::distances) found. `distances[state]` is the least
/// distance from any source, or `u64::MAX` if the state is not in reach.
///
/// # Panics
///
/// Indexing and [`get`](Self::get) panic on a state that is outside the space.
#[derive(Clone, Debug)]
pub struct Distances<S> {
    pub(super) space: S,
    pub(super) table: Table,
    /// A 1 for each state whose distance really is `u64::MAX`.
    pub(super) farthest: Table,
}

impl<S: Space> Distances<S> {
    /// The least distance from any source, if `state` is in reach.
    #[inline]
    #[track_caller]
    pub fn get(&self, state: S::State) -> Option<u64> {
        let index = index_in(self.space, state);
        let distance = *self.table.get(index);
        (distance < u64::MAX || *self.farthest.get(index) == 1).then_some(distance)
    }
}

impl<S: Space> Index<S::State> for Distances<S> {
    type Output = u64;

    #[inline(always)]
    fn index(&self, state: S::State) -> &u64 {
        self.table.get(index_in(self.space, state))
    }
}
