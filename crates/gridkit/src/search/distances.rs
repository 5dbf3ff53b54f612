//! The distances that a search has found.

use std::ops::Index;

use super::space::{index_in, Space};
use super::table::Table;

/// The distance of a state that a search has not reached.
pub const UNREACHED: u64 = u64::MAX;

/// The distances that [`Search::distances`](super::Search::distances) found.
///
/// `distances[state]` is the least distance from any source, or `u64::MAX` if the state is not in
/// reach.
///
/// # Panics
///
/// Indexing and [`get`](Self::get) panic on a state that is outside the space.
#[derive(Clone, Debug)]
pub struct Distances<S> {
    pub(super) space: S,
    pub(super) table: Table,
}

impl<S: Space> Distances<S> {
    /// The least distance from any source, if `state` is in reach.
    #[inline]
    #[track_caller]
    pub fn get(&self, state: S::State) -> Option<u64> {
        Some(self[state]).filter(|&distance| distance != UNREACHED)
    }
}

impl<S: Space> Index<S::State> for Distances<S> {
    type Output = u64;

    #[inline(always)]
    fn index(&self, state: S::State) -> &u64 {
        self.table.get(index_in(&self.space, state))
    }
}
