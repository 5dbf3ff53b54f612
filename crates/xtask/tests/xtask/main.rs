//! The real xtask, in small workspaces made for each test.

mod check;
mod flatten;
mod helpers;
#[cfg(unix)]
mod launch;
mod misbehaving;
mod new;
mod own_project;
mod packages;
mod scratch;
mod stress;
