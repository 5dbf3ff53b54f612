//! The textbook method: 0-1 breadth-first search over the corners, one at a time.
//!
//! `bench` times it as the rival, so it is as lean as a contestant would write it.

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
    let (power, lamp) = (stride + 1, (rows + 1) * stride + cols + 1);

    // The corners that this many turns reach, and those that take one more.
    let (mut now, mut later) = (Vec::with_capacity(tiles.len()), Vec::with_capacity(tiles.len()));
    now.push(power as u32);
    let (mut seen, mut turns) = (vec![false; tiles.len()], 0);
    while !now.is_empty() {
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
                } else if tiles[tile] == wire {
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
