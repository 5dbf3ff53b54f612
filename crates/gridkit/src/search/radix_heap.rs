//! The priority queue of Dijkstra's algorithm.
//!
//! That algorithm never pushes a key below the last one that it popped. A radix heap uses this to
//! sort by digits, with no comparisons between entries. It reads a key as digits in base 64, and
//! files each entry under the highest digit in which its key differs from the last one popped:
//!
//! - The place of that digit is the entry's *level*, and its value is the entry's *bucket*.
//! - So the keys in a bucket of level 0 are all equal, and the first such bucket has the least key.
//! - When level 0 is empty, the first bucket above it is spread over the lower levels.

use std::convert::TryFrom;
use std::mem::replace;

/// The number of bits in a digit.
const BITS: usize = 6;

/// The number of digits in a `u64`.
const LEVELS: usize = 11;

/// The index that ends a linked list.
const END: u32 = u32::MAX;

/// Each bucket is a linked list, and all lists share one vector, so a short search allocates once.
pub struct RadixHeap<T> {
    /// The last key that was popped. No key in the heap is smaller.
    pub least: u64,
    entries: Vec<Entry<T>>,
    /// The first entry of each bucket, with 64 buckets to a level.
    heads: [u32; 64 * LEVELS],
    /// The first of a list of popped entries, whose places can be used again.
    free: u32,
    /// For each level, a bit for each bucket that has entries.
    filled: [u64; LEVELS],
}

#[derive(Clone, Copy)]
pub struct Entry<T> {
    pub key: u64,
    pub state: T,
    /// The visit that pushed the state. The heap only carries it.
    pub parent: u32,
    /// The next entry of the same list.
    next: u32,
}

impl<T: Copy> RadixHeap<T> {
    #[inline(always)]
    pub fn new() -> Self {
        let entries = Vec::with_capacity(32);
        Self { least: 0, entries, heads: [END; 64 * LEVELS], free: END, filled: [0; LEVELS] }
    }

    #[inline(always)]
    pub fn push(&mut self, key: u64, state: T, parent: u32) {
        let entry = Entry { key, state, parent, next: END };
        let mut index = self.free;
        match self.entries.get_mut(index as usize) {
            Some(free) => self.free = replace(free, entry).next,
            None => {
                self.entries.push(entry);
                index = u32::try_from(self.entries.len()).expect("the queue is too long") - 1;
            }
        }
        self.link(index);
    }

    /// Puts an entry at the head of its bucket, and returns the entry that used to follow it.
    #[inline(always)]
    fn link(&mut self, index: u32) -> u32 {
        let entry = &mut self.entries[index as usize];
        let level = ((entry.key ^ self.least) | 1).ilog2() as usize / BITS;
        let digit = (entry.key >> (BITS * level)) as usize % 64;

        self.filled[level] |= 1 << digit;
        let old_head = replace(&mut self.heads[64 * level + digit], index);
        replace(&mut entry.next, old_head)
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Entry<T>> {
        if self.filled[0] == 0 {
            self.redistribute()?;
        }
        let digit = self.filled[0].trailing_zeros() as usize;
        let index = self.heads[digit];
        let entry = &mut self.entries[index as usize];

        // The entry moves from its bucket to the free list, which may leave the bucket empty.
        self.heads[digit] = replace(&mut entry.next, self.free);
        self.free = index;
        self.filled[0] ^= u64::from(self.heads[digit] == END) << digit;

        self.least = entry.key;
        Some(*entry)
    }

    /// Spreads the first bucket over the lower levels, which brings its least key to level 0. The
    /// result is `None` if the heap is empty.
    fn redistribute(&mut self) -> Option<()> {
        let level = self.filled.iter().position(|&buckets| buckets != 0)?;
        let digit = self.filled[level].trailing_zeros() as usize;
        self.filled[level] ^= 1 << digit;
        let head = replace(&mut self.heads[64 * level + digit], END);

        self.least = u64::MAX;
        let mut index = head;
        while let Some(entry) = self.entries.get(index as usize) {
            self.least = self.least.min(entry.key);
            index = entry.next;
        }

        index = head;
        while index != END {
            index = self.link(index);
        }
        Some(())
    }
}
