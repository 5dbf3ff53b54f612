//! Width, height, then rows of numbers: 1 ripe, 0 unripe, -1 empty. Each day ripeness spreads to
//! the four sides. Prints the days until all are ripe, or -1. (Baekjoon 7576)

use gridkit::{bfs, InputError, Scanner, SIDES};

const RIPE: i8 = 1;
const EMPTY: i8 = -1;

fn solve(input: &mut Scanner) -> Result<i64, InputError> {
    let size = input.width_height(1..=1000, 1..=1000)?;
    let tray = input.table(size, EMPTY..=RIPE)?;
    let search = bfs(size, tray.find_all(RIPE), |pos, _, next| {
        size.steps(pos, &SIDES).filter(|&to| tray[to] != EMPTY).for_each(|to| next.push(to));
    });
    let (ripe, days) = search.states().fold((0, 0), |(ripe, _), (_, day)| (ripe + 1, day as i64));
    Ok(if ripe + tray.find_all(EMPTY).count() == size.area() { days } else { -1 })
}

fn main() -> std::process::ExitCode {
    gridkit::run("Counts the days until all tomatoes are ripe.", solve)
}
