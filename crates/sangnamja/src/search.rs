//! The search, one level for each count of retreats.
//!
//! The map keeps the layout of a `BitGrid`: a word is 64 cells of a column, the words above and
//! below it are its neighbours in memory, and those beside it are one stride away.

use std::mem::swap;
use std::ops::Range;

use crate::column::flood_column;
use crate::puzzle::Puzzle;
use crate::seeds::{Seed, Seeds};

const TOP_CELL: u64 = 1;
const BOTTOM_CELL: u64 = 1 << 63;

pub fn count_reachable(Puzzle { lefts, rights, free, start }: Puzzle) -> usize {
    let (cols, stride) = (free.size().cols, free.stride());
    let start_column = start.col * stride..(start.col + 1) * stride;
    let (start_word, start_cell) = (start_column.start + start.row / 64, 1 << (start.row % 64));

    // The free cells that are not yet reached.
    let mut open = free.into_words();
    open[start_word] |= start_cell;
    let free_cells = count_cells(&open);

    // References, because a level may be a single step, and these are cheap to swap.
    let list = || Seeds::new(open.len());
    let (mut batch, mut now, mut later) = (&mut list(), &mut list(), &mut list());
    now.add(start_word, start_cell);
    for retreats in 0..lefts.min(rights) + 1 {
        // What is left of each budget says how far from the start's column a path may be.
        let first_col = start.col.saturating_sub(lefts - retreats);
        let end_col = cols.min(start.col + (rights - retreats) + 1);
        let level = Level {
            window: first_col * stride..end_col * stride,
            start_column: start_column.clone(),
            stride,
        };
        while !now.is_empty() {
            swap(&mut batch, &mut now);
            batch.drain(|seeds| level.run_outward(seeds, &mut open, now, later));
        }
        if later.is_empty() {
            break;
        }
        swap(&mut now, &mut later);
    }
    free_cells - count_cells(&open)
}

fn count_cells(words: &[u64]) -> usize {
    words.iter().map(|word| word.count_ones() as usize).sum()
}

/// Where a level may go, in indices of words.
struct Level {
    window: Range<usize>,
    start_column: Range<usize>,
    stride: usize,
}

impl Level {
    /// Carries each seed outward until walls stop it, and floods every word on the way. What it
    /// leaves aside goes to `now`, or to `later` if it costs a retreat.
    ///
    /// Out of line, the loop has the registers to itself.
    #[inline(never)]
    fn run_outward(&self, seeds: &[Seed], open: &mut [u64], now: &mut Seeds, later: &mut Seeds) {
        let open = &mut open[..self.window.end];
        let open_at = |open: &[u64], word| match self.window.contains(&word) {
            true => open[word],
            false => 0,
        };
        for &(mut word, mut cells) in seeds {
            cells &= open_at(open, word);
            while cells != 0 {
                cells = flood_column(cells, open[word]);
                open[word] ^= cells;

                if cells & TOP_CELL != 0 && open_at(open, word.wrapping_sub(1)) & BOTTOM_CELL != 0 {
                    now.add(word - 1, BOTTOM_CELL);
                }
                if cells & BOTTOM_CELL != 0 && open[word + 1] & TOP_CELL != 0 {
                    now.add(word + 1, TOP_CELL);
                }

                let (left, right) = (word.wrapping_sub(self.stride), word + self.stride);
                if word >= self.start_column.end {
                    later.add(left, cells & open[left]);
                    word = right;
                } else if word < self.start_column.start {
                    later.add(right, cells & open[right]);
                    word = left;
                } else {
                    now.add(left, cells & open_at(open, left));
                    word = right;
                }
                cells &= open_at(open, word);
            }
        }
    }
}
