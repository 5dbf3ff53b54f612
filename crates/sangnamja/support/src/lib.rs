//! The code behind this problem's helpers, which its tests use too: the input as a value, a
//! reference solver, a generator and a picture of the answer.
//!
//! This crate does not depend on the solver, so it cannot share a mistake of the solver's.

pub mod case;
pub mod explain;
pub mod generate;
pub mod reference;
