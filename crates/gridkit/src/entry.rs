//! The entry points, which connect a solution to standard input, standard output and an exit code.
//!
//! Each calls `start`, which comes from `command_line` in the full form, and from `no_command_line`
//! in the lean one.

#[cfg(not(feature = "lean"))]
mod command_line;
mod exit;
#[cfg(feature = "lean")]
mod no_command_line;
mod stack;
#[cfg(not(feature = "lean"))]
mod stdin_file;

use std::fmt::Display;
use std::process::ExitCode;

use self::command_line::start;
#[cfg(not(feature = "lean"))]
pub use self::command_line::{read_input, warn_of_unread};
use self::exit::print;
#[cfg(feature = "lean")]
use self::no_command_line as command_line;
pub use self::stack::on_stack;
use crate::{InputError, Scanner, Writer};

/// Reads standard input, or the one FILE argument, and prints what `solve` returns and a line end.
/// `--help` shows `about`.
///
/// The exit code is 0 for an answer, 1 for refused input and 2 for a wrong argument. Input that
/// `solve` left unread gets a warning after the answer, but nothing waits for such input.
/// The lean form takes no argument and gives no warning.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     gridkit::run("Prints the area of a board.", |input| Ok(input.size(1..=100)?.area()))
/// }
/// ```
pub fn run<Answer: Display>(
    about: &str,
    solve: impl FnOnce(&mut Scanner) -> Result<Answer, InputError>,
) -> ExitCode {
    start(about, |input| Ok(print(solve(input)?)))
}

/// Like [`run`], but `solve` prints its answers itself, through a [`Writer::stdout`]. Use it for
/// many cases, for large output and for interactive problems. What was written before an input
/// error still comes out.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     gridkit::run_with_writer("Doubles each number.", |input, out| {
///         while !input.at_end()? {
///             out.line(2 * input.read::<i64>()?);
///         }
///         Ok(())
///     })
/// }
/// ```
pub fn run_with_writer(
    about: &str,
    solve: impl FnOnce(&mut Scanner, &mut Writer) -> Result<(), InputError>,
) -> ExitCode {
    start(about, |input| {
        let mut out = Writer::stdout();
        solve(input, &mut out)?;
        Ok(out.finish())
    })
}

/// Like [`run`], on a stack of that many `mebibytes`, for a solution that recurses deeply. Only
/// the part that is used takes memory. A recursive flood fill of a million cells needs about 100.
///
/// Where a judge forbids threads or limits the address space, `solve` runs on the main stack.
/// Such judges make the main stack large.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     gridkit::run_with_stack(256, "Prints a number.", |input| input.read::<u64>())
/// }
/// ```
pub fn run_with_stack<Answer: Display>(
    mebibytes: usize,
    about: &str,
    solve: impl FnOnce(&mut Scanner) -> Result<Answer, InputError> + Send,
) -> ExitCode {
    on_stack(mebibytes, || run(about, solve))
}
