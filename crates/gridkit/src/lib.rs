//! Input, output, grids and searches for judge solutions, on `std` alone.
//!
//! # A first solution
//!
//! This one reads a maze, and prints the fewest steps from its first cell to its last.
//!
//! ```no_run
//! use gridkit::prelude::*;
//!
//! fn main() {
//!     let (rows, cols) = read();
//!     let map = read_board(rows, cols);
//!     let size = map.size();
//!     let search = bfs(size, [Pos::new(0, 0)], |pos, _, next| {
//!         next.extend(map.neighbours(pos).filter(|&to| map[to] == b'.'));
//!     });
//!     match search.distance_to(|pos| pos == size.last()) {
//!         Some(steps) => println!("{steps}"),
//!         None => println!("-1"),
//!     }
//! }
//! ```
//!
//! # Reading
//!
//! The type that you ask for decides what is read. Bad input ends the program with a message that
//! names your line. See the [`prelude`] for each function.
//!
//! ```no_run
//! # use gridkit::prelude::*;
//! let (rows, cols, name): (usize, usize, String) = read();
//! let prices: Vec<u64> = read_list(rows);
//! let heights: Grid<i32> = read_table(rows, cols); // numbers with blanks between
//! let map: Grid<u8> = read_board(rows, cols); // symbols, such as `.#`
//! let start = read_pos(); // `1 1` is Pos::new(0, 0)
//! let title = read_line();
//! while !at_end() {
//!     let (order, amount): (char, f64) = read();
//! }
//! ```
//!
//! # Moving
//!
//! A [`Pos`] is a row and a column from 0, a [`Size`] is the sides of a board, and a [`Grid`] has a
//! value in each cell. An index off the board panics at your line.
//!
//! ```
//! # use gridkit::prelude::*;
//! let map = Grid::from_rows(&["S.#", "..."], b'#');
//! let mut visits = Grid::filled(Size::new(2, 3), 0);
//! let (mut pos, dir) = (map.find(b'S').unwrap(), Dir::Up.right());
//! while map.get(pos + dir) == Some(&b'.') {
//!     pos += dir;
//!     visits[pos] += 1;
//! }
//! assert_eq!(pos - dir, Pos::new(0, 0)); // a step back
//! assert_eq!(map.size().last() - pos, (1, 1)); // the offset between two cells
//! assert_eq!(map.size().wrap(pos + Dir::Up), Pos::new(1, 1)); // on a board with joined edges
//! assert_eq!(map.neighbours(pos).count(), 3); // only those on the board
//! assert_eq!(map.size().steps(pos, &SIDES_AND_CORNERS).count(), 5); // or KNIGHT_MOVES
//! assert_eq!(map.size().ray(pos, Dir::Down).count(), 1); // as far as the edge
//! assert_eq!(Dir::from_letter(b'v', b"^>v<"), Some(Dir::Down)); // a byte or a char
//!
//! visits[1][2] = 7; // by row and column; a `Vec<Vec<_>>` takes a `Pos` too
//! for count in &mut visits {
//!     *count *= 2; // in reading order; `cells()` adds the positions
//! }
//! assert_eq!(visits.iter().sum::<i32>(), 16);
//! ```
//!
//! A grid can also be [rotated](Grid::rotated), [padded](Grid::padded) and
//! [summed](Grid::prefix_sums).
//!
//! # Searching
//!
//! [`bfs`] and [`dijkstra`] take a [`Space`] of states, the sources, and a closure that pushes the
//! successors of a state. The [`Search`] runs when you ask for `distance_to`, `path_to`,
//! `distances` or `states`.
//!
//! ```
//! # use gridkit::prelude::*;
//! let size = Size::new(2, 2);
//! // A state is a cell and a facing. A step costs 1, and a turn costs 10.
//! let search = dijkstra((size, Dir::ALL), [(Pos::new(0, 0), Dir::Right)], |(pos, dir), _, next| {
//!     next.push((pos, dir.left()), 10);
//!     next.push((pos, dir.right()), 10);
//!     if size.contains(pos + dir) {
//!         next.push((pos + dir, dir), 1);
//!     }
//! });
//! assert_eq!(search.distances()[(size.last(), Dir::Down)], 12);
//! ```
//!
//! | To get | Use |
//! |---|---|
//! | distances on a board, where a state is a cell | [`map.distances(sources, &SIDES, is_open)`](Grid::distances), the fastest search |
//! | a search with more in its state | [`bfs`] or [`dijkstra`], in a space such as `(size, -9..=9)`. A huge space costs nothing by itself, but is slower. |
//! | a search over strings, boards or far-apart points | [`bfs_hashed`] or [`dijkstra_hashed`], with no space |
//! | a set of keys in the state | the space `(size, 0..1 << count)`, and `keys \| 1 << key` to add one |
//! | many successors in one call | `next.extend(states)`, or with costs `next.extend(pairs)` |
//! | sources that start at different costs | [`dijkstra_from`]`(space, [(state, cost)], successors)` |
//! | the moves of a path | `path_to` gives pairs of a state and its distance. [`Dir::between`] and [`Dir::letter`] turn two cells into a move. |
//! | the distance of a cell that may not be in reach | `distances.get(pos)`, an `Option` |
//! | the opposite direction | [`dir.reversed()`](Dir::reversed) |
//! | all cells of a board, or its border | [`map.positions()`](Grid::positions), [`map.size().border()`](Size::border) |
//! | the cells in reach, with no distances | [`map.reach(sources, &SIDES, is_open)`](Grid::reach) |
//! | the regions of a board | [`map.components(&SIDES, belongs)`](Grid::components) |
//! | regions that grow, or Kruskal's algorithm | [`UnionFind`]`::new(space)`, with `union`, `same`, `size`, `count` and `find` |
//! | deep recursion | [`with_stack(256, work)`](prelude::with_stack) |
//!
//! # Printing
//!
//! `println!` is fine for a few lines, but slow for many. Use a [`Writer`] for those. It flushes by
//! itself, also before a read and on `process::exit`. Use only one of the two, as `println!`
//! overtakes what a writer holds.
//!
//! ```
//! # use gridkit::prelude::*;
//! let mut out = Writer::stdout();
//! out.line(("Case", 1, 0.5)); // Case 1 0.5
//! out.line(vec![3, 4, 5]); // 3 4 5
//! out.board(&Grid::from_rows(&["#."], b' ')); // #.
//! writeln!(out, "{:.2}", 1.0 / 3.0); // 0.33
//! ```
//!
//! To look at a table, use `dbg!(&table)`. For a board, use `eprintln!("{}", map.text())`.
//!
//! # Programs that check their input
//!
//! A [`Scanner`] also takes a range for each value, checks the rows of a table, and returns its
//! errors. [`run`] connects such a program to its input and its exit code.
//!
//! ```
//! use gridkit::{InputError, Scanner};
//!
//! fn count_walls(input: &mut Scanner) -> Result<usize, InputError> {
//!     let size = input.size(1..=100)?;
//!     Ok(input.board(size, b".#")?.find_all(b'#').count())
//! }
//!
//! assert_eq!(count_walls(&mut Scanner::new("2 2\n#.\n.#\n".as_bytes())), Ok(2));
//! ```
//!
//! With the Cargo feature `lean`, which a paste has, it is the same program with shorter messages.

#![warn(missing_docs)]
// The first solution is shown whole.
#![allow(clippy::needless_doctest_main)]

mod bit_grid;
mod dir;
mod entry;
mod grid;
mod input;
mod output;
mod pos;
mod positions;
mod prefix_sums;
pub mod prelude;
mod search;
mod simd;
mod size;
mod stdio;

pub use self::bit_grid::BitGrid;
pub use self::dir::Dir;
pub use self::entry::{run, run_with_stack, run_with_writer};
pub use self::grid::Grid;
pub use self::input::{InputError, Legend, Number, Scanner};
pub use self::output::{Print, Writer};
pub use self::pos::{Offset, Pos, KNIGHT_MOVES, SIDES, SIDES_AND_CORNERS};
pub use self::positions::{Neighbours, Positions};
pub use self::prefix_sums::{PrefixSums, ToPrefixSums};
pub use self::search::{bfs, dijkstra, dijkstra_from, Components, Distances, Frontier, Search};
pub use self::search::{bfs_hashed, dijkstra_hashed, HashedDistances, HashedSearch, HashedSteps};
pub use self::search::{BoardDistances, Space, Steps, UnionFind, WeightedSteps};
pub use self::size::Size;
