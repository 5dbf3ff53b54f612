//! Rows, columns, then rows of touching 0 (water) and 1 (land). Sea surrounds the board. Prints
//! how many sides of land cells touch the sea, or water that is joined to it.

use gridkit::prelude::*;

const WATER: u8 = b'0';

/// The number of places at which the two rows differ.
fn differences(first: &[bool], second: &[bool]) -> usize {
    first.iter().zip(second).filter(|(one, other)| one != other).count()
}

fn main() {
    let (rows, cols) = read();
    let map = read_board(rows, cols).padded(1, WATER);
    let is_sea = map.reach([Pos::new(0, 0)], &SIDES, |&cell| cell == WATER);

    // A cell that touches the sea and is not sea is land.
    let mut sides = 0;
    for (row, below) in is_sea.rows().zip(is_sea.rows().skip(1)) {
        sides += differences(row, below) + differences(row, &row[1..]);
    }
    println!("{sides}");
}
