//! Width, height, then rows of numbers: 1 ripe, 0 unripe, -1 empty. Each day ripeness spreads to
//! the four sides. Prints the days until all are ripe, or -1. (Baekjoon 7576)

use gridkit::{InputError, Scanner, SIDES};

const RIPE: i8 = 1;
const UNRIPE: i8 = 0;

fn solve(input: &mut Scanner) -> Result<i64, InputError> {
    let size = input.width_height(1..=1000, 1..=1000)?;
    let tray = input.table(size, -1..=1)?;
    let days = size.shortest_paths(tray.find_all(RIPE), &SIDES, |_, to| tray[to] == UNRIPE);
    let last_day =
        tray.find_all(UNRIPE).try_fold(0, |last, pos| Some(days.distance(pos)?.max(last)));
    Ok(last_day.map_or(-1, |day| day as i64))
}

fn main() -> std::process::ExitCode {
    gridkit::run("Counts the days until all tomatoes are ripe.", solve)
}
