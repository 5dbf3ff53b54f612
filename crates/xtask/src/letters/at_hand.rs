//! Remembers the *problem at hand*: the one that the user last clicked, made or named in full.
//!
//! The record is a file in the target folder, so `cargo clean` removes it. It keeps the latest
//! problem of each package, because inside a member's folder only that member counts.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use cargo_metadata::Package;
use cargokit::{Problem, Workspace};
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

const FILE_NAME: &str = "problems-at-hand.json";

/// Where each problem is a package, the record would otherwise grow without end.
const MOST_ENTRIES: usize = 100;

/// A problem that has been at hand. It may have been deleted since.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// Several workspaces may share a target folder.
    workspace: PathBuf,
    pub package: String,
    pub target: String,
}

/// The problem at hand in the workspace, or in just one `member` of it.
pub fn find(workspace: &Workspace, member: Option<&Package>) -> Option<Entry> {
    read(workspace).into_iter().rfind(|entry| {
        entry.workspace == key(workspace)
            && member.is_none_or(|member| member.name == entry.package)
    })
}

/// Makes `problem` the problem at hand. A failure is only a warning, so that the tools still work
/// where the target folder cannot be written.
pub fn remember(workspace: &Workspace, problem: &Problem) {
    let latest = Entry {
        workspace: key(workspace).into(),
        package: problem.package.name.clone(),
        target: problem.target.name.clone(),
    };
    let mut entries = read(workspace);
    if entries.last() == Some(&latest) {
        return;
    }

    entries.retain(|entry| entry.workspace != latest.workspace || entry.package != latest.package);
    entries.push(latest);
    let kept = &entries[entries.len().saturating_sub(MOST_ENTRIES)..];
    if let Err(error) = write(workspace.target_folder(), kept) {
        eprintln!(
            "warning: cannot record that {} is at hand, so name problems in full: {error:#}",
            problem.name
        );
    }
}

/// The workspace's root, if possible relative to the folder that holds `target`. Then a project
/// can be moved together with its record.
fn key(workspace: &Workspace) -> &Path {
    let around_target = workspace.target_folder().with_file_name("");
    workspace.root().strip_prefix(around_target).unwrap_or(workspace.root())
}

/// The entries, oldest first. A file that is missing or damaged has none.
fn read(workspace: &Workspace) -> Vec<Entry> {
    let json = fs::read(workspace.target_folder().join(FILE_NAME)).unwrap_or_default();
    serde_json::from_slice(&json).unwrap_or_default()
}

fn write(target_folder: &Path, entries: &[Entry]) -> Result<()> {
    if !target_folder.exists() {
        // Cargo marks the folder as a cache, for backup tools, only if it makes the folder itself.
        fs::create_dir_all(target_folder)?;
        let tag = "Signature: 8a477f597d28d172789f06886806bc55\n";
        fs::write(target_folder.join("CACHEDIR.TAG"), tag)?;
    }

    // `listen` runs beside other commands, and none of them may read half a file.
    let draft = NamedTempFile::new_in(target_folder)?;
    fs::write(&draft, serde_json::to_vec(entries)?)?;
    draft.persist(target_folder.join(FILE_NAME))?;
    Ok(())
}
