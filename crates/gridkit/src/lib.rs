//! Input, output, grids and searches for solutions to contest problems. gridkit uses only `std`.
//!
//! This page is the guide. It shows each part once, and links to the details.
//!
//! # A first solution
//!
//! This solution reads a maze of `.` and `#`, and prints the fewest steps from its top left cell to
//! its bottom right one. One `use` brings in all that a solution needs.
//!
//! ```no_run
//! use gridkit::prelude::*;
//!
//! fn main() {
//!     let (rows, cols) = read();
//!     let map = read_board(rows, cols);
//!     let steps = map.distances([Pos::new(0, 0)], &SIDES, |&cell| cell == b'.');
//!     match steps.get(map.size().last()) {
//!         Some(count) => println!("{count}"),
//!         None => println!("-1"),
//!     }
//! }
//! ```
//!
//! A judge takes a single file and has no gridkit, so `xtask flatten` copies the parts that your
//! solution uses into that file. These pages call the result a *paste*.
//!
//! # Reading
//!
//! The type that you ask for decides what is read. Bad input ends the program with a message that
//! names the line of your solution. The [`prelude`] describes each function.
//!
//! A *board* is a rectangle of symbols, such as `.` and `#`, with one byte to a cell. A *table* is
//! a rectangle of values with blanks between them. Both are read into a [`Grid`].
//!
//! ```no_run
//! # use gridkit::prelude::*;
//! let (rows, cols, name): (usize, usize, String) = read();
//! let prices: Vec<u64> = read_list(rows);
//! let heights: Grid<i32> = read_table(rows, cols);
//! let map: Grid<u8> = read_board(rows, cols);
//! let start = read_pos(); // `1 1` becomes Pos::new(0, 0)
//! let title = read_line();
//! while !at_end() {
//!     let (order, amount): (char, f64) = read();
//! }
//! ```
//!
//! # Moving
//!
//! A [`Pos`] is a row and a column, which count from 0. A [`Size`] is the height and width of a
//! grid. A [`Dir`] is up, right, down or left, and adding one to a position takes a step. An index
//! off the grid panics at your line, while `get` returns `None` there.
//!
//! ```
//! # use gridkit::prelude::*;
//! let map = Grid::from_rows(&["S.#", "..."], b'#');
//! let mut pos = map.find(b'S').unwrap();
//! let dir = Dir::Up.right(); // or `left`, or `reversed`
//! while map.get(pos + dir) == Some(&b'.') {
//!     pos += dir;
//! }
//! assert_eq!(pos, Pos::new(0, 1));
//! assert_eq!(pos - dir, Pos::new(0, 0));
//! assert_eq!(map.neighbours(pos).count(), 3); // only those on the board
//! ```
//!
//! Any other move is an [`Offset`], which is a pair of the rows down and the columns right. The
//! searches take a list of moves: [`SIDES`], [`SIDES_AND_CORNERS`], [`KNIGHT_MOVES`] or your own.
//!
//! ```
//! # use gridkit::prelude::*;
//! let size = Size::new(2, 3);
//! let pos = Pos::new(0, 1);
//! assert_eq!(size.last() - pos, (1, 1)); // the offset between two cells
//! assert_eq!(size.steps(pos, &SIDES_AND_CORNERS).count(), 5); // the moves that stay on the board
//! assert_eq!(size.ray(pos, Dir::Down).count(), 1); // the cells as far as the edge
//! assert_eq!(size.wrap(pos + Dir::Up), Pos::new(1, 1)); // on a board whose edges are joined
//! assert_eq!(Dir::from_letter('v', b"^>v<"), Some(Dir::Down)); // from a char or a byte
//! ```
//!
//! A loop over a grid goes in *reading order*: row after row, each from the left.
//!
//! ```
//! # use gridkit::prelude::*;
//! let mut visits = Grid::filled(Size::new(2, 3), 0);
//! visits[1][2] = 7; // by row and column
//! for pos in visits.positions() {
//!     visits[pos] += pos.row; // by position, which also works on a `Vec<Vec<_>>`
//! }
//! for count in &mut visits {
//!     *count *= 2; // `cells()` gives each value together with its position
//! }
//! assert_eq!(visits.iter().sum::<usize>(), 20);
//! ```
//!
//! # Searching a board
//!
//! A search starts from its *sources*, which have the distance 0. If all that matters is the cell
//! that you are in, use a method of the grid. Those are the fastest searches. [`Grid::distances`]
//! counts the moves, as in the first solution. [`Grid::weighted_distances`] adds up a cost from 0 to
//! 255 for each cell that is entered. With costs of 0 and 1, that is a 0-1 BFS:
//!
//! ```
//! # use gridkit::prelude::*;
//! let map = Grid::from_rows(&["S#.", "X##"], b'X');
//! // The sources may be any iterable, such as the `Option` that `find` gives.
//! let broken = map.weighted_distances(map.find(b'S'), &SIDES, |&cell| match cell {
//!     b'X' => None,    // rock cannot be entered
//!     b'#' => Some(1), // a wall must be broken
//!     _ => Some(0),
//! });
//! assert_eq!(broken[Pos::new(1, 2)], 2);
//! assert_eq!(broken.get(Pos::new(1, 0)), None);
//! ```
//!
//! # Searching over states
//!
//! Often more than the cell matters, such as your facing or the keys that you hold. A *state* is
//! all of that together, as a tuple. A [`Space`] is the set of all possible states, and you write it
//! as a tuple of the same shape: `(size, Dir::ALL)` is the space of the states `(pos, dir)`.
//!
//! [`bfs`] counts the steps, and [`dijkstra`] adds up their costs. Each takes a space, the sources
//! and a closure. The closure gets a state, its distance and `next`. It pushes to `next` the
//! *successors* of that state, which are the states one step further. The [`Search`] runs when you
//! ask it for `distance_to`, `path_to`, `distances` or `states`.
//!
//! ```
//! # use gridkit::prelude::*;
//! let size = Size::new(2, 2);
//! let start = (Pos::new(0, 0), Dir::Right);
//!
//! // A step costs 1, and a turn costs 10.
//! let search = dijkstra((size, Dir::ALL), [start], |(pos, dir), _, next| {
//!     next.push((pos, dir.left()), 10);
//!     next.push((pos, dir.right()), 10);
//!     if size.contains(pos + dir) {
//!         next.push((pos + dir, dir), 1);
//!     }
//! });
//! assert_eq!(search.distance_to(|(pos, _)| pos == size.last()), Some(12));
//! ```
//!
//! # Finding the right call
//!
//! | To get | Use |
//! |---|---|
//! | the fewest moves to each cell | [`map.distances(sources, &SIDES, is_open)`](Grid::distances) |
//! | the least cost of each cell, or a 0-1 BFS | [`map.weighted_distances(sources, &SIDES, cost)`](Grid::weighted_distances) |
//! | the cells in reach, with no distances | [`map.reach(sources, &SIDES, is_open)`](Grid::reach) |
//! | the regions of a board | [`map.components(&SIDES, belongs)`](Grid::components) |
//! | a search with more in its state | [`bfs`] or [`dijkstra`], in a tuple of up to six spaces, such as `(size, -9..=9)`. A huge space takes no memory by itself, but its search is slower. |
//! | a set of keys in the state | the space `(size, 0..1 << count)`, and `keys \| 1 << key` to add a key |
//! | a search over strings, boards or far-apart points | [`bfs_hashed`] or [`dijkstra_hashed`], which need no space |
//! | many successors in one call | `next.extend(states)`, or with costs `next.extend(pairs)` |
//! | sources that start at different costs | [`dijkstra_from`]`(space, [(state, cost)], successors)` |
//! | the moves of a path | `path_to`, which gives each state with its distance. [`Dir::between`] and [`Dir::letter`] turn two cells into a move. |
//! | one distance | `distances.get(pos)`, which is `None` for what was not reached, also off the board. A board's distances are `u32`, and all others are `u64`. |
//! | a sum of distances | `get`, and not an index. For a cell out of reach, `distances[pos]` is the largest value of its type, so the sum would overflow. |
//! | all that was reached, or the farthest | `distances.iter()`, which gives each cell or state in reach with its distance |
//! | regions that grow, or Kruskal's algorithm | [`UnionFind`]`::new(space)`, with `union`, `same`, `size`, `count` and `find` |
//! | the positions of a board, or of its border | [`map.positions()`](Grid::positions), [`size.border()`](Size::border) |
//! | the positions of a row or a column | [`size.row(i)`](Size::row), [`size.column(j)`](Size::column) |
//! | a board turned to the right, or to the left | [`map.rotated(1)`](Grid::rotated), `map.rotated(3)` |
//! | a board flipped, or with a border around it | [`map.mirrored()`](Grid::mirrored), [`map.transposed()`](Grid::transposed), [`map.padded(1, b'#')`](Grid::padded) |
//! | the sum of any rectangle | [`table.prefix_sums()`](Grid::prefix_sums) |
//! | the opposite direction | [`dir.reversed()`](Dir::reversed) |
//! | deep recursion | [`with_stack(256, work)`](prelude::with_stack) |
//!
//! # Printing
//!
//! `println!` is fine for a few lines, but slow for many. For those, use a [`Writer`], which
//! collects the output and prints it in large pieces. Use only one of the two, as text from
//! `println!` would come out ahead of what a writer still holds.
//!
//! A writer flushes by itself when it is dropped, and before gridkit waits for standard input. It
//! also flushes on `process::exit`, but only if its own thread makes that call.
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
//! To look at a table while you debug, use `dbg!(&table)`. For a board, use
//! `eprintln!("{}", map.text())`.
//!
//! # Programs that check their input
//!
//! A contest solution can trust its input, but a validator or a model solution should not. Such a
//! program reads through a [`Scanner`], which takes a range for each value, checks the rows of a
//! table, and returns its errors. [`run`] connects the program to its input and its exit code.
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
//! # The lean form
//!
//! Nobody reads an error message on a judge. So a paste is made with the Cargo feature `lean`, which
//! shortens the messages, and leaves out the FILE argument, UTF-16 input and the warning of unread
//! input. Otherwise it is the same program.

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
