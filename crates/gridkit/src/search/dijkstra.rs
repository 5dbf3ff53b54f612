//! Dijkstra's algorithm, which finds the least sum of costs from the sources to each state.

use std::borrow::Borrow;

use super::distances::{Distances, UNREACHED};
use super::radix_heap::{Entry, RadixHeap};
use super::space::{index_in, Space};
use super::table::Table;
use super::traversal::{Frontier, Search};
use super::tree::{Tree, NO_PARENT};

/// Dijkstra's algorithm over the states of `space`, from all `sources` at once.
///
/// `successors(state, distance, next)` is called once for each state that is visited. It calls
/// `next.push(.., cost)` for each step from there. A cost may be 0. A state at the distance
/// `u64::MAX` is not in reach.
///
/// ```
/// # use gridkit::{dijkstra, Dir, Pos, Size};
/// let size = Size::new(3, 3);
/// // A step forward costs 1, and a turn to the right costs 10.
/// let search = dijkstra((size, Dir::ALL), [(Pos::new(0, 0), Dir::Right)], |(pos, dir), _, next| {
///     next.push((pos, dir.turned(1)), 10);
///     if let Some(to) = size.step(pos, dir.offset()) {
///         next.push((to, dir), 1);
///     }
/// });
/// let path = search.path_to(|(pos, _)| pos == size.last()).unwrap();
/// assert_eq!(path[3], ((Pos::new(0, 2), Dir::Down), 12));
/// ```
///
/// # Panics
///
/// On a state that is outside `space`, on a distance that overflows, and if the number of states in
/// `space` overflows `usize`.
///
/// # Cost
///
/// Time grows with the calls of `push`, and memory with the states reached. A large space costs
/// nothing by itself. A state moves within the heap once for every six bits of a cost.
#[inline(always)]
#[track_caller]
pub fn dijkstra<S: Space, F: FnMut(S::State, u64, &mut WeightedSteps<S>)>(
    space: S,
    sources: impl IntoIterator<Item = S::State>,
    successors: F,
) -> Search<WeightedSteps<S>, F> {
    dijkstra_from(space, sources.into_iter().map(|source| (source, 0)), successors)
}

/// Like [`dijkstra`], but each source comes with the distance that it starts at. A source at
/// `u64::MAX` is not in reach, so a search can start from the [`Distances`] of another search.
///
/// ```
/// # use gridkit::dijkstra_from;
/// // Three towns lie on a ring. Starting in town 0 costs 10, and starting in town 2 costs 50.
/// let search = dijkstra_from(3, [(0, 10), (2, 50)], |town, _, next| next.push((town + 1) % 3, 7));
/// assert_eq!(search.distances()[2], 24);
/// ```
#[inline(always)]
#[track_caller]
pub fn dijkstra_from<S: Space, F: FnMut(S::State, u64, &mut WeightedSteps<S>)>(
    space: S,
    sources: impl IntoIterator<Item = (S::State, u64)>,
    successors: F,
) -> Search<WeightedSteps<S>, F> {
    let best = Table::new(space.clone().state_count(), UNREACHED);
    let lists = Box::new(Lists { best, heap: RadixHeap::new() });
    let mut next = WeightedSteps { space, visit: NO_PARENT, lists };
    for (source, distance) in sources {
        next.push(source, distance);
    }
    Search { next, successors }
}

/// The `next` of [`dijkstra`], to which its closure pushes the successors of a state.
pub struct WeightedSteps<S: Space> {
    space: S,
    /// The visit that is under way, as an index in the `Tree` of `path_to`. It is the parent of each
    /// state that is pushed. The other ways to run a search never set it.
    visit: u32,
    /// The parts that grow are in one box, so the compiler can keep the other fields in registers.
    lists: Box<Lists<S::State>>,
}

struct Lists<T> {
    /// The least distance to each state that has been found so far.
    best: Table,
    heap: RadixHeap<T>,
}

impl<S: Space> WeightedSteps<S> {
    /// Offers a state that is `cost` further. The offer is ignored unless it is the shortest way to
    /// that state so far.
    #[inline(always)]
    #[track_caller]
    pub fn push(&mut self, state: S::State, cost: u64) {
        let Lists { best, heap } = &mut *self.lists;
        // The state that is being visited was popped last, so `least` is its distance.
        let distance = heap.least.checked_add(cost).expect("a distance overflows u64");
        let best = best.get_mut(index_in(&self.space, state));
        if distance < *best {
            *best = distance;
            heap.push(distance, state, self.visit);
        }
    }

    /// Like `push`, for a search in which each new state has the next unused index. Its table can
    /// then be a vector that grows, however large the space is.
    #[inline(always)]
    #[track_caller]
    pub(super) fn push_in_order(&mut self, state: S::State, cost: u64) {
        self.lists.best.include(index_in(&self.space, state));
        self.push(state, cost);
    }

    /// Pushes each pair of a state and its cost. The pairs may be references.
    #[inline(always)]
    #[track_caller]
    pub fn extend(&mut self, steps: impl IntoIterator<Item = impl Borrow<(S::State, u64)>>) {
        for step in steps {
            let (state, cost) = *step.borrow();
            self.push(state, cost);
        }
    }

    /// Pops the nearest state. An entry is skipped if its state was later queued by a shorter way.
    #[inline(always)]
    fn pop_entry(&mut self) -> Option<Entry<S::State>> {
        loop {
            let entry = self.lists.heap.pop()?;
            if entry.key == *self.lists.best.get(index_in(&self.space, entry.state)) {
                return Some(entry);
            }
        }
    }
}

impl<S: Space> Frontier for WeightedSteps<S> {
    type Space = S;

    #[inline(always)]
    fn pop(&mut self) -> Option<(S::State, u64)> {
        self.pop_entry().map(|entry| (entry.state, entry.key))
    }

    fn path_to(
        mut self,
        mut successors: impl FnMut(S::State, u64, &mut Self),
        mut is_goal: impl FnMut(S::State) -> bool,
    ) -> Option<Vec<(S::State, u64)>> {
        let mut tree = Tree::new();
        loop {
            let Entry { key: distance, state, parent, .. } = self.pop_entry()?;
            self.visit = tree.visit(state);
            tree.parents.push(parent);
            if is_goal(state) {
                break;
            }
            successors(state, distance, &mut self);
        }

        let with_distance = |state| (state, *self.lists.best.get(index_in(&self.space, state)));
        Some(tree.path(self.visit).into_iter().map(with_distance).collect())
    }

    #[inline(always)]
    fn distances(mut self, mut successors: impl FnMut(S::State, u64, &mut Self)) -> Distances<S> {
        while let Some((state, distance)) = self.pop() {
            successors(state, distance, &mut self);
        }
        Distances { space: self.space, table: self.lists.best }
    }
}
