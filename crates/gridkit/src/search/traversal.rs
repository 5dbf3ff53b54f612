//! What breadth-first search and Dijkstra's algorithm share: all but the order of their queues.

use super::Space;

/// A search that has yet to run, from [`bfs`](crate::bfs) or [`dijkstra`](crate::dijkstra).
/// Each method runs it, and takes only the time and memory that its own answer needs.
#[must_use = "a search does nothing until one of its methods is called"]
pub struct Search<Q, F> {
    pub(super) queue: Q,
    pub(super) successors: F,
}

pub trait Queue {
    type Space: Space;

    /// The nearest state that is not yet visited, and its distance.
    fn pop(&mut self) -> Option<(State<Self>, u64)>;

    fn reached(&mut self) -> &mut Reached<Self::Space>;
}

type State<Q> = <<Q as Queue>::Space as Space>::State;

impl<Q: Queue, F: FnMut(State<Q>, u64, &mut Q)> Search<Q, F> {
    /// Each state in reach and its distance, nearest first.
    #[inline(always)]
    pub fn states(mut self) -> impl Iterator<Item = (State<Q>, u64)> {
        std::iter::from_fn(move || {
            let (state, distance) = self.queue.pop()?;
            (self.successors)(state, distance, &mut self.queue);
            Some((state, distance))
        })
    }

    /// The distance to the nearest goal, if one is in reach. The search stops there.
    #[inline(always)]
    pub fn distance_to(mut self, mut is_goal: impl FnMut(State<Q>) -> bool) -> Option<u64> {
        loop {
            let (state, distance) = self.queue.pop()?;
            if is_goal(state) {
                return Some(distance);
            }
            (self.successors)(state, distance, &mut self.queue);
        }
    }

    /// A shortest path from a source to the nearest goal, with both. Each state comes with its
    /// distance. The search stops at that goal.
    pub fn path_to(
        mut self,
        mut is_goal: impl FnMut(State<Q>) -> bool,
    ) -> Option<Vec<(State<Q>, u64)>> {
        let space = self.queue.reached().space;
        self.queue.reached().parents = vec![0; space.count()];
        let mut visited = Vec::new();
        let goal = loop {
            let (state, distance) = self.queue.pop()?;
            if is_goal(state) {
                break (state, distance);
            }
            visited.push((state, distance));
            self.queue.reached().parent = visited.len();
            (self.successors)(state, distance, &mut self.queue);
        };
        let parents = &self.queue.reached().parents;
        let back = |&(state, _): &_| Some(visited[parents[space.index(state)?].checked_sub(1)?]);
        let mut path: Vec<_> = std::iter::successors(Some(goal), back).collect();
        path.reverse();
        Some(path)
    }

    /// The distance to every state.
    #[inline(always)]
    pub fn distances(mut self) -> Distances<Q::Space> {
        let mut distances = vec![0; self.queue.reached().space.count()];
        while let Some((state, distance)) = self.queue.pop() {
            distances[self.queue.reached().index(state)] = distance;
            (self.successors)(state, distance, &mut self.queue);
        }
        let Reached { space, bits, .. } = self.queue.reached();
        Distances { space: *space, reached: std::mem::take(bits), distances }
    }
}

/// What [`Search::distances`] found.
#[derive(Clone, Debug)]
pub struct Distances<S> {
    space: S,
    reached: Vec<u64>,
    distances: Vec<u64>,
}

impl<S: Space> Distances<S> {
    /// The least distance from any source, if `state` is in reach. Panics outside the space.
    pub fn get(&self, state: S::State) -> Option<u64> {
        let index = self.space.index(state).expect(OUTSIDE);
        ((self.reached[index / 64] >> (index % 64)) & 1 == 1).then(|| self.distances[index])
    }
}

const OUTSIDE: &str = "a state is outside the space of the search";

/// The states that have been queued.
pub struct Reached<S> {
    space: S,
    bits: Vec<u64>,
    /// For each state, the visit that queued it last. Visits count from 1, and a source has 0.
    /// It is empty unless a path is wanted.
    parents: Vec<usize>,
    parent: usize,
}

impl<S: Space> Reached<S> {
    pub fn new(space: S) -> Self {
        Self { space, bits: vec![0; space.count() / 64 + 1], parents: Vec::new(), parent: 0 }
    }

    #[inline(always)]
    pub fn index(&self, state: S::State) -> usize {
        self.space.index(state).expect(OUTSIDE)
    }

    #[inline(always)]
    pub fn contains(&self, index: usize) -> bool {
        (self.bits[index / 64] >> (index % 64)) & 1 == 1
    }

    #[inline(always)]
    pub fn insert(&mut self, index: usize) {
        self.bits[index / 64] |= 1 << (index % 64);
        if let Some(parent) = self.parents.get_mut(index) {
            *parent = self.parent;
        }
    }
}
