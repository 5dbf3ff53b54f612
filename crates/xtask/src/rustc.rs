//! Compiles one file as a judge does: with no Cargo and no crates.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{ensure, Context, Result};

/// Those that judges offer.
pub const EDITIONS: [&str; 2] = ["2021", "2024"];

pub struct Rustc(PathBuf);

pub struct Built {
    pub program: PathBuf,
    pub warnings: String,
}

impl Rustc {
    pub fn new(path: Option<&Path>) -> Result<Self> {
        Ok(Self(match path {
            // It runs in another folder.
            Some(path) if path.components().count() > 1 => std::path::absolute(path)?,
            Some(name) => name.into(),
            None => env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()).into(),
        }))
    }

    /// Builds `source` in `folder`.
    pub fn build(
        &self,
        source: &str,
        edition: &str,
        flags: &[&str],
        folder: &Path,
    ) -> Result<Built> {
        fs::write(folder.join("main.rs"), source)?;
        let mut command = Command::new(&self.0);
        command.current_dir(folder).args(["main.rs", "--edition", edition]).args(flags);
        for (name, _) in env::vars_os() {
            if name.to_string_lossy().starts_with("CARGO_") {
                command.env_remove(name);
            }
        }
        let output =
            command.output().with_context(|| format!("cannot run {}", self.0.display()))?;
        let messages = String::from_utf8_lossy(&output.stderr);
        ensure!(
            output.status.success(),
            "the flattened file does not compile in edition {edition}:\n\n{}",
            messages.trim_end(),
        );
        let program = folder.join("main").with_extension(env::consts::EXE_EXTENSION);
        Ok(Built { program, warnings: messages.into_owned() })
    }
}
