//! Rows, columns, then a table of tolls. Prints the least sum of tolls on a path from the first
//! cell to the last, including both.

use gridkit::prelude::*;

fn main() {
    let (rows, cols) = read();
    let tolls: Grid<u32> = read_table(rows, cols);
    let size = tolls.size();
    let start = Pos::new(0, 0);

    let search = dijkstra(size, [start], |pos, _, next| {
        next.extend(tolls.neighbours(pos).map(|to| (to, tolls[to].into())));
    });
    let rest = search.distance_to(|pos| pos == size.last()).expect("every cell is in reach");
    println!("{}", u64::from(tolls[start]) + rest);
}
