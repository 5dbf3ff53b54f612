//! What Cargo's configuration says and stable Cargo does not report: the compiler, and profiles.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use itertools::Itertools;
use toml_edit::DocumentMut;

/// The configuration files that Cargo reads when it runs in `folder`, the nearest first.
pub fn config_files(folder: &Path) -> Vec<PathBuf> {
    let config_folders = folder.ancestors().map(|parent| parent.join(".cargo")).chain(cargo_home());
    config_folders.filter_map(|config_folder| config_file_in(&config_folder)).collect()
}

fn cargo_home() -> Option<PathBuf> {
    if let Some(given) = env::var_os("CARGO_HOME") {
        return Some(given.into());
    }
    #[allow(deprecated, reason = "only before Rust 1.87")]
    let home = env::home_dir()?;
    Some(home.join(".cargo"))
}

/// If a folder has a file of each name, Cargo reads the one without the extension.
fn config_file_in(folder: &Path) -> Option<PathBuf> {
    [folder.join("config"), folder.join("config.toml")].into_iter().find(|file| file.is_file())
}

/// The compiler that Cargo uses when it runs in `folder`.
pub fn compiler(folder: &Path) -> Result<PathBuf> {
    if let Some(given) = env::var_os("RUSTC").or(env::var_os("CARGO_BUILD_RUSTC")) {
        return Ok(given.into());
    }

    for file in config_files(folder) {
        let config = read(&file)?;
        let Some(rustc) = config.get("build").and_then(|build| build.get("rustc")?.as_str()) else {
            continue;
        };
        // A bare name is looked up on the PATH. A path starts in the folder that holds `.cargo`.
        let is_path = rustc.contains(['/', '\\']);
        return Ok(match file.parent().and_then(Path::parent) {
            Some(base) if is_path => base.join(rustc),
            _ => rustc.into(),
        });
    }
    Ok("rustc".into())
}

/// Each `NAME` for which the workspace at `root` has a table `[profile.release.package.NAME]`.
pub(crate) fn release_overrides(root: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for file in config_files(root).into_iter().chain([root.join("Cargo.toml")]) {
        let document = read(&file)?;
        let table = document
            .get("profile")
            .and_then(|it| it.get("release")?.get("package")?.as_table_like());
        names.extend(table.into_iter().flat_map(|it| it.iter()).map(|it| it.0.to_owned()));
    }
    Ok(names.into_iter().unique().collect())
}

/// Parses a TOML file.
pub(crate) fn read(file: &Path) -> Result<DocumentMut> {
    let text =
        fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
    text.parse().with_context(|| format!("in {}", file.display()))
}
