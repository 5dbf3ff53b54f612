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

    fn parts(&mut self) -> (Self::Space, &mut Reached);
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
        let (space, reached) = self.queue.parts();
        reached.parents = vec![0; space.count()];
        let mut visited = Vec::new();
        let goal = loop {
            let (state, distance) = self.queue.pop()?;
            if is_goal(state) {
                break (state, distance);
            }
            visited.push((state, distance));
            self.queue.parts().1.parent = visited.len();
            (self.successors)(state, distance, &mut self.queue);
        };
        let parents = &self.queue.parts().1.parents;
        let back = |&(state, _): &_| Some(visited[parents[space.index(state)?].checked_sub(1)?]);
        let mut path: Vec<_> = std::iter::successors(Some(goal), back).collect();
        path.reverse();
        Some(path)
    }

    /// The distance to every state.
    #[inline(always)]
    pub fn distances(mut self) -> Distances<Q::Space> {
        let space = self.queue.parts().0;
        let mut distances = vec![0; space.count()];
        while let Some((state, distance)) = self.queue.pop() {
            distances[index_in(space, state)] = distance;
            (self.successors)(state, distance, &mut self.queue);
        }
        Distances { space, reached: std::mem::take(self.queue.parts().1), distances }
    }
}

/// What [`Search::distances`] found.
#[derive(Clone, Debug)]
pub struct Distances<S> {
    space: S,
    reached: Reached,
    distances: Vec<u64>,
}

impl<S: Space> Distances<S> {
    /// The least distance from any source, if `state` is in reach. Panics outside the space.
    pub fn get(&self, state: S::State) -> Option<u64> {
        let index = index_in(self.space, state);
        self.reached.contains(index).then(|| self.distances[index])
    }
}

#[inline(always)]
pub fn index_in<S: Space>(space: S, state: S::State) -> usize {
    space.index(state).expect("a state is outside the space of the search")
}

/// The indices of the states that have been queued.
#[derive(Clone, Debug, Default)]
pub struct Reached {
    bits: Vec<u64>,
    /// For each state, the visit that queued it last. Visits count from 1, and a source has 0.
    /// It is empty unless a path is wanted.
    parents: Vec<usize>,
    parent: usize,
}

impl Reached {
    pub fn new(space: impl Space) -> Self {
        Self { bits: vec![0; space.count() / 64 + 1], ..Self::default() }
    }

    #[inline(always)]
    pub fn contains(&self, index: usize) -> bool {
        (self.bits[index / 64] >> (index % 64)) & 1 == 1
    }

    /// Adds `index` and notes its parent, unless it is there already. Says whether it was new.
    #[inline(always)]
    pub fn insert(&mut self, index: usize) -> bool {
        if self.contains(index) {
            return false;
        }
        self.bits[index / 64] |= 1 << (index % 64);
        self.set_parent(index);
        true
    }

    /// Notes that the current visit has found the best way so far to `index`.
    #[inline(always)]
    pub fn set_parent(&mut self, index: usize) {
        if let Some(parent) = self.parents.get_mut(index) {
            *parent = self.parent;
        }
    }
}
