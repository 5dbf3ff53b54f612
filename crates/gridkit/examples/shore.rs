//! Rows, columns, then rows of touching 0 (water) and 1 (land). Sea surrounds the board. Prints
//! how many sides of land cells touch the sea, or water that is joined to it.

use gridkit::prelude::*;

const WATER: u8 = b'0';

fn changes(these: &[bool], those: &[bool]) -> usize {
    these.iter().zip(those).filter(|(this, that)| this != that).count()
}

fn main() {
    let (rows, cols) = read();
    let map = read_board(rows, cols).padded(1, WATER);
    let is_sea = map.reach([Pos::new(0, 0)], &SIDES, |&cell| cell == WATER);
    // Whatever touches the sea and is not sea is land.
    let pairs = is_sea.rows().zip(is_sea.rows().skip(1));
    let sides = pairs.map(|(row, below)| changes(row, below) + changes(row, &row[1..]));
    println!("{}", sides.sum::<usize>());
}
