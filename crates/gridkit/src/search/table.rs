//! A number for each index, at a cost that follows the indices in use.

/// A hash table with linear probing while few of its indices are in use, and then a vector.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// It is empty at first, so its bounds check also tells which form the table has.
    dense: Vec<u64>,
    /// Pairs of an index and its value. Their number is a power of two, and some are always free.
    /// A slot is free while it has the initial value, so no value may go back to that.
    slots: Vec<(usize, u64)>,
    used: usize,
    /// How many slots may be in use before it grows.
    room: usize,
    length: usize,
    initial: u64,
}

impl Table {
    /// Each index below `length` has the value `initial`.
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

    /// Inlined, this would take registers from a loop that needs only the vector.
    #[inline(never)]
    fn look_up(&self, index: usize) -> &u64 {
        if self.slots.is_empty() {
            return &self.initial;
        }
        &self.slots[self.find(index)].1
    }

    #[inline(always)]
    pub fn get_mut(&mut self, index: usize) -> &mut u64 {
        if index < self.dense.len() {
            return &mut self.dense[index];
        }
        self.insert(index)
    }

    /// Gives `index` its place in the vector, for a table whose indices come into use in order.
    #[inline]
    pub fn include(&mut self, index: usize) {
        if index == self.dense.len() {
            self.dense.push(self.initial);
        }
    }

    /// The slot that has `index`, or else the free one where it belongs.
    #[inline(always)]
    fn find(&self, index: usize) -> usize {
        // The first product spreads an index upward, and the second mixes its halves. With one
        // alone, indices at some strides would fall into long runs of slots.
        let spread = (index as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let hash = (spread ^ (spread >> 32)).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
        let mask = self.slots.len() - 1;
        let mut slot = hash as usize & mask;
        while self.slots[slot].0 != index && self.slots[slot].1 != self.initial {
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
        let slot = self.find(index);
        self.used += usize::from(self.slots[slot].1 == self.initial);
        self.slots[slot].0 = index;
        &mut self.slots[slot].1
    }

    /// Takes more slots, or changes to the vector. That is faster once a sixty-fourth of the indices
    /// are in use, but it must not take much more memory than the slots would.
    #[cold]
    fn grow(&mut self) {
        // Most searches are short, so the slots grow eightfold up to a mebibyte, and then double.
        let old = std::mem::take(&mut self.slots);
        let count = (8 * old.len()).clamp(256, 1 << 16).max(2 * old.len());
        // A large table is filled further, as its memory matters more.
        self.room = if count < 1 << 20 { count / 2 } else { count / 4 * 3 };
        if self.used.max(32) >= self.length / 64 && self.length <= (2 * count).max(1 << 23) {
            self.dense = vec![self.initial; self.length];
        } else {
            // Memory of zeros would come untouched, and each page would fault at its first read and
            // again at its first write.
            self.slots = vec![(usize::MAX, self.initial); count];
        }
        self.used = 0;
        for (index, value) in old {
            if value != self.initial {
                *self.get_mut(index) = value;
            }
        }
    }
}
