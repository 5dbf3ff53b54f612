//! Breadth-first search.

use std::borrow::Borrow;

use super::distances::Distances;
use super::space::{index_in, Space};
use super::table::Table;
use super::traversal::{Frontier, Search};
use super::tree::{Tree, NO_PARENT};

/// Breadth-first search over the states of `space`, from all `sources` at once.
///
/// `successors(state, distance, next)` is called once for each state that is visited. It calls
/// `next.push(..)` with each state that is one step further.
///
/// ```
/// # use gridkit::{bfs, Grid, Pos, SIDES};
/// let map = Grid::from_rows(&[".#.", ".#.", "..."], b'#');
/// let (size, exit) = (map.size(), Pos::new(0, 2));
/// // A state is a cell and a count of broken walls, which must stay below 2.
/// let search = bfs((size, 2), [(Pos::new(0, 0), 0)], |(pos, broken), _, next| {
///     for to in size.steps(pos, &SIDES) {
///         let broken = broken + usize::from(map[to] == b'#');
///         if broken < 2 {
///             next.push((to, broken));
///         }
///     }
/// });
/// assert_eq!(search.distance_to(|(pos, _)| pos == exit), Some(2));
/// ```
///
/// # Panics
///
/// On a state that is outside `space`, and if the number of states in `space` overflows `usize`.
///
/// # Cost
///
/// Time follows the calls of `push`, and memory the states that are reached. A large space costs
/// nothing by itself.
#[inline(always)]
#[track_caller]
pub fn bfs<S: Space, F: FnMut(S::State, u64, &mut Steps<S>)>(
    space: S,
    sources: impl IntoIterator<Item = S::State>,
    successors: F,
) -> Search<Steps<S>, F> {
    let (now, later) = (Vec::with_capacity(16), Vec::with_capacity(16));
    let lists =
        Box::new(Lists { reached: Table::new(space.clone().count() / 64 + 1, 0), now, later });
    let mut next = Steps { space, distance: u64::MAX, done: 0, keeps_distances: false, lists };
    for source in sources {
        next.push(source);
    }
    Search { next, successors }
}

/// Takes the successors of a state in [`bfs`].
pub struct Steps<S: Space> {
    space: S,
    /// The distance of the states in `now`. It starts one short of the sources' 0.
    distance: u64,
    /// How many of those have been visited.
    done: usize,
    keeps_distances: bool,
    /// With all that grows in one box, the compiler keeps the other fields in registers.
    lists: Box<Lists<S::State>>,
}

struct Lists<T> {
    /// A bit for each state that has been queued, or if the search keeps distances, its distance.
    /// One table for both jobs halves the memory in a large space.
    reached: Table,
    /// The queue, as the states at this distance and those one step further.
    now: Vec<T>,
    later: Vec<T>,
}

impl<S: Space> Steps<S> {
    /// Offers a state that is one step further. One that was reached before is ignored.
    #[inline(always)]
    #[track_caller]
    pub fn push(&mut self, state: S::State) {
        let index = index_in(&self.space, state);
        let Lists { reached, later, .. } = &mut *self.lists;
        if self.keeps_distances {
            let distance = reached.get_mut(index);
            if *distance == u64::MAX {
                *distance = self.distance + 1;
                later.push(state);
            }
        } else {
            let (word, bit) = (reached.get_mut(index / 64), 1 << (index % 64));
            if *word & bit == 0 {
                *word |= bit;
                later.push(state);
            }
        }
    }

    /// Like `push`, where each new state has the next index. That needs no hash table.
    #[inline(always)]
    pub(super) fn push_in_order(&mut self, state: S::State) {
        self.lists.reached.include(index_in(&self.space, state) / 64);
        self.push(state);
    }

    /// Pushes each of `states`, which may be references.
    #[inline(always)]
    #[track_caller]
    pub fn extend(&mut self, states: impl IntoIterator<Item = impl Borrow<S::State>>) {
        // `for_each` is a fifth faster than a loop, but a panic within it would not name the caller's
        // line. So a state that is outside the space is put off until after it.
        let mut outside = None;
        states.into_iter().for_each(|state| match self.space.clone().index(*state.borrow()) {
            Some(_) => self.push(*state.borrow()),
            None => outside = Some(*state.borrow()),
        });
        if let Some(state) = outside {
            self.push(state);
        }
    }
}

impl<S: Space> Frontier for Steps<S> {
    type Space = S;

    #[inline(always)]
    fn pop(&mut self) -> Option<(S::State, u64)> {
        let Lists { now, later, .. } = &mut *self.lists;
        if self.done >= now.len() {
            std::mem::swap(now, later);
            later.clear();
            (self.done, self.distance) = (0, self.distance.wrapping_add(1));
        }
        let state = *now.get(self.done)?;
        self.done += 1;
        Some((state, self.distance))
    }

    fn path_to(
        mut self,
        mut successors: impl FnMut(S::State, u64, &mut Self),
        mut is_goal: impl FnMut(S::State) -> bool,
    ) -> Option<Vec<(S::State, u64)>> {
        // States are visited in the order in which they are queued. So a parent can be added to the
        // tree as soon as its child is queued, and the queue need not hold it.
        let mut tree = Tree::new();
        tree.parents.resize(self.lists.later.len(), NO_PARENT);
        loop {
            let (state, distance) = self.pop()?;
            let visit = tree.visit(state);
            if is_goal(state) {
                return Some(tree.path(visit).into_iter().zip(0..).collect());
            }
            let waiting = self.lists.later.len();
            successors(state, distance, &mut self);
            tree.parents.extend((waiting..self.lists.later.len()).map(|_| visit));
        }
    }

    #[inline(always)]
    fn distances(mut self, mut successors: impl FnMut(S::State, u64, &mut Self)) -> Distances<S> {
        (self.lists.reached, self.keeps_distances) =
            (Table::new(self.space.clone().count(), u64::MAX), true);
        for &source in &self.lists.later {
            *self.lists.reached.get_mut(index_in(&self.space, source)) = 0;
        }
        while let Some((state, distance)) = self.pop() {
            successors(state, distance, &mut self);
        }
        Distances { space: self.space, table: self.lists.reached }
    }
}
