//! Finds the problems of a Cargo project, reads their settings, and has Cargo build them.
//!
//! A *problem* is a binary or an example of the project. Start reading at [`Workspace`], to which each
//! module adds its methods. The command-line tool xtask and the test library devkit both use this
//! crate, so that they take a name or a setting to mean the same.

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
