//! Rows, columns, then rows of heights `0` to `9`, with `.` for unknown. Cells that share a side
//! differ by at most 1. Prints the board with each height that this forces filled in.
//! ("Planet X", Programmeringsolympiaden 2020)

use gridkit::prelude::*;

fn main() {
    let (rows, cols) = read();
    let map = read_board(rows, cols);

    // A cell that is d steps from a height h lies within h - d to h + d.
    let mut lowest = Grid::filled(map.size(), 0);
    let mut highest = Grid::filled(map.size(), 9);
    for height in 0..=9_u32 {
        let distances = map.distances(map.find_all(b'0' + height as u8), &SIDES, |_| true);
        for pos in map.positions() {
            if let Some(steps) = distances.get(pos) {
                lowest[pos] = height.saturating_sub(steps).max(lowest[pos]);
                highest[pos] = (height + steps).min(highest[pos]);
            }
        }
    }

    let symbol =
        |pos: Pos| if lowest[pos] == highest[pos] { b'0' + lowest[pos] as u8 } else { b'.' };
    Writer::stdout().board(&Grid::from_fn(map.size(), symbol));
}
