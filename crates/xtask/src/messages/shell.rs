//! Writes commands for the user to copy: for `sh`, or on Windows for PowerShell.

use std::env;
use std::path::Path;

/// How the user starts this program: through Cargo, or as an installed command.
pub fn xtask() -> &'static str {
    if env::var_os("CARGO_MANIFEST_DIR").is_some() {
        "cargo xtask"
    } else {
        "xtask"
    }
}

/// A path as the user would type it.
pub fn argument(path: &Path) -> String {
    let here = env::current_dir().unwrap_or_default();
    let relative = path.strip_prefix(here).unwrap_or(path).to_string_lossy();
    quoted(if relative.is_empty() { "." } else { &relative })
}

pub fn quoted(word: &str) -> String {
    match shlex::try_quote(word) {
        Ok(quoted) if cfg!(unix) || quoted == word => quoted.into(),
        _ => format!("'{}'", word.replace('\'', "''")),
    }
}

/// A command that copies `files` into `folder`, and first makes the folder if it is missing.
pub fn copy(files: &[&Path], folder: &Path) -> String {
    let (files, target) = (Vec::from_iter(files.iter().map(|it| argument(it))), argument(folder));
    let (make, copy) = match cfg!(windows) {
        true => ("mkdir", format!("cp -LiteralPath {} {target}", files.join(","))),
        false => ("mkdir -p", format!("cp {} {target}", files.join(" "))),
    };
    if folder.is_dir() {
        copy
    } else {
        format!("{make} {target}; {copy}")
    }
}
