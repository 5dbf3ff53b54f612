//! All that the tools ask of Cargo: a project's problems, their settings, their crates and their builds.
//!
//! It serves xtask and devkit, so that both take a name or a setting to mean the same.

mod build;
mod config;
mod dependencies;
mod lints;
mod names;
mod settings;
mod test_data;
mod workspace;

pub use build::Profile;
pub use config::{compiler, config_files};
pub use dependencies::{CrateInBuild, Dependencies};
pub use settings::Settings;
pub use test_data::Folders;
pub use workspace::{folder_of, write_with_folders, Problem, Workspace};
