//! Rows, columns, then rows of touching 0 (water) and 1 (land). Sea surrounds the board. Prints
//! how many sides of land cells touch the sea, or water that is joined to it.

use gridkit::{InputError, Pos, Scanner, SIDES};

const WATER: u8 = b'0';

fn changes(these: &[bool], those: &[bool]) -> usize {
    these.iter().zip(those).filter(|(this, that)| this != that).count()
}

pub fn solve(input: &mut Scanner) -> Result<usize, InputError> {
    let size = input.size(1..=1000)?;
    let map = input.board(size, b"01")?.padded(1, WATER);
    let is_sea = map.reach([Pos::new(0, 0)], &SIDES, |&cell| cell == WATER);
    // Whatever touches the sea and is not sea is land.
    let pairs = is_sea.rows().zip(is_sea.rows().skip(1));
    Ok(pairs.map(|(row, below)| changes(row, below) + changes(row, &row[1..])).sum())
}

fn main() -> std::process::ExitCode {
    gridkit::run("Measures the shore of the open sea.", solve)
}
