//! Breadth-first search, which finds the fewest steps from the sources to each state.

use std::borrow::Borrow;

use super::distances::{Distances, UNREACHED};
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
/// let size = map.size();
/// let exit = Pos::new(0, 2);
///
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
/// Time grows with the calls of `push`, and memory with the states reached. A large space costs
/// nothing by itself.
#[inline(always)]
#[track_caller]
pub fn bfs<S: Space, F: FnMut(S::State, u64, &mut Steps<S>)>(
    space: S,
    sources: impl IntoIterator<Item = S::State>,
    successors: F,
) -> Search<Steps<S>, F> {
    let lists = Box::new(Lists {
        reached: Table::new(space.clone().state_count() / 64 + 1, 0),
        now: Vec::with_capacity(16),
        later: Vec::with_capacity(16),
    });
    let mut next = Steps { space, distance: u64::MAX, done: 0, keeps_distances: false, lists };
    for source in sources {
        next.push(source);
    }
    Search { next, successors }
}

/// The `next` of [`bfs`], to which its closure pushes the successors of a state.
pub struct Steps<S: Space> {
    space: S,
    /// The distance of the states in `now`. It starts at `u64::MAX`, so that it wraps to 0 when the
    /// sources move there from `later`.
    distance: u64,
    /// How many of the states in `now` have been visited.
    done: usize,
    /// Whether the search was asked for every distance. This decides what `reached` holds.
    keeps_distances: bool,
    /// The parts that grow are in one box, so the compiler can keep the other fields in registers.
    lists: Box<Lists<S::State>>,
}

struct Lists<T> {
    /// The distance of each state if the search keeps distances, and otherwise one bit for each
    /// state, set once it is queued. One table for both jobs halves the memory in a large space.
    reached: Table,
    /// The front of the queue: the states at the current distance.
    now: Vec<T>,
    /// The rest of the queue: the states that are one step further.
    later: Vec<T>,
}

impl<S: Space> Steps<S> {
    /// Offers a state that is one step further. A state that was reached before is ignored.
    #[inline(always)]
    #[track_caller]
    pub fn push(&mut self, state: S::State) {
        let index = index_in(&self.space, state);
        let Lists { reached, later, .. } = &mut *self.lists;
        if self.keeps_distances {
            let distance = reached.get_mut(index);
            if *distance == UNREACHED {
                *distance = self.distance + 1;
                later.push(state);
            }
        } else {
            let word = reached.get_mut(index / 64);
            let bit = 1 << (index % 64);
            if *word & bit == 0 {
                *word |= bit;
                later.push(state);
            }
        }
    }

    /// Like `push`, for a search in which each new state has the next unused index. Its table can
    /// then be a vector that grows, however large the space is.
    #[inline(always)]
    pub(super) fn push_in_order(&mut self, state: S::State) {
        self.lists.reached.include(index_in(&self.space, state) / 64);
        self.push(state);
    }

    /// Pushes each of `states`, which may be references.
    #[inline(always)]
    #[track_caller]
    pub fn extend(&mut self, states: impl IntoIterator<Item = impl Borrow<S::State>>) {
        // `for_each` is a fifth faster than a loop here, but a panic in its closure would not name
        // the caller's line. So a state that is outside the space is pushed afterward, to panic there.
        let mut outside = None;
        states.into_iter().for_each(|state| {
            let state = *state.borrow();
            match self.space.clone().index(state) {
                Some(_) => self.push(state),
                None => outside = Some(state),
            }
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
            self.done = 0;
            self.distance = self.distance.wrapping_add(1);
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
        // States are visited in the order in which they are queued. So a state's parent can be added
        // to the tree as soon as the state is queued, and the queue need not hold the parent.
        let mut tree = Tree::new();
        tree.parents.resize(self.lists.later.len(), NO_PARENT);
        loop {
            let (state, distance) = self.pop()?;
            let visit = tree.visit(state);
            if is_goal(state) {
                return Some(tree.path(visit).into_iter().zip(0..).collect());
            }

            let queued = self.lists.later.len();
            successors(state, distance, &mut self);
            let children = self.lists.later.len() - queued;
            tree.parents.resize(tree.parents.len() + children, visit);
        }
    }

    #[inline(always)]
    fn distances(mut self, mut successors: impl FnMut(S::State, u64, &mut Self)) -> Distances<S> {
        // So far only the sources are reached, and they wait in `later`.
        self.keeps_distances = true;
        self.lists.reached = Table::new(self.space.clone().state_count(), UNREACHED);
        for &source in &self.lists.later {
            *self.lists.reached.get_mut(index_in(&self.space, source)) = 0;
        }

        while let Some((state, distance)) = self.pop() {
            successors(state, distance, &mut self);
        }
        Distances { space: self.space, table: self.lists.reached }
    }
}
