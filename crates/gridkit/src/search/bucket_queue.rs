//! The priority queue of Dial's algorithm, for a search whose steps have small costs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A bucket starts with room for this many cells, so that it need not grow on a tiny board.
const FIRST_CAPACITY: usize = 32;

/// The cells that wait to be expanded, with a bucket for each distance.
///
/// No waiting cell is more than one step's cost beyond the nearest. So a short ring of buckets is
/// enough, in which a bucket serves again once its distance is done.
pub struct BucketQueue {
    /// The length of the ring is a power of two.
    buckets: Vec<Vec<u32>>,
    /// The distance whose bucket is being emptied.
    current: u32,
    /// The larger distances whose buckets have cells. Without this heap, each step in a corridor of
    /// cells that cost 255 would have to pass 254 empty buckets.
    later: BinaryHeap<Reverse<u32>>,
}

impl BucketQueue {
    /// A queue with `sources` at the distance 0, for steps that cost at most `cost_bound`.
    #[inline]
    pub fn new(sources: Vec<u32>, cost_bound: u8) -> Self {
        let length = (usize::from(cost_bound) + 1).next_power_of_two();
        let mut buckets = vec![Vec::new(); length];
        buckets[0] = sources;
        Self { buckets, current: 0, later: BinaryHeap::new() }
    }

    #[inline(always)]
    pub fn push(&mut self, cell: u32, distance: u32) {
        let index = self.index_of(distance);
        let bucket = &mut self.buckets[index];
        if bucket.is_empty() && distance != self.current {
            self.later.push(Reverse(distance));
            bucket.reserve(FIRST_CAPACITY);
        }
        bucket.push(cell);
    }

    /// The least distance that has cells, and its bucket. The caller takes cells out of the bucket.
    #[inline(always)]
    pub fn nearest(&mut self) -> Option<(u32, &mut Vec<u32>)> {
        if self.buckets[self.index_of(self.current)].is_empty() {
            let Reverse(next) = self.later.pop()?;
            self.current = next;
        }
        let index = self.index_of(self.current);
        Some((self.current, &mut self.buckets[index]))
    }

    #[inline(always)]
    fn index_of(&self, distance: u32) -> usize {
        distance as usize & (self.buckets.len() - 1)
    }
}
