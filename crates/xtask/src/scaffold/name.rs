//! Which names a new problem may have.

use anyhow::{bail, ensure, Result};
use cargo_metadata::Package;
use cargokit::Workspace;
use itertools::Itertools;

pub fn ensure_valid(name: &str) -> Result<()> {
    let is_allowed = |c| matches!(c, 'a'..='z' | '0'..='9' | '-' | '_');
    ensure!(
        name.starts_with(|c: char| c.is_ascii_lowercase()) && name.chars().all(is_allowed),
        "`{name}` cannot be a name: start with a lower-case letter, \
         and go on with those, digits, `-` or `_` (say, `boj1234`)",
    );
    let identifier = name.replace('-', "_");
    let is_a_port = matches!(
        name.as_bytes(),
        [b'c', b'o', b'm', b'1'..=b'9'] | [b'l', b'p', b't', b'1'..=b'9']
    );
    let objection = match &*identifier {
        // `gen` became one in edition 2024, and syn does not know that yet.
        _ if !flatten::is_name(&identifier) || name == "gen" => "a keyword",
        "std" | "core" | "alloc" | "proc_macro" | "test" => "one of Rust's own libraries",
        "build" | "deps" | "examples" | "incremental" => "a folder that Cargo builds in",
        _ if is_a_port || ["aux", "con", "nul", "prn"].contains(&name) => "a device on Windows",
        _ => return Ok(()),
    };
    bail!("`{name}` cannot be a name: it is {objection}")
}

/// A dependency of the same name would make `cargo -p` ambiguous. If the problem goes in a `package`
/// that exists, the binaries of other packages do not count.
pub fn ensure_free(workspace: &Workspace, package: Option<&Package>, name: &str) -> Result<()> {
    let is_same = |other: &&str| other.replace('-', "_") == name.replace('-', "_");
    let is_locked = |spelling: &&str| {
        let asked = workspace.bare_cargo().args(["pkgid", "--offline", spelling]).output();
        // Cargo fails on a package that is there in several versions, and then lists those.
        let listed = format!("  {spelling}@");
        asked.is_ok_and(|it| {
            it.status.success() || String::from_utf8_lossy(&it.stderr).contains(&listed)
        })
    };
    let spellings = [name.replace('-', "_"), name.replace('_', "-")];
    let mut members = workspace.packages().iter().map(|package| package.name.as_str());
    let locked = || spellings.iter().map(String::as_str).dedup().find(is_locked);
    if let Some(other) = members.find(is_same).or_else(locked) {
        bail!("`{name}` is taken by the package {other} (see Cargo.lock)");
    }
    let mut rivals = workspace.problems();
    rivals.retain(|it| package.is_none_or(|package| it.package.id == package.id));
    let binary = rivals.into_iter().map(|it| it.target.name.as_str()).find(is_same);
    binary.map_or(Ok(()), |other| bail!("`{name}` is taken by the binary {other}"))
}
