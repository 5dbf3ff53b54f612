//! Rows, columns, then rows of touching 0 (free) and 1 (wall). Prints the fewest cells on a path
//! from the first cell to the last that has at most one wall, or -1. (Baekjoon 2206)

use gridkit::{bfs, InputError, Pos, Scanner, SIDES};

pub fn solve(input: &mut Scanner) -> Result<i64, InputError> {
    let size = input.size(1..=1000)?;
    let map = input.board(size, b"01")?;
    // A state is a cell, and the number of walls that were broken on the way to it.
    let search = bfs((size, 2), [(Pos::new(0, 0), 0)], |(pos, broken), _, next| {
        for to in size.steps(pos, &SIDES) {
            let broken = broken + usize::from(map[to] == b'1');
            if broken < 2 {
                next.push((to, broken));
            }
        }
    });
    Ok(search.distance_to(|(pos, _)| pos == size.last()).map_or(-1, |steps| steps as i64 + 1))
}

fn main() -> std::process::ExitCode {
    gridkit::run("Finds the shortest path that breaks at most one wall.", solve)
}
