//! Rows, columns, a table of integers, a count, and that many queries `top left bottom right`,
//! which count from 1. Prints the sum of each rectangle on a line.

use gridkit::prelude::*;

fn main() {
    let (rows, cols) = read();
    let sums = read_table::<i64>(rows, cols).prefix_sums();
    let mut out = Writer::stdout();
    for _ in 0..read() {
        out.line(sums.sum(read_pos(), read_pos()));
    }
}
