//! Finds the problems of a Cargo project, reads their settings, and builds their programs.
//!
//! It serves xtask and devkit, so that both take a name or a setting to mean the same.

mod build;
mod names;
mod settings;
mod workspace;

pub use build::Profile;
pub use settings::Settings;
pub use workspace::{folder_of, write_with_folders, Problem, Workspace};
