//! The plainest solver that you can write, for `cargo xtask stress` to compare with.

use std::collections::HashSet;

use gridkit::prelude::*;

fn main() {
    let (rows, cols) = read();
    let map = read_board(rows, cols);
    let beside_a_wall = map.find_all(b'#').flat_map(|wall| map.size().steps(wall, &SIDES));
    println!("{}", beside_a_wall.filter(|&pos| map[pos] == b'.').collect::<HashSet<_>>().len());
}
