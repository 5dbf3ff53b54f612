//! How few tiles must be turned to join the top left corner to the bottom right?
//!
//! A wire keeps the parity of row + column, so only half of the corners are *live*, and the lamp is
//! one of them exactly when N + M is even. Seen at 45°, the live corners are an ordinary square
//! grid with one edge for each tile: free if the tile's wire lies along it, and one turn if not.
//!
//! A wave spreads from each end, 8 × 8 corners at a time. They take it in turns to spend one more
//! tile, and the answer is what both have spent when they first overlap.

mod block;
mod lattice;
mod layout;
mod visit;
mod wave;

use std::fmt;

use gridkit::{BitGrid, InputError, Legend, Scanner};

use lattice::Lattice;
use wave::Wave;

const TILES: Legend = Legend::new("a tile", br"/\");

pub enum Answer {
    Turns(usize),
    NoSolution,
}

impl fmt::Display for Answer {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Answer::Turns(turns) => turns.fmt(out),
            Answer::NoSolution => out.write_str("NO SOLUTION"),
        }
    }
}

/// Reads a puzzle, and returns the fewest tiles to turn.
pub fn solve(input: &mut Scanner) -> Result<Answer, InputError> {
    let size = input.size(1..=5000)?;
    let (backslashes, []) = BitGrid::read(input, size, &TILES, b'\\')?;
    if (size.rows + size.cols) % 2 == 1 {
        return Ok(Answer::NoSolution);
    }
    Ok(Answer::Turns(fewest_turns(&Lattice::new(backslashes))))
}

fn fewest_turns(lattice: &Lattice) -> usize {
    let mut moving = &mut Wave::new(lattice, lattice.power);
    let mut resting = &mut Wave::new(lattice, lattice.lamp);
    let mut met = moving.follow_wires(resting) || resting.follow_wires(moving);
    let mut turns = 0;
    while !met {
        met = moving.cross_every_edge(resting) || moving.follow_wires(resting);
        turns += 1;
        std::mem::swap(&mut moving, &mut resting);
    }
    turns
}
