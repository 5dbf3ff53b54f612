//! How few tiles must be turned to join the top left corner to the bottom right?
//!
//! A wire keeps the parity of row + column, so only half of the corners are *live*, and the lamp is
//! one of them exactly when N + M is even. Seen at 45°, the live corners are an ordinary square
//! grid with one edge for each tile: it costs 0 if the wire lies along it, and 1 if not.
//!
//! A wave spreads from each end, 8 × 8 corners at a time. It follows wires for free, and when they
//! lead no further it rises a *level* and crosses every edge that leaves it. The answer is the sum
//! of the two levels when the waves first overlap.

mod block;
mod diamonds;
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

/// A wave rises only once it holds all that its wires reach. A path that cost no more than the sum
/// of the levels would by then have led it into the other wave, even if that one is still short of
/// the end of its own wires. So the sum never passes the answer.
fn fewest_turns(lattice: &Lattice) -> usize {
    let mut moving = &mut Wave::new(lattice, lattice.power);
    let mut resting = &mut Wave::new(lattice, lattice.lamp);
    while !moving.advance(resting) {
        // Equal work keeps a maze at one end from holding up a short cut from the other.
        if moving.work > resting.work {
            std::mem::swap(&mut moving, &mut resting);
        }
    }
    moving.level + resting.level
}
