//! Input scanning, grid types and an entry point for judge solvers, on `std` alone.
//!
//! A solver is a function from a [`Scanner`] to something printable, which `main` hands to
//! [`run`]. It reads its board as a [`Grid`], or as a [`BitGrid`] to work on 64 cells at a time.
//!
//! ```
//! use gridkit::{Grid, InputError, Legend, Scanner};
//!
//! const MAP: Legend<1> = Legend::new("a cell", b".#").with_markers([(b'S', "start")]);
//!
//! /// Counts the ways out of the start.
//! fn solve(input: &mut Scanner) -> Result<usize, InputError> {
//!     let size = input.size(1..=100)?;
//!     let (map, [start]) = Grid::read(input, size, &MAP)?;
//!     Ok(map.neighbours(start).filter(|&pos| map[pos] == b'.').count())
//! }
//!
//! assert_eq!(solve(&mut Scanner::new("2 3\n#S.\n...\n".as_bytes()))?, 2);
//! # Ok::<(), InputError>(())
//! ```

#![warn(missing_docs)]

mod bit_grid;
mod dir;
mod entry;
mod grid;
mod input;
mod pos;
mod simd;

pub use bit_grid::BitGrid;
pub use dir::Dir;
pub use entry::run;
pub use grid::Grid;
pub use input::{InputError, Legend, Scanner};
pub use pos::{Pos, Size};
