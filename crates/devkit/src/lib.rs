//! The code that the tests and the helpers of all problems share. None of it reaches a judge.
//!
//! A *helper* is a program beside a problem's solver, which `xtask` runs: see [`Generator`],
//! [`validate`] and [`Explanation`]. A *pair*, or *fixture*, is an input file with its expected
//! output: [`Solver`] runs a problem's executable on those.

#![warn(missing_docs)]

mod contract;
mod damage;
mod explanation;
pub mod fixtures;
mod forms;
mod generator;
mod solver;
mod validator;

pub use anstyle::AnsiColor;
pub use damage::assert_agree_on_damaged_input;
pub use explanation::{Explanation, Ink};
pub use generator::{Generator, Recipe, DEFAULT_CASES};
pub use solver::{answer_of, Solver};
pub use validator::validate;
