//! A count of cases, each with a width, a height and rows of `.`, `#`, fires `*` and you, `@`. Fire
//! spreads a cell a second. Prints the seconds to leave the board, or IMPOSSIBLE. (Baekjoon 5427)

use gridkit::prelude::*;

fn main() {
    let mut out = Writer::stdout();
    for _ in 0..read() {
        let (cols, rows) = read();
        let map = read_board(rows, cols);
        let size = map.size();
        let open = |pos| map.neighbours(pos).filter(|&to| map[to] != b'#');
        let fire = bfs(size, map.find_all(b'*'), |pos, _, next| next.extend(open(pos)));
        // A cell that the fire never reaches has the distance u64::MAX.
        let fire = fire.distances();
        let you = bfs(size, map.find(b'@'), |pos, time, next| {
            next.extend(open(pos).filter(|&to| fire[to] > time + 1));
        });
        match you.distance_to(|pos| Dir::ALL.iter().any(|&dir| !size.contains(pos + dir))) {
            Some(time) => out.line(time + 1),
            None => out.line("IMPOSSIBLE"),
        }
    }
}
