//! All that a contest solution needs: `use gridkit::prelude::*;` and a plain `fn main()`.
//!
//! The functions here read standard input, or the one FILE argument, through a
//! [`Scanner`](crate::Scanner). None of them waits for more input than it needs, so they suit
//! interactive problems. [The guide](crate) has examples.
//!
//! # Bad input
//!
//! A value that is missing or does not fit its type ends the program with exit code 101. Output that a
//! [`Writer`] holds is still printed. The message names the place in the input, and the line of your
//! solution that was reading:
//!
//! ```text
//! error: line 2, column 3: expected an integer that fits u8, found '300' (read at src/bin/a.rs:5)
//! ```
//!
//! Input that is left unread gets a warning when the program ends, as a value that is missed in a
//! header shifts all that follows. A paste, which is the solution as one file for a judge, gives
//! no such warning.
//!
//! # Threads
//!
//! The input belongs to the first thread that reads it, and [`with_stack`] takes it along. A read
//! on any other thread ends that thread with a message.

mod shared_input;

use self::shared_input::{scan, suspend};
pub use crate::input::Readable;
pub use crate::{bfs, dijkstra, dijkstra_from, BitGrid, Dir, Distances, Grid, Offset, Pos, Size};
pub use crate::{bfs_hashed, dijkstra_hashed, BoardDistances, HashedDistances};
pub use crate::{PrefixSums, ToPrefixSums, UnionFind, Writer};
pub use crate::{KNIGHT_MOVES, SIDES, SIDES_AND_CORNERS};

/// Reads a number, a word as a `String`, a `char`, or a tuple of up to six of those. A `char` is
/// the next one that is not white space, and may touch what follows.
///
/// ```no_run
/// # use gridkit::prelude::*;
/// let (name, age): (String, u32) = read();
/// let share = read::<f64>();
/// ```
#[inline(always)]
#[track_caller]
pub fn read<T: Readable>() -> T {
    scan(T::scan)
}

/// Reads `count` values on any lines. This is the fastest way to read many integers.
///
/// ```no_run
/// # use gridkit::prelude::*;
/// let edges: Vec<(usize, usize, u64)> = read_list(read());
/// ```
#[track_caller]
pub fn read_list<T: Readable>(count: usize) -> Vec<T> {
    scan(|input| T::scan_list(input, count))
}

/// Reads `rows` times `cols` values on any lines, row after row.
#[track_caller]
pub fn read_table<T: Readable>(rows: usize, cols: usize) -> Grid<T> {
    Grid { size: Size { rows, cols }, cells: read_list(rows.saturating_mul(cols)) }
}

/// Reads `rows` lines of `cols` visible ASCII symbols, which may have blanks between.
#[inline]
#[track_caller]
pub fn read_board(rows: usize, cols: usize) -> Grid<u8> {
    scan(|input| input.any_board(Size { rows, cols }))
}

/// Reads a row and a column that count from 1. The result counts from 0.
#[track_caller]
pub fn read_pos() -> Pos {
    scan(|input| Ok(Pos::new(input.ordinal("a row")?, input.ordinal("a column")?)))
}

/// Reads the next line as it stands, blank or not, without its line end. If text is left on the
/// line of the value just read, it reads that text instead.
#[track_caller]
pub fn read_line() -> String {
    scan(|input| input.line().map(String::from))
}

/// Whether only white space is left in the input. This call consumes nothing.
#[inline]
#[track_caller]
pub fn at_end() -> bool {
    scan(|input| input.at_end())
}

/// Runs `work` on a stack of that many `mebibytes`, for a solution that recurses deeply. Only the
/// part that is used takes memory. A recursive flood fill of a million cells needs about 100.
///
/// `work` may read, and so may the code before and after it. `work` runs on a thread of its own, so
/// it must make its own [`Writer`], which prints in order with the writers outside.
///
/// Where a judge forbids threads, or leaves under 128 MiB of address space beside the new stack,
/// `work` runs on the main stack instead. Such judges make the main stack large.
///
/// ```no_run
/// # use gridkit::prelude::*;
/// fn depth(steps: u64) -> u64 {
///     if steps == 0 { 0 } else { 1 + depth(steps - 1) }
/// }
/// with_stack(256, || Writer::stdout().line(depth(read())));
/// ```
pub fn with_stack<T: Send>(mebibytes: usize, work: impl FnOnce() -> T + Send) -> T {
    // The input belongs to one thread, so it is handed to the new thread and then handed back.
    let resume = suspend();
    let (result, resume) = crate::entry::on_stack(mebibytes, || {
        resume();
        (work(), suspend())
    });
    resume();
    result
}
