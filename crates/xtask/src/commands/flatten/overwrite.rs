//! Keeps `-o` from overwriting a file that the project is built from.

use std::fs;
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
            || is_named_by_a_source(&file)),
        "will not overwrite {}, which the build reads; name another file",
        output.display(),
    );
    Ok(())
}

/// Whether a source in the same package declares it as a module, or has its name in a string.
fn is_named_by_a_source(file: &Path) -> bool {
    let Some(package) = file.ancestors().find(|it| it.join("Cargo.toml").is_file()) else {
        return false;
    };
    let module: PathBuf = file.with_file_name(if file.ends_with("mod.rs") {
        "".as_ref()
    } else {
        file.file_stem().unwrap_or_default()
    });
    let [name, module] =
        [file, &module].map(|it| it.file_name().unwrap_or_default().to_string_lossy());
    let sources = WalkDir::new(package).into_iter().filter_entry(|it| it.file_name() != "target");
    sources.flatten().filter(|it| it.path().extension() == Some("rs".as_ref())).any(|source| {
        let text = fs::read_to_string(source.path()).unwrap_or_default().replace("r#", "");
        let is_above = file.starts_with(source.path().with_file_name(""));
        (is_above && text.contains(&format!("mod {module};")))
            || ['"', '/'].iter().any(|before| text.contains(&format!("{before}{name}\"")))
    })
}
