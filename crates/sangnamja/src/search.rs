//! The search, one level for each count of retreats.
//!
//! The map keeps the layout of a `BitGrid`: a word is 64 cells of a column, the words above and
//! below it are its neighbours in memory, and those beside it are one stride away.

use std::mem::swap;

use gridkit::Pos;

use crate::column::flood_column;
use crate::puzzle::Puzzle;
use crate::seeds::{Seed, Seeds};

const TOP_CELL: u64 = 1;
const BOTTOM_CELL: u64 = 1 << 63;

pub fn count_reachable(Puzzle { lefts, rights, free, start }: Puzzle) -> usize {
    // The free cells that are not yet reached.
    let mut open = free;
    open.set(start, true);
    // A cell that is walled up is taken off this count, so in the end it exceeds the open cells by
    // the number that were reached.
    let mut free_cells = open.count();
    let (start_word, start_cell) = open.locate(start);
    let (start_column_top, _) = open.locate(Pos { row: 0, ..start });
    let cols = open.size().cols;
    let stride = open.stride();
    let words = open.words_mut().len();

    // `now` holds the seeds of this level, `later` those of the next, and `batch` those being visited.
    // A level may be a single step, so the lists are swapped often. References make that cheap.
    let mut batch = &mut Seeds::new(words);
    let mut now = &mut Seeds::new(words);
    let mut later = &mut Seeds::new(words);
    now.add(start_word, start_cell);

    for retreats in 0..lefts.min(rights) + 1 {
        // On each side, wall up the first column that the rest of the budget cannot reach.
        let reach_left = lefts - retreats;
        let reach_right = rights - retreats;
        for col in [start.col.wrapping_sub(reach_left + 1), start.col + reach_right + 1] {
            if col < cols {
                open.update_column(col, |cells| {
                    free_cells -= cells.count_ones() as usize;
                    0
                });
            }
        }

        while !now.is_empty() {
            swap(&mut batch, &mut now);
            batch.drain(|seeds| {
                run_outward(seeds, open.words_mut(), start_column_top, stride, now, later)
            });
        }
        if later.is_empty() {
            break;
        }
        swap(&mut now, &mut later);
    }
    free_cells - open.count()
}

/// Moves each seed outward until walls stop it, and floods every word on the way. The other cells
/// that it touches go to `now`, or to `later` if they cost a retreat.
// When it is not inlined, the loop has the registers to itself.
#[inline(never)]
fn run_outward(
    seeds: &[Seed],
    open: &mut [u64],
    start_column_top: usize,
    stride: usize,
    now: &mut Seeds,
    later: &mut Seeds,
) {
    // An index before the map wraps out of range, so all around it is wall.
    let at = |open: &[u64], word: usize| open.get(word).copied().unwrap_or(0);
    for &Seed { mut word, mut cells } in seeds {
        cells &= open[word];
        while cells != 0 {
            cells = flood_column(cells, open[word]);
            open[word] ^= cells;

            // A flood that touches an end of this word goes on in the word above or below. It cannot
            // slip into another column, because the bottom bit of a column's last word is padding,
            // which is never open.
            if cells & TOP_CELL != 0 && at(open, word.wrapping_sub(1)) & BOTTOM_CELL != 0 {
                now.add(word - 1, BOTTOM_CELL);
            }
            if cells & BOTTOM_CELL != 0 && open[word + 1] & TOP_CELL != 0 {
                now.add(word + 1, TOP_CELL);
            }

            let (left, right) = (word.wrapping_sub(stride), word + stride);
            if word >= start_column_top + stride {
                later.add(left, cells & open[left]);
                word = right;
            } else if word < start_column_top {
                later.add(right, cells & open[right]);
                word = left;
            } else {
                // From the start's column, both ways are outward.
                now.add(left, cells & at(open, left));
                word = right;
            }
            cells &= at(open, word);
        }
    }
}
