//! Breadth-first search.

use std::collections::VecDeque;

use super::traversal::{index_in, Queue, Reached};
use super::{Search, Space};

/// Breadth-first search over the states of `space`, from all `sources` at once.
///
/// `successors(state, distance, next)` is called once for each state that is visited. It calls
/// `next.push(..)` with each state that is one step further. The search takes time in proportion
/// to those calls. It panics on a state that is outside `space`.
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
#[inline(always)]
pub fn bfs<S: Space, F: FnMut(S::State, u64, &mut Steps<S>)>(
    space: S,
    sources: impl IntoIterator<Item = S::State>,
    successors: F,
) -> Search<Steps<S>, F> {
    let mut reached = Reached::new(space);
    // Collecting first lets a vector of sources become the queue, with no copy.
    let mut queue: Vec<_> = sources.into_iter().collect();
    queue.retain(|&source| reached.insert(index_in(space, source)));
    let (remaining, lists) = (queue.len(), Box::new(Lists { reached, queue: queue.into() }));
    Search { queue: Steps { space, distance: 0, remaining, lists }, successors }
}

/// Takes the successors of a state in [`bfs`].
pub struct Steps<S: Space> {
    space: S,
    /// The first `remaining` states of the queue are at `distance`. The rest are one step further.
    distance: u64,
    remaining: usize,
    /// With all that grows in one box, the compiler keeps the other fields in registers.
    lists: Box<Lists<S::State>>,
}

struct Lists<T> {
    reached: Reached,
    queue: VecDeque<T>,
}

impl<S: Space> Steps<S> {
    /// Offers a state that is one step further. One that was reached before is ignored.
    #[inline(always)]
    pub fn push(&mut self, state: S::State) {
        if self.lists.reached.insert(index_in(self.space, state)) {
            self.lists.queue.push_back(state);
        }
    }
}

impl<S: Space> Queue for Steps<S> {
    type Space = S;

    #[inline(always)]
    fn pop(&mut self) -> Option<(S::State, u64)> {
        if self.remaining == 0 {
            (self.remaining, self.distance) = (self.lists.queue.len(), self.distance + 1);
        }
        let state = self.lists.queue.pop_front()?;
        self.remaining -= 1;
        // This one test lets the compiler drop half the tests of the state's neighbours.
        index_in(self.space, state);
        Some((state, self.distance))
    }

    fn parts(&mut self) -> (S, &mut Reached) {
        (self.space, &mut self.lists.reached)
    }
}
