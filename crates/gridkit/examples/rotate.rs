//! Rows, columns, then a table of integers. Prints it turned a quarter clockwise.

use gridkit::prelude::*;

fn main() {
    let (rows, cols) = read();
    Writer::stdout().table(&read_table::<i32>(rows, cols).rotated(1));
}
