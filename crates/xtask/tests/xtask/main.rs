//! The real xtask, in small workspaces made for each test.

mod check;
mod contests;
mod desk;
mod flatten;
mod helpers;
mod interactive;
#[cfg(unix)]
mod launch;
mod listen;
mod misbehaving;
mod names;
mod new;
mod overflows;
mod own_project;
mod packages;
mod report;
mod scratch;
mod solutions;
mod stress;
mod verdicts;
