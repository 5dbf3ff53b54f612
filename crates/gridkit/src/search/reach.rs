//! A flood fill that moves 64 cells at a time.

use std::collections::VecDeque;

use super::mask::{window, Mask};
use crate::{Grid, Offset, Pos};

impl<T> Grid<T> {
    /// The cells that `moves` can reach from any of `sources`, entering only cells that `is_open`
    /// accepts. The sources are among them, open or not.
    ///
    /// ```
    /// # use gridkit::{Grid, Pos, SIDES};
    /// let map = Grid::from_rows(&["S.#.", "#.#."], b'#');
    /// let reached = map.reach(map.find(b'S'), &SIDES, |&cell| cell == b'.');
    /// assert_eq!((reached.find_all(true).count(), reached[Pos::new(0, 3)]), (3, false));
    /// ```
    ///
    /// # Panics
    ///
    /// On a source off the board.
    ///
    /// # Cost
    ///
    /// O(cells × moves) at worst, however few are in reach. Most steps take 64 cells at once.
    #[inline(always)]
    #[track_caller]
    pub fn reach(
        &self,
        sources: impl IntoIterator<Item = Pos>,
        moves: &[Offset],
        is_open: impl FnMut(&T) -> bool,
    ) -> Grid<bool> {
        let mask = Mask::new(self, moves, is_open);
        let (mut reached, mut queue) = (vec![0; mask.words.len()], VecDeque::new());
        for source in sources {
            let bit = mask.bit_of(source);
            reached[bit / 64] |= 1 << (bit % 64);
            queue.push_back(bit / 64);
        }
        flood(&mask, &mut reached, queue);

        let mut grid = Grid::filled(self.size, false);
        for (row, cells) in grid.cells.chunks_mut(self.size.cols.max(1)).enumerate() {
            for (chunk, at) in
                cells.chunks_mut(64).zip((mask.bit_of(Pos::new(row, 0))..).step_by(64))
            {
                let bits = window(&reached, at);
                match bits {
                    0 => {}
                    _ => {
                        (0..).zip(chunk).for_each(|(index, cell)| *cell = (bits >> index) & 1 == 1)
                    }
                }
            }
        }
        grid
    }
}

/// Spreads `reached` over the open cells. `queue` holds the words that have gained cells.
fn flood(open: &Mask, reached: &mut [u64], mut queue: VecDeque<usize>) {
    let has_runs = open.shifts.contains(&1) && open.shifts.contains(&-1);
    let mut is_queued = vec![false; reached.len()];
    while let Some(word) = queue.pop_front() {
        is_queued[word] = false;
        let mut cells = reached[word];
        if has_runs && ((cells << 1) | (cells >> 1)) & open.words[word] & !cells != 0 {
            cells = fill_runs(cells, open.words[word] | cells);
            reached[word] = cells;
        }
        for &shift in &open.shifts {
            let first = (64 * word).wrapping_add_signed(shift);
            let moved = u128::from(cells) << (first % 64);
            for &(to, bits) in &[(first / 64, moved as u64), (first / 64 + 1, (moved >> 64) as u64)]
            {
                let gained = bits & open.words[to] & !reached[to];
                if gained != 0 {
                    reached[to] |= gained;
                    if !std::mem::replace(&mut is_queued[to], true) {
                        queue.push_back(to);
                    }
                }
            }
        }
    }
}

/// The runs of `open` bits that hold one of `seeds`, which are open too.
fn fill_runs(seeds: u64, open: u64) -> u64 {
    // A carry runs from each seed to the top of its run.
    let mut filled = seeds | ((open.wrapping_add(seeds) ^ open) & open);
    // Downward there is no carry, so the reach doubles in each step.
    let mut through = open;
    for step in 0..6 {
        filled |= (filled >> (1 << step)) & through;
        through &= through >> (1 << step);
    }
    filled
}
