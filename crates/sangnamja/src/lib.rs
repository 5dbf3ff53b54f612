//! How many cells can be reached with at most L moves left and R moves right?
//!
//! Call a sideways move *outward* if it leads away from the start's column, and a *retreat* if it
//! leads back toward it. A path with `t` retreats that ends `d` columns right of the start has made
//! `t` moves left and `d + t` moves right, and likewise on the left. So only the fewest retreats to
//! each cell matter, and that is a shortest path in which all other moves are free.
//!
//! The search takes one level for each count of retreats, and moves 64 cells of a column at once.

mod column;
mod puzzle;
mod search;
mod seeds;

use gridkit::{InputError, Scanner};

/// Reads a puzzle, and returns the number of cells in reach, the start included.
pub fn solve(input: &mut Scanner) -> Result<usize, InputError> {
    puzzle::Puzzle::read(input).map(search::count_reachable)
}
