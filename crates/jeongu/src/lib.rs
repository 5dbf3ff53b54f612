//! How few tiles must be turned to join the top left corner to the bottom right?
//!
//! A wire keeps the parity of row + column. So power reaches only the *even* corners, and the lamp
//! is on one exactly when N + M is even. Seen at 45°, the even corners form an ordinary square grid
//! with one edge for each tile. The edge costs 0 if the wire lies along it, and 1 if not.
//!
//! The shortest path is found by a bidirectional 0-1 BFS, on blocks of 8 × 8 corners. One search
//! starts from each end. It follows wires for free. When they lead no further, it goes to its next
//! *level* by crossing every edge that leaves it. The answer is the sum of the two levels when the
//! searches first share a corner.

mod block;
mod diamonds;
mod lattice;
mod layout;
mod search;
mod visit;

use std::fmt;

use gridkit::{BitGrid, InputError, Legend, Scanner};

use self::lattice::Lattice;
use self::search::Search;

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

/// A search goes to its next level only when it holds all that its wires reach. By then, a path
/// that costs at most the sum of the levels would have led it into the other search. So the sum
/// never passes the answer, even if the other search still has wires to follow.
fn fewest_turns(lattice: &Lattice) -> usize {
    let mut active = &mut Search::new(lattice, lattice.power);
    let mut waiting = &mut Search::new(lattice, lattice.lamp);
    while !active.advance(waiting) {
        // They share the work equally, so that a maze at one end does not hold up the other end.
        if active.visits > waiting.visits {
            std::mem::swap(&mut active, &mut waiting);
        }
    }
    active.level + waiting.level
}
