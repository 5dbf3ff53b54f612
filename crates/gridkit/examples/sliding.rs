//! A 3 × 3 table of the tiles 1 to 8 and a gap, 0. Prints the fewest slides that put the tiles in
//! order with the gap last, or -1. A state has four bits for each cell. (Baekjoon 1525)

use gridkit::prelude::*;

const SOLVED: usize = 0x0_8765_4321;

fn main() {
    let start = read_list::<usize>(9).iter().rev().fold(0, |state, tile| (state << 4) | tile);
    let (size, shift) = (Size::new(3, 3), |pos: Pos| 4 * (3 * pos.row + pos.col));
    let search = bfs(1 << 36, [start], |state, _, next| {
        let tile = |pos| (state >> shift(pos)) & 15;
        let gap = size.positions().find(|&pos| tile(pos) == 0).expect("the table has a 0");
        for from in size.steps(gap, &SIDES) {
            next.push(state ^ (tile(from) << shift(from)) ^ (tile(from) << shift(gap)));
        }
    });
    println!("{}", search.distance_to(|state| state == SOLVED).map_or(-1, |slides| slides as i64));
}
