//! What Cargo's configuration says and stable Cargo does not report: the compiler, and profiles.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use itertools::Itertools;
use toml_edit::DocumentMut;

/// The files of configuration that Cargo reads when it runs in `folder`, the nearest first.
pub fn config_files(folder: &Path) -> Vec<PathBuf> {
    let home = env::var_os("CARGO_HOME").map(PathBuf::from);
    #[allow(deprecated, reason = "only before Rust 1.87")]
    let home = home.or_else(|| Some(env::home_dir()?.join(".cargo")));
    let find = |it: PathBuf| {
        ["config", "config.toml"].map(|name| it.join(name)).into_iter().find(|it| it.is_file())
    };
    folder.ancestors().map(|it| it.join(".cargo")).chain(home).filter_map(find).collect()
}

/// The compiler that Cargo uses when it runs in `folder`.
pub fn compiler(folder: &Path) -> Result<PathBuf> {
    if let Some(given) = env::var_os("RUSTC").or(env::var_os("CARGO_BUILD_RUSTC")) {
        return Ok(given.into());
    }
    for file in config_files(folder) {
        if let Some(name) = read(&file)?.get("build").and_then(|it| it.get("rustc")?.as_str()) {
            // A path with a folder in it starts beside `.cargo`.
            let base = file.ancestors().nth(2).filter(|_| name.contains(['/', '\\']));
            return Ok(base.unwrap_or("".as_ref()).join(name));
        }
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

pub(crate) fn read(file: &Path) -> Result<DocumentMut> {
    let text =
        fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
    text.parse().with_context(|| format!("in {}", file.display()))
}
