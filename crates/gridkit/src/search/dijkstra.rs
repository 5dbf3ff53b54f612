//! Dijkstra's algorithm, on a radix heap.

use std::mem::replace;

use super::radix_heap::RadixHeap;
use super::space::index_in;
use super::table::Table;
use super::{Distances, Frontier, Search, Space};

/// Dijkstra's algorithm over the states of `space`, from all `sources` at once.
///
/// `successors(state, distance, next)` is called once for each state that is visited. It calls
/// `next.push(.., cost)` for each step from there. A cost is any `u64`, 0 included.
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
/// Time follows the calls of `push`, and memory the states that are reached. A large space costs
/// nothing by itself. A state moves within the heap once for every six bits of a cost.
#[inline(always)]
#[track_caller]
pub fn dijkstra<S: Space, F: FnMut(S::State, u64, &mut WeightedSteps<S>)>(
    space: S,
    sources: impl IntoIterator<Item = S::State>,
    successors: F,
) -> Search<WeightedSteps<S>, F> {
    let (best, farthest) = (Table::new(space.count(), u64::MAX), Table::new(space.count(), 0));
    let lists = Box::new(Lists { best, farthest, heap: RadixHeap::new() });
    let mut next = WeightedSteps { space, visit: 0, parent: 0, lists };
    for source in sources {
        next.push(source, 0);
    }
    Search { next, successors }
}

/// Takes the successors of a state in [`dijkstra`].
pub struct WeightedSteps<S: Space> {
    space: S,
    /// The number of this visit and of the one that led to it. Both stay 0 unless a path is wanted.
    visit: u32,
    parent: u32,
    /// With all that grows in one box, the compiler keeps the other fields in registers.
    lists: Box<Lists<S::State>>,
}

struct Lists<T> {
    /// The least distance so far, which is `u64::MAX` for a state that is not reached.
    best: Table,
    /// A 1 for each state that was reached at just that distance.
    farthest: Table,
    heap: RadixHeap<T>,
}

impl<S: Space> WeightedSteps<S> {
    /// Offers a state that is `cost` further. It is ignored unless that is the best way so far.
    #[inline(always)]
    #[track_caller]
    pub fn push(&mut self, state: S::State, cost: u64) {
        let Lists { best, farthest, heap } = &mut *self.lists;
        let distance = heap.least.checked_add(cost).expect("a distance overflows u64");
        let index = index_in(self.space, state);
        let best = best.get_mut(index);
        if distance < *best || *best == u64::MAX && replace(farthest.get_mut(index), 1) == 0 {
            *best = distance;
            heap.push(distance, state, self.visit);
        }
    }
}

impl<S: Space> Frontier for WeightedSteps<S> {
    type Space = S;

    #[inline(always)]
    fn pop(&mut self) -> Option<(S::State, u64)> {
        loop {
            // An entry is out of date if its state was queued again by a better way.
            let entry = self.lists.heap.pop()?;
            if entry.key == *self.lists.best.get(index_in(self.space, entry.state)) {
                self.parent = entry.parent;
                return Some((entry.state, entry.key));
            }
        }
    }

    fn note_parent(&mut self, visit: u32, parents: &mut Vec<u32>) {
        parents.push(self.parent);
        self.visit = visit;
    }

    fn distance(&self, state: S::State, _: u64) -> u64 {
        *self.lists.best.get(index_in(self.space, state))
    }

    #[inline(always)]
    fn finish(mut self, mut successors: impl FnMut(S::State, u64, &mut Self)) -> Distances<S> {
        while let Some((state, distance)) = self.pop() {
            successors(state, distance, &mut self);
        }
        Distances { space: self.space, table: self.lists.best, farthest: self.lists.farthest }
    }
}
