//! The textbook method: 0-1 breadth-first search for the fewest moves left, cell by cell.
//!
//! `bench` times this solver as the rival, so it is as fast as a contestant would make it.

use gridkit::{InputError, Scanner, Size};

use crate::case::{Case, RawCase};

const FREE: u8 = b'0';
const CLOSED: u8 = b'1';

/// A cell that waits for a visit: its index in the map, and its column.
#[derive(Clone, Copy)]
struct Waiting {
    cell: u32,
    col: u32,
}

pub fn answer(case: &Case) -> usize {
    devkit::answer_of(solve, case).parse().expect("it is a count")
}

pub fn solve(input: &mut Scanner) -> Result<usize, InputError> {
    let RawCase { lefts, rights, symbols, start } = RawCase::read(input)?;
    let Size { rows, cols } = symbols.size();

    // A cell is an index. The map has a wall all round, which spares the tests for its edges.
    let stride = cols + 1;
    let mut map = vec![CLOSED; (rows + 2) * stride];
    for (line, row) in map.chunks_mut(stride).skip(1).zip(symbols.rows()) {
        line[..cols].copy_from_slice(row);
    }
    let first = (start.row + 1) * stride + start.col;
    map[first] = FREE;

    // `now` holds the cells that `spent` moves left reach, and `later` those that take one more.
    let mut now = vec![Waiting { cell: first as u32, col: start.col as u32 }];
    let mut later = Vec::new();
    let mut spent = 0;
    let mut reached = 0;
    while spent <= lefts && !now.is_empty() {
        // Every move left takes one more move right to make up for it.
        let last_col = rights.saturating_add(start.col as u64).saturating_sub(spent);
        let mut enter = |map: &mut [u8], cell: u32, col: u32| {
            let is_new = map[cell as usize] == FREE && u64::from(col) <= last_col;
            if is_new {
                map[cell as usize] = CLOSED;
                reached += 1;
            }
            is_new
        };

        now.retain(|&Waiting { cell, col }| enter(&mut map, cell, col));
        while let Some(Waiting { cell, col }) = now.pop() {
            let stride = stride as u32;
            for (next, col) in [(cell - stride, col), (cell + stride, col), (cell + 1, col + 1)] {
                if enter(&mut map, next, col) {
                    now.push(Waiting { cell: next, col });
                }
            }
            if map[cell as usize - 1] == FREE {
                later.push(Waiting { cell: cell - 1, col: col - 1 });
            }
        }
        std::mem::swap(&mut now, &mut later);
        spent += 1;
    }
    Ok(reached)
}
