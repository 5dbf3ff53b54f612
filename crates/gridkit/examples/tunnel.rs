//! Width, height, then rows of touching 0 (room) and 1 (wall). Prints the fewest walls to break on
//! the way from the first cell to the last. This is a 0-1 BFS. (Baekjoon 1261)

use gridkit::prelude::*;

fn main() {
    let (cols, rows) = read();
    let map = read_board(rows, cols);

    // Entering a room costs 0, and entering a wall costs 1. No cell is closed, so none gives `None`.
    let broken = map.weighted_distances([Pos::new(0, 0)], &SIDES, |&cell| Some(cell - b'0'));
    println!("{}", broken[map.size().last()]);
}
