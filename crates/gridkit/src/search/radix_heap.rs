//! The priority queue of Dijkstra's algorithm.

use std::convert::TryFrom;
use std::iter::successors;
use std::mem::replace;

/// How many digits a key has, in base 64.
const LEVELS: usize = 11;

/// Ends a list.
const END: u32 = u32::MAX;

/// A priority queue in which no key is below the last one that was popped.
///
/// An entry's level is the highest digit in which its key differs from `least`, and its bucket is
/// the value of that digit. So at level 0, all keys of a bucket are equal. Each bucket is a linked
/// list within one vector, so that a short search allocates once.
pub struct RadixHeap<T> {
    pub least: u64,
    entries: Vec<Entry<T>>,
    /// The first entry of each bucket, and of the list of those that are free for reuse.
    heads: [u32; 64 * LEVELS],
    free: u32,
    /// For each level, a bit for each bucket that has entries.
    filled: [u64; LEVELS],
}

#[derive(Clone, Copy)]
pub struct Entry<T> {
    pub key: u64,
    pub state: T,
    pub parent: u32,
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
        let (mut index, entry) = (self.free, Entry { key, state, parent, next: END });
        match self.entries.get_mut(index as usize) {
            Some(free) => self.free = replace(free, entry).next,
            None => {
                self.entries.push(entry);
                index = u32::try_from(self.entries.len()).expect("the queue is too long") - 1;
            }
        }
        self.link(index);
    }

    /// Puts an entry at the head of its bucket. Returns the one that followed it before.
    #[inline(always)]
    fn link(&mut self, index: u32) -> u32 {
        let entry = &mut self.entries[index as usize];
        let level = ((entry.key ^ self.least) | 1).ilog2() as usize / 6;
        let digit = (entry.key >> (6 * level)) as usize % 64;
        self.filled[level] |= 1 << digit;
        replace(&mut entry.next, replace(&mut self.heads[64 * level + digit], index))
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Entry<T>> {
        if self.filled[0] == 0 {
            self.redistribute()?;
        }
        let digit = self.filled[0].trailing_zeros() as usize;
        let index = self.heads[digit];
        let entry = &mut self.entries[index as usize];
        self.heads[digit] = replace(&mut entry.next, replace(&mut self.free, index));
        self.filled[0] ^= u64::from(self.heads[digit] == END) << digit;
        self.least = entry.key;
        Some(*entry)
    }

    /// Spreads the first bucket over the lower levels, which brings its least key to level 0.
    fn redistribute(&mut self) -> Option<()> {
        let level = self.filled.iter().position(|&bits| bits != 0)?;
        let bucket = 64 * level + self.filled[level].trailing_zeros() as usize;
        self.filled[level] &= self.filled[level] - 1;
        let mut index = replace(&mut self.heads[bucket], END);
        let entry = |index: u32| self.entries.get(index as usize);
        self.least = successors(entry(index), |it| entry(it.next)).map(|it| it.key).min()?;
        while index != END {
            index = self.link(index);
        }
        Some(())
    }
}
