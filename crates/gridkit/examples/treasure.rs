//! Interactive: after rows and columns, each `? row col` is answered with the Manhattan distance to
//! a hidden cell. Two questions find it.

use gridkit::prelude::*;

fn ask(row: i64, col: i64) -> i64 {
    println!("? {row} {col}");
    read()
}

fn main() {
    let (_, cols): (i64, i64) = read();
    let (left, right) = (ask(1, 1), ask(1, cols));
    let down = (left + right - (cols - 1)) / 2;
    println!("! {} {}", 1 + down, 1 + left - down);
}
