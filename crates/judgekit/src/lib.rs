//! Finds pairs, runs a program within limits, and judges its output.
//!
//! It knows no command and no problem. It serves xtask, cargokit and devkit, and changes with them.

#![warn(missing_docs)]

mod checker;
mod comparison;
mod diff;
mod excerpt;
mod feedback;
mod files;
mod interaction;
mod judge;
pub mod launcher;
mod limits;
mod outcome;
mod package;
pub mod pairs;
pub mod processes;
mod program;
mod rule;
mod spec;
mod tolerance;
mod usage;
mod verdict;

pub use checker::Checker;
pub use comparison::Comparison;
pub use diff::diff;
pub use files::{lines, read_answer};
pub use judge::Judgement;
pub use limits::{time_limit, Limits, STACK};
pub use outcome::{Ending, Outcome};
pub use package::specs_of;
pub use program::{plain_words, Program};
pub use rule::{Rule, USUAL_TIME_LIMIT};
pub use spec::{SetBy, Sourced, Spec};
pub use tolerance::Tolerance;
pub use verdict::{Finding, Verdict};
