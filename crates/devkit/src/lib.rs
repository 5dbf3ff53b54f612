//! What the problems' tests and helpers share. None of it reaches a judge.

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
