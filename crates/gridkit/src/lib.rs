//! Input, output, grids and searches for judge solvers, on `std` alone.
//!
//! A solver is a function from a [`Scanner`] to its answer, which `main` hands to [`run`]. For
//! many answers, [`run_with_writer`] gives it a [`Writer`] too. It reads its board as a [`Grid`],
//! steps over it with [`Size::steps`], and searches it with [`bfs`], [`dijkstra`] or
//! [`Grid::components`].
//!
//! ```
//! use gridkit::{bfs, InputError, Scanner, SIDES};
//!
//! /// The most steps from any free cell to the nearest exit.
//! fn solve(input: &mut Scanner) -> Result<u64, InputError> {
//!     let size = input.size(1..=100)?;
//!     let map = input.board(size, b".#E")?;
//!     let search = bfs(size, map.find_all(b'E'), |pos, _, next| {
//!         size.steps(pos, &SIDES).filter(|&to| map[to] != b'#').for_each(|to| next.push(to));
//!     });
//!     Ok(search.states().last().map_or(0, |(_, steps)| steps))
//! }
//!
//! assert_eq!(solve(&mut Scanner::new("2 3\nE#.\n...\n".as_bytes()))?, 4);
//! # Ok::<(), InputError>(())
//! ```
//!
//! The Cargo feature `lean` leaves out the checks and messages that do nothing on a judge. Every
//! public signature stays the same.

#![warn(missing_docs)]

mod bit_grid;
mod dir;
mod entry;
mod grid;
mod input;
mod output;
mod pos;
mod prefix_sums;
pub mod prelude;
mod search;
mod simd;

pub use self::bit_grid::BitGrid;
pub use self::dir::Dir;
pub use self::entry::{run, run_with_stack, run_with_writer};
pub use self::grid::Grid;
pub use self::input::{InputError, Legend, Number, Scanner};
pub use self::output::{lines, words, Joined, Print, Writer};
pub use self::pos::{Offset, Pos, Size, KNIGHT_MOVES, SIDES, SIDES_AND_CORNERS};
pub use self::prefix_sums::{PrefixSums, ToPrefixSums};
pub use self::search::{bfs, dijkstra, Distances, Frontier, Search, Space, Steps, WeightedSteps};
pub use self::search::{Components, Cost, Paths};
