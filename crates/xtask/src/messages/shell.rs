//! Writes commands for the user to copy: for `sh`, or on Windows for PowerShell.

use std::env;
use std::path::Path;

use itertools::Itertools;

/// How the user starts this program: through Cargo, or as an installed command.
pub fn xtask() -> &'static str {
    if env::var_os("CARGO_MANIFEST_DIR").is_some() {
        "cargo xtask"
    } else {
        "xtask"
    }
}

/// A path as the user would type it in the current folder.
pub fn argument(path: &Path) -> String {
    let here = env::current_dir().unwrap_or_default();
    let relative = path.strip_prefix(here).unwrap_or(path).to_string_lossy();
    quoted(if relative.is_empty() { "." } else { &relative })
}

/// Puts `word` in quotes if the shell needs them.
pub fn quoted(word: &str) -> String {
    match shlex::try_quote(word) {
        Ok(quoted) if cfg!(unix) || quoted == word => quoted.into(),
        // Between single quotes, PowerShell reads two quotes as one.
        _ => format!("'{}'", word.replace('\'', "''")),
    }
}

/// A command that copies `files` into `folder`, and first makes the folder if it is missing.
pub fn copy(files: &[&Path], folder: &Path) -> String {
    let mut sources = files.iter().map(|file| argument(file));
    let destination = argument(folder);
    let copy = if cfg!(windows) {
        format!("cp -LiteralPath {} {destination}", sources.join(","))
    } else {
        format!("cp {} {destination}", sources.join(" "))
    };
    if folder.is_dir() {
        return copy;
    }

    let make_folder = if cfg!(windows) { "mkdir" } else { "mkdir -p" };
    format!("{make_folder} {destination}; {copy}")
}
