//! The ways to run a search. Breadth-first search and Dijkstra's algorithm share them, as the two
//! differ only in the order in which their queues give out the states.

use super::distances::Distances;
use super::space::Space;

/// A search that has yet to run, from [`bfs`](crate::bfs) or [`dijkstra`](crate::dijkstra).
/// Each method runs the search, and takes only the time and memory that its own answer needs.
#[must_use = "a search does nothing until one of its methods is called"]
pub struct Search<Next, F> {
    pub(super) next: Next,
    pub(super) successors: F,
}

/// The queue of the states that a search has yet to visit: [`Steps`](crate::Steps) or
/// [`WeightedSteps`](crate::WeightedSteps). This trait is not for you to implement.
pub trait Frontier: Sized {
    /// The space of the search.
    type Space: Space;

    /// The nearest state that is not yet visited, and its distance.
    #[doc(hidden)]
    fn pop(&mut self) -> Option<(State<Self>, u64)>;

    /// Does the work of [`Search::path_to`].
    #[doc(hidden)]
    fn path_to(
        self,
        successors: impl FnMut(State<Self>, u64, &mut Self),
        is_goal: impl FnMut(State<Self>) -> bool,
    ) -> Option<Vec<(State<Self>, u64)>>;

    /// Does the work of [`Search::distances`].
    #[doc(hidden)]
    fn distances(
        self,
        successors: impl FnMut(State<Self>, u64, &mut Self),
    ) -> Distances<Self::Space>;
}

type State<Next> = <<Next as Frontier>::Space as Space>::State;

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

    /// A shortest path from a source to the nearest goal, including both ends. Each state comes
    /// with its distance. The search stops at that goal.
    ///
    /// # Cost
    ///
    /// The search keeps each visited state, and 4 bytes more for each.
    pub fn path_to(self, is_goal: impl FnMut(S::State) -> bool) -> Option<Vec<(S::State, u64)>> {
        self.next.path_to(self.successors, is_goal)
    }

    /// The distance to every state, as `distances[state]`.
    ///
    /// # Cost
    ///
    /// While few states are reached, this takes up to 64 bytes for each of them. Once many are, it
    /// takes 8 bytes for each state of the space, and briefly 16 if the space has over 8 million.
    /// On a board, [`Grid::distances`](crate::Grid::distances) takes 4
    /// bytes for each cell.
    #[inline(always)]
    pub fn distances(self) -> Distances<S> {
        self.next.distances(self.successors)
    }
}
