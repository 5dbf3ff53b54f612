//! Turns a binary and its libraries into one source file, in three stages: load, link and shrink.
//!
//! It knows no command line and no pair. It serves xtask, and changes with it.

#![warn(missing_docs)]

mod code;
mod editions;
mod job;
mod link;
mod load;
mod refusals;
mod rustc;
mod shrink;
mod source;
mod text;

use std::path::{Path, PathBuf};
use std::thread::ScopedJoinHandle;

use anyhow::{bail, Context, Result};

pub use code::{reads, Code};
pub use editions::EDITIONS;
use job::{Attempt, Job};
pub use rustc::{Built, Rustc};
pub use source::Crate;
pub use text::is_name;

/// What to flatten, and how.
pub struct Request<'a> {
    /// The binary, and then each library that may be inlined.
    pub crates: &'a [Crate],
    /// The dependencies that are neither inlined nor provided: each name in code, and its package.
    pub unavailable: &'a [(String, String)],
    /// The compiler. Messages show paths from its folder, and its edition does not count.
    pub rustc: &'a Rustc,
    /// The edition that the user has chosen, if any.
    pub edition: Option<&'a str>,
    /// The start of the file's first line.
    pub title: &'a str,
    /// Whether the problem's own code loses its comments too.
    pub compact: bool,
    /// Where the file is built.
    pub folder: &'a Path,
    /// It is called with each step, to show progress.
    pub progress: &'a (dyn Fn(&str) + Sync),
}

/// One source file.
pub struct Flattened {
    /// Its text.
    pub text: String,
    /// The edition to build it in.
    pub edition: String,
    /// What `rustc -O` has made of it.
    pub built: Built,
    /// If it does not compile, the `file:line` that the first error comes from.
    pub fault: Option<String>,
    /// What would go wrong if the judge were set to the other of its usual editions.
    pub elsewhere: Option<String>,
    /// Whether any removal of unused code could be proved.
    pub is_pruned: bool,
    /// The files that it is made of.
    pub sources: Vec<PathBuf>,
}

/// Makes the file, in the first edition in which it is the same program. One that does not compile
/// in any is returned too, so that it can be read.
pub fn flatten(request: &Request) -> Result<Flattened> {
    let job = Job::new(request)?;
    let own_edition = request.edition.unwrap_or(&request.crates[0].edition);
    let (mut refusal, mut broken, mut ruled_out) = (None, None, String::new());
    for edition in job.editions() {
        match job.attempt(edition)? {
            Attempt::Works(file) => return Ok(file),
            Attempt::Differs(message) => refusal = refusal.or(Some(message)),
            Attempt::Broken(bundle) => {
                ruled_out += &format!("\nIn edition {edition}, the file does not compile.");
                broken = (edition == own_edition).then_some(bundle).or(broken);
            }
        }
    }
    if let Some(message) = refusal {
        bail!("{message}{ruled_out}");
    }
    let broken = broken.with_context(|| format!("edition {own_edition} is not known"))?;
    job.explain(&broken, own_edition)
}

fn join<T>(thread: ScopedJoinHandle<T>) -> T {
    thread.join().expect("it does not panic")
}
