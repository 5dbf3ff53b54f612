//! Keeps `-o` from overwriting a file that the project is built from.

use std::path::{Path, PathBuf};

use anyhow::{ensure, Result};
use walkdir::WalkDir;

/// The `inputs` are those that are known for sure.
pub fn ensure_allowed(inputs: &[PathBuf], output: &Path) -> Result<()> {
    let Ok(file) = output.canonicalize() else { return Ok(()) };
    let is_an_input = inputs.iter().flat_map(|it| it.canonicalize()).any(|it| it == file);
    let fixed_names =
        ["Cargo.toml", "Cargo.lock", "rust-toolchain", "rust-toolchain.toml", "src/lib.rs"];
    ensure!(
        !(is_an_input
            || fixed_names.iter().any(|it| file.ends_with(it))
            || is_read_by_a_source(&file)),
        "will not overwrite {}, which the build reads; name another file",
        output.display(),
    );
    Ok(())
}

/// Whether a source in the same package reads it. That may be another problem, or a test.
fn is_read_by_a_source(file: &Path) -> bool {
    let Some(package) = file.ancestors().find(|it| it.join("Cargo.toml").is_file()) else {
        return false;
    };
    let entries = WalkDir::new(package).into_iter().filter_entry(|it| it.file_name() != "target");
    let mut sources = entries.flatten().filter(|it| it.path().extension() == Some("rs".as_ref()));
    sources.any(|source| flatten::reads(source.path(), file, package))
}
