//! What breadth-first search and Dijkstra's algorithm share: all but the order of their queues.

use std::convert::TryFrom;

use super::{Distances, Space};

/// A search that has yet to run, from [`bfs`](crate::bfs) or [`dijkstra`](crate::dijkstra).
/// Each method runs it, and takes only the time and memory that its own answer needs.
#[must_use = "a search does nothing until one of its methods is called"]
pub struct Search<Next, F> {
    pub(super) next: Next,
    pub(super) successors: F,
}

/// The states that a search has yet to visit: [`Steps`](crate::Steps) or
/// [`WeightedSteps`](crate::WeightedSteps). It is not for you to implement.
pub trait Frontier {
    /// The space of the search.
    type Space: Space;

    /// The nearest state that is not yet visited, and its distance.
    #[doc(hidden)]
    fn pop(&mut self) -> Option<(<Self::Space as Space>::State, u64)>;

    /// Called after the pop that begins a `visit`. It makes `parents[visit - 1]` the visit that led
    /// to this one. Visits count from 1, and a source has the parent 0.
    #[doc(hidden)]
    fn note_parent(&mut self, visit: u32, parents: &mut Vec<u32>);

    /// The distance of a visited `state` whose path has that many `steps`.
    #[doc(hidden)]
    fn distance(&self, state: <Self::Space as Space>::State, steps: u64) -> u64;

    /// Visits all states.
    #[doc(hidden)]
    fn finish(
        self,
        successors: impl FnMut(<Self::Space as Space>::State, u64, &mut Self),
    ) -> Distances<Self::Space>;
}

impl<S: Space, Next: Frontier<Space = S>, F: FnMut(S::State, u64, &mut Next)> Search<Next, F> {
    /// Each state in reach and its distance, nearest first.
    #[inline(always)]
    pub fn states(mut self) -> impl Iterator<Item = (S::State, u64)> {
        std::iter::from_fn(move || {
            let (state, distance) = self.next.pop()?;
            (self.successors)(state, distance, &mut self.next);
            Some((state, distance))
        })
    }

    /// The distance to the nearest goal, if one is in reach. The search stops there.
    #[inline(always)]
    pub fn distance_to(mut self, mut is_goal: impl FnMut(S::State) -> bool) -> Option<u64> {
        loop {
            let (state, distance) = self.next.pop()?;
            if is_goal(state) {
                return Some(distance);
            }
            (self.successors)(state, distance, &mut self.next);
        }
    }

    /// A shortest path from a source to the nearest goal, with both. Each state comes with its
    /// distance. The search stops at that goal.
    ///
    /// # Cost
    ///
    /// It keeps each visited state, and 4 bytes more for each.
    pub fn path_to(
        mut self,
        mut is_goal: impl FnMut(S::State) -> bool,
    ) -> Option<Vec<(S::State, u64)>> {
        let (mut visited, mut parents) = (Vec::new(), Vec::new());
        loop {
            let (state, distance) = self.next.pop()?;
            visited.push(state);
            let visit = u32::try_from(visited.len()).expect("the search visits too many states");
            self.next.note_parent(visit, &mut parents);
            if is_goal(state) {
                break;
            }
            (self.successors)(state, distance, &mut self.next);
        }
        let back = |&visit: &usize| (parents[visit] as usize).checked_sub(1);
        let visits: Vec<_> = std::iter::successors(Some(visited.len() - 1), back).collect();
        let states = visits.iter().rev().map(|&visit| visited[visit]).zip(0..);
        Some(states.map(|(state, steps)| (state, self.next.distance(state, steps))).collect())
    }

    /// The distance to every state, as `distances[state]`.
    ///
    /// # Cost
    ///
    /// Once a search has reached a sixty-fourth of its space, it takes 8 bytes for each state there.
    #[inline(always)]
    pub fn distances(self) -> Distances<S> {
        self.next.finish(self.successors)
    }
}
