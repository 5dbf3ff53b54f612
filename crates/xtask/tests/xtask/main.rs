//! The real xtask, in small workspaces made for each test.

mod check;
mod flatten;
mod helpers;
mod new;
mod scratch;
