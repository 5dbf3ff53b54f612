//! Rows, columns, then rows of heights `0` to `9`, with `.` for unknown. Cells that share a side
//! differ by at most 1. Prints the board with each height that this forces filled in.
//! ("Planet X", Programmeringsolympiaden 2020)

use gridkit::prelude::*;

fn main() {
    let (rows, cols) = read();
    let map = read_board(rows, cols);

    // A cell that is d steps from a height h lies within h - d to h + d.
    let mut bounds = Grid::filled(map.size(), (0, 9));
    for height in 0..=9_u32 {
        let steps = map.distances(map.find_all(b'0' + height as u8), &SIDES, |_| true);
        for (pos, steps) in map.positions().filter_map(|pos| Some((pos, steps.get(pos)?))) {
            let (low, high) = bounds[pos];
            bounds[pos] = (height.saturating_sub(steps).max(low), (height + steps).min(high));
        }
    }
    let symbol = |&(low, high): &_| if low == high { b'0' + low as u8 } else { b'.' };
    Writer::stdout().board(&bounds.map(symbol));
}
