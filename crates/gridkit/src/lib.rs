//! Input scanning, grid types and an entry point for judge solvers, on `std` alone.
//!
//! A solver is a function from a [`Scanner`] to something printable, which `main` hands to
//! [`run`]. It reads its board as a [`Grid`], or as a [`BitGrid`] to work on 64 cells at a time.
//! The board's [`Size`] knows the moves, and finds shortest paths and regions.
//!
//! ```
//! use gridkit::{InputError, Scanner, SIDES};
//!
//! /// The most steps from any free cell to the nearest exit.
//! fn solve(input: &mut Scanner) -> Result<usize, InputError> {
//!     let size = input.size(1..=100)?;
//!     let map = input.board(size, b".#E")?;
//!     let paths = size.shortest_paths(map.find_all(b'E'), &SIDES, |_, to| map[to] != b'#');
//!     Ok(size.positions().filter_map(|pos| paths.distance(pos)).max().unwrap_or(0))
//! }
//!
//! assert_eq!(solve(&mut Scanner::new("2 3\nE#.\n...\n".as_bytes()))?, 4);
//! # Ok::<(), InputError>(())
//! ```

#![warn(missing_docs)]

mod bit_grid;
mod dir;
mod entry;
mod grid;
mod input;
mod output;
mod pos;
mod search;
mod simd;

pub use bit_grid::BitGrid;
pub use dir::Dir;
pub use entry::{run, run_with_stack};
pub use grid::Grid;
pub use input::{InputError, Legend, Number, Scanner};
pub use output::{lines, words, Joined};
pub use pos::{Offset, Pos, Size, SIDES, SIDES_AND_CORNERS};
pub use search::{Cost, Paths};
