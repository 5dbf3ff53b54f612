//! A number for each index of a space, at a cost in proportion to the indices in use.
//!
//! A vector is the fastest table, but a short search should not pay to fill one for a whole board,
//! and a huge space would not fit in memory. So a table starts as a hash table, and changes to a
//! vector once enough of its indices are in use.

/// The number of slots in the first hash table.
const FIRST_SLOTS: usize = 256;

/// A small hash table grows eightfold, to save rehashing. From this many slots on it only doubles.
const DOUBLING_FROM: usize = 1 << 16;

/// From this many slots on, memory matters more, so three quarters of them are used and not half.
const FULLER_FROM: usize = 1 << 20;

/// A vector is faster than a hash table once one index in this many is in use.
const DENSITY: usize = 64;

/// A vector this short is faster from the start.
const SHORT_VECTOR: usize = 2048;

/// A vector this long takes 64 MiB. A longer one is made only if the slots would take as much.
const LONG_VECTOR: usize = 1 << 23;

#[derive(Clone, Debug, Default)]
pub struct Table {
    /// The vector. It is empty until the change, so its bounds check also tells which form is in use.
    dense: Vec<u64>,
    /// The hash table, with linear probing. Its length is a power of two, and it is never full.
    slots: Vec<Slot>,
    /// How many slots are in use.
    used: usize,
    /// How many slots may be in use before the table grows.
    room: usize,
    length: usize,
    initial: u64,
}

/// A slot is free while it has the table's initial value, so no index may go back to that value.
#[derive(Clone, Debug)]
struct Slot {
    index: usize,
    value: u64,
}

impl Table {
    /// A table in which each index below `length` has the value `initial`.
    #[inline]
    pub fn new(length: usize, initial: u64) -> Self {
        Self { length, initial, ..Self::default() }
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> &u64 {
        match self.dense.get(index) {
            Some(value) => value,
            None => self.look_up(index),
        }
    }

    /// If this were inlined, it would take registers from a loop that needs only the vector.
    #[inline(never)]
    fn look_up(&self, index: usize) -> &u64 {
        if self.slots.is_empty() {
            return &self.initial;
        }
        &self.slots[self.find(index)].value
    }

    #[inline(always)]
    pub fn get_mut(&mut self, index: usize) -> &mut u64 {
        if index < self.dense.len() {
            return &mut self.dense[index];
        }
        self.insert(index)
    }

    /// Each index that no longer has the initial value, in order, with its value. The order must not
    /// depend on the table's form, or a program could pass small tests and fail large ones.
    pub fn iter(&self) -> impl Iterator<Item = (usize, u64)> + '_ {
        let used_slots = self.slots.iter().filter(|slot| slot.value != self.initial);
        let mut hashed: Vec<_> = used_slots.map(|slot| (slot.index, slot.value)).collect();
        hashed.sort_unstable();

        // One of the two forms is empty.
        let dense = self.dense.iter().copied().enumerate();
        dense.filter(move |&(_, value)| value != self.initial).chain(hashed)
    }

    /// Lengthens the vector to hold `index`. A table whose indices come into use in order calls
    /// this before each use, and so never needs the hash table.
    #[inline]
    pub fn include(&mut self, index: usize) {
        if index == self.dense.len() {
            self.dense.push(self.initial);
        }
    }

    /// The slot that has `index`, or else the free slot where it belongs.
    #[inline(always)]
    fn find(&self, index: usize) -> usize {
        // This is 2⁶⁴ divided by the golden ratio. The first product spreads an index upward, and
        // the second mixes its halves. With only one, some strides would fill long runs of slots.
        const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
        let spread = (index as u64).wrapping_mul(GOLDEN);
        let hash = (spread ^ (spread >> 32)).wrapping_mul(GOLDEN) >> 32;

        let mask = self.slots.len() - 1;
        let mut slot = hash as usize & mask;
        while self.slots[slot].index != index && self.slots[slot].value != self.initial {
            slot = (slot + 1) & mask;
        }
        slot
    }

    #[inline(never)]
    fn insert(&mut self, index: usize) -> &mut u64 {
        if self.used >= self.room {
            self.grow();
            return self.get_mut(index);
        }

        let found = self.find(index);
        let slot = &mut self.slots[found];
        self.used += usize::from(slot.value == self.initial);
        slot.index = index;
        &mut slot.value
    }

    /// Moves the values to a larger hash table, or to the vector.
    #[cold]
    fn grow(&mut self) {
        let old = std::mem::take(&mut self.slots);
        let count = (8 * old.len()).clamp(FIRST_SLOTS, DOUBLING_FROM).max(2 * old.len());
        self.room = if count < FULLER_FROM { count / 2 } else { count / 4 * 3 };

        // A slot takes the memory of two values.
        let vector_fits = self.length <= LONG_VECTOR.max(2 * count);
        if vector_fits && self.length <= SHORT_VECTOR.max(DENSITY * self.used) {
            self.dense = vec![self.initial; self.length];
        } else {
            // Any index would do in a free slot, but 0 would be slower. A vector of zeros comes as
            // untouched memory, in which each page faults at its first read and at its first write.
            self.slots = vec![Slot { index: usize::MAX, value: self.initial }; count];
        }

        self.used = 0;
        for Slot { index, value } in old {
            if value != self.initial {
                *self.get_mut(index) = value;
            }
        }
    }
}
