//! Rows, columns, then a table of tolls. Prints the least sum of tolls on a path from the first
//! cell to the last, with both.

use gridkit::{dijkstra, InputError, Pos, Scanner, SIDES};

pub fn solve(input: &mut Scanner) -> Result<u64, InputError> {
    let size = input.size(1..=1000)?;
    let tolls = input.table(size, 0..=1_000_000_u32)?;
    let start = Pos::new(0, 0);
    let search = dijkstra(size, [start], |pos, _, next| {
        size.steps(pos, &SIDES).for_each(|to| next.push(to, tolls[to].into()));
    });
    let rest = search.distance_to(|pos| pos == size.last()).expect("every cell is in reach");
    Ok(u64::from(tolls[start]) + rest)
}

fn main() -> std::process::ExitCode {
    gridkit::run("Finds the cheapest path across a table of tolls.", solve)
}
