//! An example to replace: what is the largest sum of a row in a table?

use gridkit::prelude::*;

pub fn solve() {
    let (rows, cols): (usize, usize) = read();
    let sums = (0..rows).map(|_| (0..cols).map(|_| read::<i64>()).sum::<i64>());
    println!("{}", sums.max().unwrap_or(0));
}
