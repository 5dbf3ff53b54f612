//! Rows, columns, then rows of heights `0` to `9`, with `.` for unknown. Cells that share a side
//! differ by at most 1. Prints the board with each height that this forces filled in.
//! ("Planet X", Programmeringsolympiaden 2020)

use gridkit::{bfs, Grid, InputError, Scanner, Writer, SIDES};

fn solve(input: &mut Scanner, out: &mut Writer) -> Result<(), InputError> {
    let size = input.size(1..=1000)?;
    let map = input.board(size, b"0123456789.")?;

    // A cell that is d steps from a height h lies within h - d to h + d.
    let mut bounds = Grid::filled(size, (0, 9));
    for height in 0..=9_u64 {
        let search = bfs(size, map.find_all(b'0' + height as u8), |pos, _, next| {
            size.steps(pos, &SIDES).for_each(|to| next.push(to));
        });
        for (pos, steps) in search.states() {
            let (low, high) = bounds[pos];
            bounds[pos] = (height.saturating_sub(steps).max(low), (height + steps).min(high));
        }
    }
    if bounds.cells().any(|(_, (low, high))| low > high) {
        return Err(input.error("the known heights are too far apart"));
    }
    out.board(&bounds.map(|&(low, high)| if low == high { b'0' + low as u8 } else { b'.' }));
    Ok(())
}

fn main() -> std::process::ExitCode {
    gridkit::run_with_writer("Fills in the heights that are forced.", solve)
}
