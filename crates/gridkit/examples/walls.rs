//! Rows, columns, then rows of touching 0 (free) and 1 (wall). Prints the fewest cells on a path
//! from the first cell to the last that has at most one wall, or -1. (Baekjoon 2206)

use gridkit::prelude::*;

fn main() {
    let (rows, cols) = read();
    let map = read_board(rows, cols);
    let size = map.size();

    // A state is a cell, and the number of walls that were broken on the way to it.
    let search = bfs((size, 2), [(Pos::new(0, 0), 0)], |(pos, broken), _, next| {
        for to in size.steps(pos, &SIDES) {
            let broken = broken + usize::from(map[to] == b'1');
            if broken < 2 {
                next.push((to, broken));
            }
        }
    });
    let steps = search.distance_to(|(pos, _)| pos == size.last());
    println!("{}", steps.map_or(-1, |steps| steps as i64 + 1));
}
