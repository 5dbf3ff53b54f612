//! The distances that a search has found.

use std::ops::Index;

use super::space::{index_in, Space};
use super::table::Table;

/// The distance of a state that a search has not reached.
pub const UNREACHED: u64 = u64::MAX;

/// The distances that [`Search::distances`](super::Search::distances) found.
///
/// `distances[state]` is the least distance from any source, or `u64::MAX` if the state is not in
/// reach. So take the terms of a sum from [`get`](Self::get) or [`iter`](Self::iter). Indexing
/// panics on a state that is outside the space.
#[derive(Clone, Debug)]
pub struct Distances<S> {
    pub(super) space: S,
    pub(super) table: Table,
}

impl<S: Space> Distances<S> {
    /// The least distance from any source, if `state` is in the space and in reach.
    #[inline]
    pub fn get(&self, state: S::State) -> Option<u64> {
        let index = self.space.clone().index(state)?;
        Some(*self.table.get(index)).filter(|&distance| distance != UNREACHED)
    }

    /// Each state that is in reach, with its distance, in the order in which the states sort. The
    /// time grows with the number of those states, however large the space is.
    ///
    /// ```
    /// # use gridkit::bfs;
    /// let search = bfs(1 << 50, [8], |number, _, next| next.push(number / 4));
    /// assert!(search.distances().iter().eq([(0, 2), (2, 1), (8, 0)]));
    /// ```
    pub fn iter(&self) -> impl Iterator<Item = (S::State, u64)> + '_ {
        self.table
            .iter()
            .map(move |(index, distance)| (self.space.clone().state_at(index), distance))
    }
}

impl<S: Space> Index<S::State> for Distances<S> {
    type Output = u64;

    #[inline(always)]
    fn index(&self, state: S::State) -> &u64 {
        self.table.get(index_in(&self.space, state))
    }
}
