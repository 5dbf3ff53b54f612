//! The cells in reach, by a flood fill that moves 64 cells at a time.

use std::collections::VecDeque;

use super::mask::{window, Mask};
use crate::{Grid, Offset, Pos, Size};

impl<T> Grid<T> {
    /// The cells that `moves` can reach from any of `sources`, entering only cells that `is_open`
    /// accepts. The sources are among them, open or not.
    ///
    /// ```
    /// # use gridkit::{Grid, Pos, SIDES};
    /// let map = Grid::from_rows(&["S.#.", "#.#."], b'#');
    /// let reached = map.reach(map.find(b'S'), &SIDES, |&cell| cell == b'.');
    /// assert_eq!(reached.find_all(true).count(), 3);
    /// assert!(!reached[Pos::new(0, 3)]);
    /// ```
    ///
    /// # Panics
    ///
    /// On a source off the board.
    ///
    /// # Cost
    ///
    /// O(cells × moves) at worst, however few are in reach. Most steps take 64 cells at once.
    #[doc(alias = "flood_fill")]
    #[inline(always)]
    #[track_caller]
    pub fn reach(
        &self,
        sources: impl IntoIterator<Item = Pos>,
        moves: &[Offset],
        is_open: impl FnMut(&T) -> bool,
    ) -> Grid<bool> {
        let mask = Mask::new(self, moves, is_open);
        let mut reached = vec![0; mask.words.len()];
        let mut queue = VecDeque::new();
        for source in sources {
            let bit = mask.bit_of(source);
            reached[bit / 64] |= 1 << (bit % 64);
            queue.push_back(bit / 64);
        }

        flood(&mask, &mut reached, queue);
        unpack(&mask, &reached, self.size)
    }
}

/// Spreads `reached` over the open cells. `queue` holds the indices of the words that have gained
/// cells, and whose moves have yet to be made.
fn flood(open: &Mask, reached: &mut [u64], mut queue: VecDeque<usize>) {
    let moves_sideways = open.shifts.contains(&1) && open.shifts.contains(&-1);
    let mut is_queued = vec![false; reached.len()];
    while let Some(word) = queue.pop_front() {
        is_queued[word] = false;

        // Filling a word's runs at once spares up to 63 more visits to it.
        let mut cells = reached[word];
        let beside = (cells << 1) | (cells >> 1);
        if moves_sideways && beside & open.words[word] & !cells != 0 {
            cells = fill_runs(cells, open.words[word] | cells);
            reached[word] = cells;
        }

        let mut enter = |to: usize, cells: u64| {
            let gained = cells & open.words[to] & !reached[to];
            if gained != 0 {
                reached[to] |= gained;
                if !is_queued[to] {
                    is_queued[to] = true;
                    queue.push_back(to);
                }
            }
        };
        for &shift in &open.shifts {
            // The 64 moved cells lie across two words.
            let first = (64 * word).wrapping_add_signed(shift);
            let moved = u128::from(cells) << (first % 64);
            enter(first / 64, moved as u64);
            enter(first / 64 + 1, (moved >> 64) as u64);
        }
    }
}

/// Spreads `seeds` over the runs of `open` bits that hold them. `seeds` must lie within `open`.
///
/// ```text
/// open    0111011101
/// seeds   0010000001
/// result  0111000001
/// ```
fn fill_runs(seeds: u64, open: u64) -> u64 {
    // Adding a seed sends a carry to the high end of its run.
    let mut filled = seeds | ((open.wrapping_add(seeds) ^ open) & open);

    // Nothing carries toward the low end, so the cells jump there over stretches that are open.
    let mut landings = open;
    for jump in [1, 2, 4, 8, 16, 32] {
        filled |= (filled >> jump) & landings;
        landings &= landings >> jump;
    }
    filled
}

/// Turns `words`, which are laid out like `mask`, into a grid.
#[inline(always)]
fn unpack(mask: &Mask, words: &[u64], size: Size) -> Grid<bool> {
    let mut grid = Grid::filled(size, false);
    for (row, cells) in grid.cells.chunks_mut(size.cols.max(1)).enumerate() {
        let mut first = mask.bit_of(Pos::new(row, 0));
        for chunk in cells.chunks_mut(64) {
            let bits = window(words, first);
            if bits != 0 {
                for (index, cell) in chunk.iter_mut().enumerate() {
                    *cell = (bits >> index) & 1 == 1;
                }
            }
            first += 64;
        }
    }
    grid
}
