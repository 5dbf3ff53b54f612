//! What Cargo says about the user's project, and what it builds.

mod build;
mod dependencies;
mod helper;
mod lints;
mod names;
mod workspace;

pub use dependencies::Dependencies;
pub use helper::Helper;
pub use workspace::{write_with_folders, Problem, Workspace};
