//! Finds and reads Cargo's configuration files, whose contents stable Cargo does not report.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use toml_edit::{DocumentMut, Item, Value};

/// The configuration files that Cargo reads when it runs in `folder`. Where two of them set the same
/// key, the earlier one wins.
pub fn config_files(folder: &Path) -> Vec<PathBuf> {
    let config_folders = folder.ancestors().map(|parent| parent.join(".cargo")).chain(cargo_home());
    let mut files = Vec::new();
    for file in config_folders.filter_map(|config_folder| config_file_in(&config_folder)) {
        push_with_includes(file, &mut files);
    }
    files
}

/// Adds `file` to the `files`, and after it those that it includes, of which the last one wins.
fn push_with_includes(file: PathBuf, files: &mut Vec<PathBuf>) {
    // An optional include may be missing.
    let Ok(canonical) = file.canonicalize() else { return };
    if files.iter().any(|listed| listed.canonicalize().is_ok_and(|path| path == canonical)) {
        return;
    }
    files.push(file.clone());

    // A file that cannot be parsed is reported when its settings are read.
    let Ok(config) = read(&file) else { return };
    let Some(include) = config.get("include") else { return };
    for path in included_paths(include).into_iter().rev() {
        push_with_includes(file.with_file_name("").join(path), files);
    }
}

/// The key `include` lists paths, or tables that have a `path`.
fn included_paths(include: &Item) -> Vec<&str> {
    fn path_of(entry: &Value) -> Option<&str> {
        entry.as_str().or_else(|| entry.as_inline_table()?.get("path")?.as_str())
    }

    match include {
        Item::Value(Value::Array(entries)) => entries.iter().filter_map(path_of).collect(),
        Item::ArrayOfTables(tables) => {
            tables.iter().filter_map(|table| table.get("path")?.as_str()).collect()
        }
        _ => Vec::new(),
    }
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

/// Parses a TOML file.
pub(crate) fn read(file: &Path) -> Result<DocumentMut> {
    let text =
        fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
    text.parse().with_context(|| format!("in {}", file.display()))
}
