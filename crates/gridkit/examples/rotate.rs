//! Rows, columns, then a table of integers. Prints it turned a quarter clockwise.

use gridkit::{InputError, Scanner, Writer};

pub fn solve(input: &mut Scanner, out: &mut Writer) -> Result<(), InputError> {
    let size = input.size(1..=1000)?;
    out.table(&input.table::<i32>(size, ..)?.rotated(1));
    Ok(())
}

fn main() -> std::process::ExitCode {
    gridkit::run_with_writer("Turns a table a quarter clockwise.", solve)
}
