//! A count of cases, each with a width, a height and rows of `.`, `#`, fires `*` and you, `@`. Fire
//! spreads a cell a second. Prints the seconds to leave the board, or IMPOSSIBLE. (Baekjoon 5427)

use gridkit::prelude::*;

fn main() {
    let mut out = Writer::stdout();
    for _ in 0..read() {
        let (cols, rows) = read();
        let map = read_board(rows, cols);

        // A cell that the fire never reaches has the distance u32::MAX.
        let fire = map.distances(map.find_all(b'*'), &SIDES, |&cell| cell != b'#');
        let you = bfs(map.size(), map.find(b'@'), |pos, time, next| {
            let is_safe = |&to: &Pos| map[to] != b'#' && u64::from(fire[to]) > time + 1;
            next.extend(map.neighbours(pos).filter(is_safe));
        });

        let is_on_border = |pos| map.neighbours(pos).count() < 4;
        match you.distance_to(is_on_border) {
            Some(time) => out.line(time + 1),
            None => out.line("IMPOSSIBLE"),
        }
    }
}
