//! A 3 × 3 table of the tiles 1 to 8 and a gap, 0. Prints the fewest slides that put the tiles in
//! order with the gap last, or -1. A state has four bits for each cell. (Baekjoon 1525)

use gridkit::prelude::*;

const SIZE: Size = Size::new(3, 3);
const SOLVED: usize = 0x0_8765_4321;

/// Where the four bits of a cell start within a state.
fn shift(pos: Pos) -> usize {
    4 * (SIZE.cols * pos.row + pos.col)
}

fn main() {
    let mut start = 0;
    for pos in SIZE.positions() {
        start |= read::<usize>() << shift(pos);
    }

    let search = bfs(1 << 36, [start], |state, _, next| {
        let tile = |pos| (state >> shift(pos)) & 0b1111;
        let gap = SIZE.positions().find(|&pos| tile(pos) == 0).expect("the table has a 0");
        for from in SIZE.steps(gap, &SIDES) {
            next.push(state - (tile(from) << shift(from)) + (tile(from) << shift(gap)));
        }
    });
    println!("{}", search.distance_to(|state| state == SOLVED).map_or(-1, |slides| slides as i64));
}
