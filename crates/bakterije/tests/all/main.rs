//! The tests are one program, as each one more takes time to build.

mod binary;
mod explain;
mod proof;
mod statement;
