//! The plainest solver that you can write, for `cargo xtask stress` to compare with.

use std::collections::HashSet;

use gridkit::{InputError, Scanner, SIDES};

fn solve(input: &mut Scanner) -> Result<usize, InputError> {
    let size = input.size(1..=1000)?;
    let map = input.board(size, b".#")?;
    let beside_a_wall = map.find_all(b'#').flat_map(|wall| size.steps(wall, &SIDES));
    Ok(beside_a_wall.filter(|&pos| map[pos] == b'.').collect::<HashSet<_>>().len())
}

fn main() -> std::process::ExitCode {
    gridkit::run("Solves the problem in a plain way.", solve)
}
