//! Keeps `-o` from overwriting a file that the project is built from.

use std::path::{Path, PathBuf};

use anyhow::{bail, Result};
use walkdir::WalkDir;

/// Cargo or rustup reads a file of such a name, although no source mentions it.
const READ_BY_NAME: [&str; 5] =
    ["Cargo.toml", "Cargo.lock", "rust-toolchain", "rust-toolchain.toml", "src/lib.rs"];

/// Fails if a build reads `output`. The `inputs` are the files that this problem's build is known
/// to read.
pub fn ensure_allowed(inputs: &[PathBuf], output: &Path) -> Result<()> {
    // A file that does not exist has no canonical path, and nothing to lose.
    let Ok(file) = output.canonicalize() else { return Ok(()) };

    let is_an_input =
        inputs.iter().any(|input| input.canonicalize().is_ok_and(|path| path == file));
    let is_read_by_name = READ_BY_NAME.iter().any(|name| file.ends_with(name));
    if is_an_input || is_read_by_name || is_read_by_a_source(&file) {
        bail!("will not overwrite {}, which the build reads; name another file", output.display());
    }
    Ok(())
}

/// Whether any source in the package of `file` reads it. That may be another problem, or a test.
fn is_read_by_a_source(file: &Path) -> bool {
    let Some(package) = file.ancestors().find(|folder| folder.join("Cargo.toml").is_file()) else {
        return false;
    };
    WalkDir::new(package)
        .into_iter()
        .filter_entry(|entry| entry.file_name() != "target")
        .flatten()
        .filter(|entry| entry.path().extension() == Some("rs".as_ref()))
        .any(|source| flatten::reads(source.path(), file, package))
}
