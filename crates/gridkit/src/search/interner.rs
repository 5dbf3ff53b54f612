//! Numbers for states that have no space.

use std::collections::hash_map::RandomState;
use std::convert::TryFrom;
use std::hash::{BuildHasher, Hash, Hasher};

/// Numbers each state in the order of its first appearance.
///
/// A `HashMap` would need a clone of each state, and would hash them all again whenever it grows.
#[derive(Clone, Debug)]
pub struct Interner<T> {
    pub states: Vec<T>,
    /// A hash table with linear probing, which is at most half full. Its length is a power of two.
    slots: Vec<Slot>,
    /// Its keys are random, as in a `HashMap`, so nobody can choose states that collide.
    hasher: RandomState,
}

/// A state's hash, and its number plus 1. A free slot has 0 there.
type Slot = (u32, u32);

impl<T: Eq + Hash> Interner<T> {
    pub fn new() -> Self {
        Self { states: Vec::with_capacity(32), slots: vec![(0, 0); 64], hasher: RandomState::new() }
    }

    /// The number of `state`, or else its hash.
    #[inline(always)]
    pub fn find(&self, state: &T) -> Result<usize, u32> {
        let mut hasher = self.hasher.build_hasher();
        state.hash(&mut hasher);
        let hash = hasher.finish() as u32;
        let is_it = |slot: Slot| slot.0 == hash && self.states[slot.1 as usize - 1] == *state;
        (self.slots[self.probe(hash, is_it)].1 as usize).checked_sub(1).ok_or(hash)
    }

    /// The number of `state`, which is the next one if the state is new.
    #[inline(always)]
    pub fn number(&mut self, state: T) -> usize {
        self.find(&state).unwrap_or_else(|hash| {
            self.states.push(state);
            let count = self.states.len();
            if 2 * count > self.slots.len() {
                let larger = vec![(0, 0); 2 * self.slots.len()];
                let old = std::mem::replace(&mut self.slots, larger);
                old.into_iter().filter(|slot| slot.1 > 0).for_each(|slot| self.insert(slot));
            }
            self.insert((hash, u32::try_from(count).expect("the search has too many states")));
            count - 1
        })
    }

    fn insert(&mut self, slot: Slot) {
        let free = self.probe(slot.0, |_| false);
        self.slots[free] = slot;
    }

    /// The first slot for that `hash` which is free, or which `is_it` accepts.
    #[inline(always)]
    fn probe(&self, hash: u32, is_it: impl Fn(Slot) -> bool) -> usize {
        let mask = self.slots.len() - 1;
        let mut at = hash as usize & mask;
        while self.slots[at].1 > 0 && !is_it(self.slots[at]) {
            at = (at + 1) & mask;
        }
        at
    }
}
