//! The cells that wait for a visit.

/// Some cells from which a flood is to start.
#[derive(Clone, Copy, Default)]
pub struct Seed {
    /// The index of a word of the map.
    pub word: usize,
    /// The cells, as bits of that word.
    pub cells: u64,
}

/// How many slots are added when the list is full.
const GROWTH: usize = 64;

/// A list may have one slot for this many words of the map, which is a quarter of a bit a cell.
const WORDS_PER_SLOT: usize = 8;

/// A list may have this many slots however small the map is. They take 128 KiB.
const LEAST_CAPACITY: usize = 1 << 13;

/// A list of seeds that never takes much more memory than the map does.
pub struct Seeds {
    /// Only the first `len` slots hold seeds.
    slots: Vec<Seed>,
    len: usize,
    /// Seeds that the list had no room for, laid out like the map. It is rarely needed.
    overflow: Vec<u64>,
    words: usize,
}

impl Seeds {
    pub fn new(words: usize) -> Self {
        // Reserved memory costs nothing until it is written, and the list never has to move.
        let slots = Vec::with_capacity((words / WORDS_PER_SLOT).max(LEAST_CAPACITY));
        Self { slots, len: 0, overflow: Vec::new(), words }
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0 && self.overflow.is_empty()
    }

    /// Whether `cells` is empty is hard to predict, so the slot is written either way.
    #[inline(always)]
    pub fn add(&mut self, word: usize, cells: u64) {
        if self.len >= self.slots.len() {
            self.make_room();
        }
        self.slots[self.len] = Seed { word, cells };
        self.len += usize::from(cells != 0);
    }

    #[cold]
    fn make_room(&mut self) {
        if self.len + GROWTH <= self.slots.capacity() {
            self.slots.resize(self.len + GROWTH, Seed::default());
            return;
        }

        self.overflow.resize(self.words, 0);
        for &Seed { word, cells } in &self.slots {
            self.overflow[word] |= cells;
        }
        self.len = 0;
    }

    /// Hands over every seed, and leaves the list empty.
    #[inline]
    pub fn drain(&mut self, mut visit: impl FnMut(&[Seed])) {
        visit(&self.slots[..std::mem::take(&mut self.len)]);
        if !self.overflow.is_empty() {
            self.drain_overflow(visit);
        }
    }

    #[cold]
    fn drain_overflow(&mut self, mut visit: impl FnMut(&[Seed])) {
        for (word, cells) in self.overflow.drain(..).enumerate() {
            if cells != 0 {
                visit(&[Seed { word, cells }]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_that_overflows_keeps_every_cell_and_stays_small() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut seeds = Seeds::new(5000);
        let capacity = seeds.slots.capacity();
        for count in [1, 50_000, capacity, capacity + 1, 3] {
            let mut added = vec![0; 5000];
            for _ in 0..count {
                let word = rng.usize(..5000);
                let cells = 1 << rng.u32(..64);
                added[word] |= cells;
                seeds.add(word, cells);
                seeds.add(word, 0);
            }
            assert!(!seeds.is_empty());

            let mut drained = vec![0; 5000];
            seeds.drain(|batch| {
                for seed in batch {
                    drained[seed.word] |= seed.cells;
                }
            });
            assert_eq!(drained, added);
            assert!(seeds.is_empty());
            assert_eq!(seeds.slots.capacity(), capacity);
        }
    }
}
