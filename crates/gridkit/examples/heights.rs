//! Rows, columns, then rows of heights `0` to `9`, with `.` for unknown. Cells that share a side
//! differ by at most 1. Prints the board with each height that this forces filled in.
//! ("Planet X", Programmeringsolympiaden 2020)

use gridkit::{Grid, InputError, Scanner, SIDES};

fn solve(input: &mut Scanner) -> Result<Grid<char>, InputError> {
    let size = input.size(1..=1000)?;
    let map = input.board(size, b"0123456789.")?;

    // A cell that is d steps from a height h lies within h - d to h + d.
    let mut bounds = Grid::filled(size, (0, 9));
    for height in 0..=9_usize {
        let paths = size.shortest_paths(map.find_all(b'0' + height as u8), &SIDES, |_, _| true);
        for pos in size.positions() {
            let Some(steps) = paths.distance(pos) else { break };
            let (low, high) = bounds[pos];
            bounds[pos] = (height.saturating_sub(steps).max(low), (height + steps).min(high));
        }
    }
    if bounds.cells().any(|(_, (low, high))| low > high) {
        return Err(input.error("the known heights are too far apart"));
    }
    Ok(bounds.map(|&(low, high)| if low == high { char::from(b'0' + low as u8) } else { '.' }))
}

fn main() -> std::process::ExitCode {
    gridkit::run("Fills in the heights that are forced.", solve)
}
