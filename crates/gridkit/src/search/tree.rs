//! The shortest-path tree, from which a path is read back.

use std::convert::TryFrom;

/// The parent of a source.
pub const NO_PARENT: u32 = u32::MAX;

/// A *visit* is the moment at which a search takes a state from its queue. Visits count from 0.
pub struct Tree<T> {
    /// The states, in the order of their visits.
    visited: Vec<T>,
    /// For each visit, the index of the visit that led to it.
    pub parents: Vec<u32>,
}

impl<T: Copy> Tree<T> {
    pub fn new() -> Self {
        Self { visited: Vec::new(), parents: Vec::new() }
    }

    /// Adds a visit, and returns its index.
    pub fn visit(&mut self, state: T) -> u32 {
        self.visited.push(state);
        u32::try_from(self.visited.len()).expect("the search visits too many states") - 1
    }

    /// The states on the way from a source to the state of `visit`.
    pub fn path(&self, mut visit: u32) -> Vec<T> {
        let mut path = Vec::new();
        while visit != NO_PARENT {
            path.push(self.visited[visit as usize]);
            visit = self.parents[visit as usize];
        }
        path.reverse();
        path
    }
}
