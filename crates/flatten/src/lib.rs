//! Turns a binary and its libraries into the one source file that an online judge takes.
//!
//! # One program, from start to end
//!
//! Here is a binary, and a library `algo` of two files:
//!
//! ```text
//! main.rs    fn main() { println!("{}", algo::math::double(21)); }
//! lib.rs     pub mod math;
//!            #[cfg(test)] mod tests;
//! math.rs    pub fn double(x: u32) -> u32 { 2 * x }
//!            pub fn quadruple(x: u32) -> u32 { crate::math::double(2 * x) }
//! ```
//!
//! **Load** reads each crate into one text. It puts `math.rs` in the place of `mod math;`, and it
//! removes `mod tests`, since no judge builds tests.
//!
//! **Link** makes the library a module of the binary, and mends the paths that this would break. The
//! result is called the *bundle*:
//!
//! ```text
//! fn main() { println!("{}", crate::algo::math::double(21)); }
//! mod algo { pub mod math {
//!     pub fn double(x: u32) -> u32 { 2 * x }
//!     pub fn quadruple(x: u32) -> u32 { crate::algo::math::double(2 * x) }
//! } }
//! ```
//!
//! **Shrink** removes `quadruple`, because judges limit the size of a file. Removing unused items
//! is called *pruning*. The *solution*, which is the problem's own code, is never pruned. It is not
//! enough that the rest still compiles: without an `impl Drop`, a program compiles and does
//! something else. So shrink compares what rustc makes of the two texts. It uses four terms:
//!
//! - A *listing* is what rustc makes of a text: a hash of each function that the program can call.
//!   Here those are `main`, `double` and some functions of `std`. Two texts with equal listings are
//!   the same program.
//! - The *baseline* is the whole bundle with its listing, which the result must have too.
//! - A *guess* is the bundle without the items that seem to be unused. The first guess follows names:
//!   `main` names `double`, which stays, and nothing names `quadruple`, which goes.
//! - A *round* compiles one guess. If the guess has the baseline's listing, it is proved, and the
//!   compiler's warnings tell what else can go. If not, its errors or its missing functions tell what
//!   the next guess must put back.
//!
//! Last, `editions` checks that no function has changed its meaning, since the crates may be written
//! in several editions and the file has only one. The file is then built with `rustc -O`.
//!
//! [`flatten`] runs all of this. The crate knows no command line and no test data.

#![warn(missing_docs)]

mod code;
mod editions;
mod job;
mod link;
mod load;
mod reads;
mod refusals;
mod rustc;
mod shrink;
mod source;
mod text;

use std::path::{Path, PathBuf};
use std::thread::ScopedJoinHandle;

use anyhow::{bail, Result};

pub use code::Code;
pub use editions::EDITIONS;
use job::{Attempt, Job};
pub use reads::reads;
pub use rustc::{Built, Rustc};
pub use source::Crate;
pub use text::is_name;

/// What to flatten, and how.
pub struct Request<'a> {
    /// The binary, and then each library that may be inlined.
    pub crates: &'a [Crate],
    /// The dependencies that cannot be inlined, and that the judge does not have either: each name in
    /// code, and its package.
    pub unavailable: &'a [(String, String)],
    /// The compiler. Messages show paths from its folder. Its edition is ignored.
    pub rustc: &'a Rustc,
    /// The edition that the user has chosen, if any.
    pub edition: Option<&'a str>,
    /// The start of the file's first line.
    pub title: &'a str,
    /// Whether the problem's own code loses its comments too.
    pub compact: bool,
    /// Where the file is built.
    pub folder: &'a Path,
    /// Receives a few words about each step as it begins.
    pub progress: &'a (dyn Fn(&str) + Sync),
}

/// One source file.
pub struct Flattened {
    /// The file's text.
    pub text: String,
    /// The edition to build the file in.
    pub edition: String,
    /// What `rustc -O` has made of the file.
    pub built: Built,
    /// If the file does not compile, the compiler's errors at the lines of the source files.
    pub errors: Option<String>,
    /// Why the file must not be submitted as edition 2021 or 2024, where that is not its own.
    pub edition_warning: Option<String>,
    /// A sentence for each way in which the file has kept code that may be unused.
    pub warnings: Vec<String>,
    /// The source files that were read.
    pub sources: Vec<PathBuf>,
}

/// Makes the file, in the first edition in which it is the same program. If there is none, and the
/// file does not compile in the solution's own edition, it is returned with its errors.
pub fn flatten(request: &Request) -> Result<Flattened> {
    let job = Job::new(request)?;
    let own_edition = request.edition.unwrap_or(&request.crates[0].edition);

    let mut first_difference = None;
    let mut broken_in_own_edition = None;
    let mut ruled_out = String::new();
    for edition in job.editions() {
        match job.attempt(edition)? {
            Attempt::Works(file) => return Ok(file),
            Attempt::Differs(message) => first_difference = first_difference.or(Some(message)),
            Attempt::Broken(bundle) => {
                ruled_out += &format!("\nIn edition {edition}, the file does not compile.");
                if edition == own_edition {
                    broken_in_own_edition = Some(bundle);
                }
            }
        }
    }

    match (broken_in_own_edition, first_difference) {
        (Some(bundle), difference) => job.explain(&bundle, own_edition, difference),
        (None, Some(difference)) => bail!("{difference}{ruled_out}"),
        (None, None) => bail!("edition {own_edition} is not known"),
    }
}

/// Waits for the result of `thread`. If the thread has panicked, so does the caller.
fn join<T>(thread: ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
