//! Interactive: after rows and columns, each `? row col` is answered with the Manhattan distance to
//! a hidden cell. Two questions find it.

use gridkit::prelude::*;

fn ask(row: i64, col: i64) -> i64 {
    println!("? {row} {col}");
    read()
}

fn main() {
    let (_, cols): (i64, i64) = read();
    let from_left = ask(1, 1);
    let from_right = ask(1, cols);

    // Together, the two ways cross the board once and go down to the cell twice.
    let down = (from_left + from_right - (cols - 1)) / 2;
    println!("! {} {}", 1 + down, 1 + from_left - down);
}
