//! Dijkstra's algorithm, on a radix heap.

use super::traversal::{index_in, Queue, Reached};
use super::{Search, Space};

/// Dijkstra's algorithm over the states of `space`, from all `sources` at once.
///
/// `successors(state, distance, next)` is called once for each state that is visited. It calls
/// `next.push(.., cost)` for each step from there. A cost is any `u64`, 0 included. The search
/// panics on a state that is outside `space`, and on a distance that overflows.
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
#[inline(always)]
pub fn dijkstra<S: Space, F: FnMut(S::State, u64, &mut WeightedSteps<S>)>(
    space: S,
    sources: impl IntoIterator<Item = S::State>,
    successors: F,
) -> Search<WeightedSteps<S>, F> {
    let heap = RadixHeap { least: 0, buckets: vec![Vec::new(); LEVELS * 64], filled: [0; LEVELS] };
    let lists = Lists { reached: Reached::new(space), best: vec![0; space.count()], heap };
    let mut queue = WeightedSteps { space, lists: Box::new(lists) };
    for source in sources {
        queue.push(source, 0);
    }
    Search { queue, successors }
}

/// Takes the successors of a state in [`dijkstra`].
pub struct WeightedSteps<S: Space> {
    space: S,
    /// With all that grows in one box, the compiler keeps `space` in registers.
    lists: Box<Lists<S::State>>,
}

struct Lists<T> {
    reached: Reached,
    /// The least distance so far, for each state that is reached.
    best: Vec<u64>,
    heap: RadixHeap<T>,
}

impl<S: Space> WeightedSteps<S> {
    /// Offers a state that is `cost` further. It is ignored unless that is the best way so far.
    #[inline(always)]
    pub fn push(&mut self, state: S::State, cost: u64) {
        let Lists { reached, best, heap } = &mut *self.lists;
        let distance = heap.least.checked_add(cost).expect("a distance overflows u64");
        let index = index_in(self.space, state);
        if reached.insert(index) || distance < best[index] {
            reached.set_parent(index);
            best[index] = distance;
            heap.push(distance, state);
        }
    }
}

impl<S: Space> Queue for WeightedSteps<S> {
    type Space = S;

    #[inline(always)]
    fn pop(&mut self) -> Option<(S::State, u64)> {
        loop {
            // An entry is out of date if its state was queued again by a better way.
            let (distance, state) = self.lists.heap.pop()?;
            if distance == self.lists.best[index_in(self.space, state)] {
                return Some((state, distance));
            }
        }
    }

    fn parts(&mut self) -> (S, &mut Reached) {
        (self.space, &mut self.lists.reached)
    }
}

/// How many digits a key has, in base 64.
const LEVELS: usize = 11;

/// A priority queue in which no key is below the last one that was popped.
///
/// An entry's level is the highest digit in which its key differs from `least`, and its bucket is
/// the value of that digit. So at level 0, all keys of a bucket are equal.
struct RadixHeap<T> {
    least: u64,
    buckets: Vec<Vec<(u64, T)>>,
    /// For each level, a bit for each bucket that has entries.
    filled: [u64; LEVELS],
}

impl<T: Copy> RadixHeap<T> {
    #[inline(always)]
    fn push(&mut self, key: u64, item: T) {
        let level = ((key ^ self.least) | 1).ilog2() as usize / 6;
        let digit = (key >> (6 * level)) as usize % 64;
        self.buckets[64 * level + digit].push((key, item));
        self.filled[level] |= 1 << digit;
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(u64, T)> {
        if self.filled[0] == 0 {
            self.redistribute()?;
        }
        let digit = self.filled[0].trailing_zeros() as usize;
        let entry = self.buckets[digit].pop()?;
        self.filled[0] ^= u64::from(self.buckets[digit].is_empty()) << digit;
        self.least = entry.0;
        Some(entry)
    }

    /// Spreads the first bucket over the lower levels, which brings its least key to level 0.
    #[inline]
    fn redistribute(&mut self) -> Option<()> {
        let level = self.filled.iter().position(|&bits| bits != 0)?;
        let first = 64 * level + self.filled[level].trailing_zeros() as usize;
        self.filled[level] &= self.filled[level] - 1;
        let mut entries = std::mem::take(&mut self.buckets[first]);
        self.least = entries.iter().map(|entry| entry.0).min()?;
        entries.iter().for_each(|&(key, item)| self.push(key, item));
        // The bucket keeps its allocation for the next time.
        entries.clear();
        self.buckets[first] = entries;
        Some(())
    }
}
