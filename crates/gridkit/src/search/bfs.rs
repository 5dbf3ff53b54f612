//! Breadth-first search.

use super::traversal::{Queue, Reached};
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
    let reached = Reached::new(space);
    let mut queue = Steps { reached, distance: 0, now: Vec::new(), done: 0, later: Vec::new() };
    sources.into_iter().for_each(|source| queue.push(source));
    std::mem::swap(&mut queue.now, &mut queue.later);
    Search { queue, successors }
}

/// Takes the successors of a state in [`bfs`].
pub struct Steps<S: Space> {
    reached: Reached<S>,
    distance: u64,
    /// The states at `distance`, of which the first `done` are visited.
    now: Vec<S::State>,
    done: usize,
    /// The states that are one step further.
    later: Vec<S::State>,
}

impl<S: Space> Steps<S> {
    /// Offers a state that is one step further. One that was reached before is ignored.
    #[inline(always)]
    pub fn push(&mut self, state: S::State) {
        let index = self.reached.index(state);
        if !self.reached.contains(index) {
            self.reached.insert(index);
            self.later.push(state);
        }
    }
}

impl<S: Space> Queue for Steps<S> {
    type Space = S;

    #[inline(always)]
    fn pop(&mut self) -> Option<(S::State, u64)> {
        if self.done >= self.now.len() {
            self.now.clear();
            std::mem::swap(&mut self.now, &mut self.later);
            (self.done, self.distance) = (0, self.distance + 1);
        }
        self.done += 1;
        Some((*self.now.get(self.done - 1)?, self.distance))
    }

    fn reached(&mut self) -> &mut Reached<S> {
        &mut self.reached
    }
}
