//! Width, height, then rows of numbers: 1 ripe, 0 unripe, -1 empty. Each day ripeness spreads to
//! the four sides. Prints the days until all are ripe, or -1. (Baekjoon 7576)

use gridkit::{bfs, InputError, Scanner, SIDES};

const RIPE: i8 = 1;
const UNRIPE: i8 = 0;

pub fn solve(input: &mut Scanner) -> Result<i64, InputError> {
    let size = input.width_height(1..=1000, 1..=1000)?;
    let mut tray = input.table(size, -1..=RIPE)?;
    let ripe: Vec<_> = tray.find_all(RIPE).collect();
    let search = bfs(size, ripe, |pos, _, next| {
        for to in size.steps(pos, &SIDES) {
            if tray[to] == UNRIPE {
                tray[to] = RIPE;
                next.push(to);
            }
        }
    });
    let days = search.states().last().map_or(0, |(_, day)| day as i64);
    Ok(if tray.find(UNRIPE).is_none() { days } else { -1 })
}

fn main() -> std::process::ExitCode {
    gridkit::run("Counts the days until all tomatoes are ripe.", solve)
}
