//! Rows, columns, K, then rows of `.` and `#`. Prints the fewest steps from the first cell to the
//! last that enter at most K cells of `#`, or `nej`. ("Eldberget", Programmeringsolympiaden 2019)

use gridkit::prelude::*;

fn main() {
    let (rows, cols, most_fires): (_, _, usize) = read();
    let map = read_board(rows, cols);
    let size = map.size();

    // A state is a cell, and the number of fires that were entered on the way to it.
    let search = bfs((size, most_fires + 1), [(Pos::new(0, 0), 0)], |(pos, fires), _, next| {
        for to in size.steps(pos, &SIDES) {
            let fires = fires + usize::from(map[to] == b'#');
            if fires <= most_fires {
                next.push((to, fires));
            }
        }
    });
    match search.distance_to(|(pos, _)| pos == size.last()) {
        Some(steps) => println!("{steps}"),
        None => println!("nej"),
    }
}
