//! The textbook method: 0-1 breadth-first search over the corners, one at a time.
//!
//! `bench` times this solver as the rival, so it is as fast as a contestant would make it.

use gridkit::{InputError, Scanner, Size};

use crate::case::Case;

const NO_TILE: u8 = 0;

pub fn solve(input: &mut Scanner) -> Result<String, InputError> {
    Ok(answer(&Case::read(input)?))
}

pub fn answer(case: &Case) -> String {
    fewest_turns(case).map_or("NO SOLUTION".into(), |turns| turns.to_string())
}

fn fewest_turns(case: &Case) -> Option<usize> {
    let Size { rows, cols } = case.tiles.size();

    // A tile has the index of its top left corner. An empty rim spares the tests for the edges.
    let stride = cols + 2;
    let mut tiles = vec![NO_TILE; (rows + 3) * stride + 1];
    for (line, row) in tiles.chunks_mut(stride).skip(1).zip(case.tiles.rows()) {
        line[1..=cols].copy_from_slice(row);
    }
    let power = stride + 1;
    let lamp = (rows + 1) * stride + cols + 1;

    // `now` holds the corners that `turns` turns reach, and `later` those that take one more.
    let mut now = Vec::with_capacity(tiles.len());
    let mut later = Vec::with_capacity(tiles.len());
    now.push(power as u32);
    let mut seen = vec![false; tiles.len()];
    let mut turns = 0;
    while !now.is_empty() {
        // A corner that was put off may since have been reached for nothing, or be listed twice.
        now.retain(|&corner| !std::mem::replace(&mut seen[corner as usize], true));

        let mut done = 0;
        while let Some(at) = now.get(done).map(|&corner| corner as usize) {
            if at == lamp {
                return Some(turns);
            }
            done += 1;
            for (tile, wire, next) in [
                (at, b'\\', at + stride + 1),
                (at - 1, b'/', at + stride - 1),
                (at - stride, b'/', at - stride + 1),
                (at - stride - 1, b'\\', at - stride - 1),
            ] {
                if tiles[tile] == NO_TILE || seen[next] {
                    continue;
                }
                if tiles[tile] == wire {
                    seen[next] = true;
                    now.push(next as u32);
                } else {
                    later.push(next as u32);
                }
            }
        }

        now.clear();
        std::mem::swap(&mut now, &mut later);
        turns += 1;
    }
    None
}
