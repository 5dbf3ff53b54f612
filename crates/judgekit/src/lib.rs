//! Finds pairs, runs a program within limits, and judges its output.
//!
//! It knows no command and no problem. It serves xtask and devkit, and changes with them.

#![warn(missing_docs)]

pub mod children;
mod compare;
mod excerpt;
mod outcome;
pub mod pairs;
mod program;
mod standard;
mod tolerance;
mod verdict;

pub use compare::{diff, lines, read_answer};
pub use excerpt::excerpt;
pub use outcome::{Ending, Outcome};
pub use program::{Limits, Program, STACK};
pub use standard::Standard;
pub use tolerance::Tolerance;
pub use verdict::{Judgement, Verdict};
