//! Rows, columns, a table of integers, a count, and that many queries `top left bottom right`,
//! which count from 1. Prints the sum of each rectangle on a line.

use gridkit::{InputError, Scanner, Writer};

pub fn solve(input: &mut Scanner, out: &mut Writer) -> Result<(), InputError> {
    let size = input.size(1..=1000)?;
    let sums = input.table(size, -1_000_000_000..=1_000_000_000)?.prefix_sums();
    for _ in 0..input.number("the number of queries", 0..=u32::MAX)? {
        let first = input.position("the first corner", size)?;
        let second = input.position("the second corner", size)?;
        out.line(sums.sum(first, second));
    }
    Ok(())
}

fn main() -> std::process::ExitCode {
    gridkit::run_with_writer("Sums rectangles of a table.", solve)
}
