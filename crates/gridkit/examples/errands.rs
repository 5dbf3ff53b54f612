//! Rows, columns, a table of tolls from 1, a count, and that many pairs of cells that count from 1.
//! Prints for each pair the least sum of the tolls of the cells entered on the way.

use gridkit::prelude::*;

fn main() {
    let (rows, cols) = read();
    let tolls: Grid<u8> = read_table(rows, cols);
    let mut out = Writer::stdout();
    for _ in 0..read() {
        let start = read_pos();
        let goal = read_pos();
        let search = dijkstra(tolls.size(), [start], |pos, _, next| {
            next.extend(tolls.neighbours(pos).map(|to| (to, tolls[to].into())));
        });
        out.line(search.distance_to(|pos| pos == goal).unwrap());
    }
}
