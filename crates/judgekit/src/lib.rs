//! Finds pairs, runs a program within limits, and judges its output.
//!
//! It knows no command and no problem. It serves xtask and devkit, and changes with them.

#![warn(missing_docs)]

mod checker;
mod comparison;
mod diff;
mod excerpt;
mod files;
mod interaction;
mod judge;
mod limits;
mod memory;
mod outcome;
pub mod pairs;
pub mod processes;
mod program;
mod rules;
mod settings;
mod tolerance;
mod verdict;

pub use checker::Checker;
pub use comparison::Comparison;
pub use diff::diff;
pub use files::{lines, read_answer};
pub use judge::Judgement;
pub use limits::{Limits, STACK};
pub use memory::Peak;
pub use outcome::{Ending, Outcome};
pub use program::{plain_words, Program};
pub use rules::Rules;
pub use settings::Settings;
pub use tolerance::Tolerance;
pub use verdict::Verdict;
