//! The plainest solver that you can write, for `stress` to compare with.

use gridkit::prelude::*;

fn main() {
    let (rows, cols) = read();
    let table: Grid<i64> = read_table(rows, cols);
    println!("{}", table.rows().map(|row| row.iter().sum::<i64>()).max().unwrap_or(0));
}
