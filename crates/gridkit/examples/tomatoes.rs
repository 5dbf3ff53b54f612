//! Width, height, then rows of numbers: 1 ripe, 0 unripe, -1 empty. Each day ripeness spreads to
//! the four sides. Prints the days until all are ripe, or -1. (Baekjoon 7576)

use gridkit::prelude::*;

const RIPE: i8 = 1;
const UNRIPE: i8 = 0;

fn main() {
    let (cols, rows) = read();
    let mut tray = read_table(rows, cols);
    let ripe: Vec<_> = tray.find_all(RIPE).collect();

    let search = bfs(tray.size(), ripe, |pos, _, next| {
        for to in tray.neighbours(pos) {
            if tray[to] == UNRIPE {
                tray[to] = RIPE;
                next.push(to);
            }
        }
    });
    let days = search.states().last().map_or(0, |(_, day)| day as i64);
    println!("{}", if tray.find(UNRIPE).is_none() { days } else { -1 });
}
