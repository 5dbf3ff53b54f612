//! Shared by the helpers and the tests, each of which uses a part. It uses none of the solver.

#![allow(dead_code)]

pub mod case;
pub mod explain;
pub mod generate;
pub mod reference;
