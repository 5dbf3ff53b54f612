//! Finds pairs, runs a program within limits, and judges its output.
//!
//! A *pair* is an input with its expected answer. A run of a [`Program`] gives an [`Outcome`], which
//! says how the program ended and what it printed. Judging that by a [`Rule`] gives a [`Finding`],
//! which is a [`Verdict`] with its reason. A [`Judgement`] holds both the outcome and the finding.
//!
//! A *checker* is a program that judges an output, and an *interactor* is one that talks to the
//! solution while it runs. Kattis calls both an *output validator*, or here just a validator. Such a
//! validator may ask for a further run on a new input, which is called a *pass*.
//!
//! This crate knows nothing of Cargo. It serves xtask, cargokit and devkit, and changes with them.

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
pub use program::{literal_words, Program};
pub use rule::{Rule, USUAL_TIME_LIMIT};
pub use spec::{advice_on_io_files, SetBy, Sourced, Spec};
pub use tolerance::Tolerance;
pub use verdict::{Finding, Verdict};
