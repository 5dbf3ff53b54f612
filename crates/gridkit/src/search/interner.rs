//! Numbers for states that have no space.

use std::collections::hash_map::RandomState;
use std::convert::TryFrom;
use std::hash::{BuildHasher, Hash, Hasher};

/// Numbers each state in the order of its first appearance, from 0.
///
/// A `HashMap` would need a clone of each state, and would hash them all again whenever it grows.
#[derive(Clone, Debug)]
pub struct Interner<T> {
    /// The state of each number.
    pub states: Vec<T>,
    /// A hash table with linear probing, which is at most half full. Its length is a power of two.
    slots: Vec<Slot>,
    /// The hasher's keys are random, as in a `HashMap`, so nobody can choose states that collide.
    hasher: RandomState,
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    hash: u32,
    /// The state's number plus 1, or 0 in a free slot.
    ordinal: u32,
}

const FREE: Slot = Slot { hash: 0, ordinal: 0 };

impl<T: Eq + Hash> Interner<T> {
    pub fn new() -> Self {
        Self { states: Vec::with_capacity(32), slots: vec![FREE; 64], hasher: RandomState::new() }
    }

    /// The number of `state`, if it has one.
    pub fn find(&self, state: &T) -> Option<usize> {
        self.look_up(state, self.hash(state))
    }

    /// The number of `state`, which is the next unused one if the state is new.
    #[inline(always)]
    pub fn number(&mut self, state: T) -> usize {
        let hash = self.hash(&state);
        if let Some(number) = self.look_up(&state, hash) {
            return number;
        }

        self.states.push(state);
        let count = self.states.len();
        if 2 * count > self.slots.len() {
            self.grow();
        }
        let ordinal = u32::try_from(count).expect("the search has too many states");
        self.insert(Slot { hash, ordinal });
        count - 1
    }

    #[inline(always)]
    fn hash(&self, state: &T) -> u32 {
        let mut hasher = self.hasher.build_hasher();
        state.hash(&mut hasher);
        hasher.finish() as u32
    }

    #[inline(always)]
    fn look_up(&self, state: &T, hash: u32) -> Option<usize> {
        let holds_state =
            |slot: Slot| slot.hash == hash && self.states[slot.ordinal as usize - 1] == *state;
        let slot = self.slots[self.probe(hash, holds_state)];
        (slot.ordinal as usize).checked_sub(1)
    }

    fn grow(&mut self) {
        let larger = vec![FREE; 2 * self.slots.len()];
        for slot in std::mem::replace(&mut self.slots, larger) {
            if slot.ordinal > 0 {
                self.insert(slot);
            }
        }
    }

    fn insert(&mut self, slot: Slot) {
        let free = self.probe(slot.hash, |_| false);
        self.slots[free] = slot;
    }

    /// The index of the first slot for `hash` that is free, or that `is_wanted` accepts.
    #[inline(always)]
    fn probe(&self, hash: u32, is_wanted: impl Fn(Slot) -> bool) -> usize {
        let mask = self.slots.len() - 1;
        let mut index = hash as usize & mask;
        while self.slots[index].ordinal > 0 && !is_wanted(self.slots[index]) {
            index = (index + 1) & mask;
        }
        index
    }
}
