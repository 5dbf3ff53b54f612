//! Which names a new problem may have.

use anyhow::{bail, ensure, Result};
use cargo_metadata::Package;
use cargokit::Workspace;
use itertools::Itertools;

/// Refuses a name that would not work as that of a crate, a binary or a file.
pub fn ensure_valid(name: &str) -> Result<()> {
    let starts_well = name.starts_with(|symbol: char| symbol.is_ascii_lowercase());
    let goes_on_well =
        name.chars().all(|symbol| matches!(symbol, 'a'..='z' | '0'..='9' | '-' | '_'));
    ensure!(
        starts_well && goes_on_well,
        "`{name}` cannot be a name: start with a lower-case letter, \
         and go on with those, digits, `-` or `_` (say, `boj1234`)",
    );

    let identifier = identifier(name);
    let objection = match identifier.as_str() {
        // `gen` became a keyword in edition 2024, which syn does not know yet.
        _ if !flatten::is_name(&identifier) || name == "gen" => "a keyword",
        "std" | "core" | "alloc" | "proc_macro" | "test" => "one of Rust's own libraries",
        "build" | "deps" | "examples" | "incremental" => "a folder that Cargo builds in",
        _ if is_windows_device(name) => "a device on Windows",
        _ => return Ok(()),
    };
    bail!("`{name}` cannot be a name: it is {objection}")
}

/// Refuses a name that a package or a binary has. If the new problem goes into a `package` that
/// exists, the binaries of other packages do not count.
pub fn ensure_free(workspace: &Workspace, package: Option<&Package>, name: &str) -> Result<()> {
    if let Some(other) = package_called(workspace, name) {
        bail!("`{name}` is taken by the package {other} (see Cargo.lock)");
    }

    for problem in workspace.problems() {
        let is_neighbour = package.is_none_or(|package| problem.package.id == package.id);
        let other = &problem.target.name;
        if is_neighbour && identifier(other) == identifier(name) {
            bail!("`{name}` is taken by the binary {other}");
        }
    }
    Ok(())
}

/// How Rust code spells the crate `name`.
pub fn identifier(name: &str) -> String {
    name.replace('-', "_")
}

fn is_windows_device(name: &str) -> bool {
    let port = name.strip_prefix("com").or(name.strip_prefix("lpt"));
    let is_port = port.is_some_and(|number| matches!(number.as_bytes(), [b'1'..=b'9']));
    is_port || ["aux", "con", "nul", "prn"].contains(&name)
}

/// A member or a dependency that is called `name`, with either `-` or `_`. A dependency counts
/// because a second package of its name would make `cargo -p` ambiguous.
fn package_called(workspace: &Workspace, name: &str) -> Option<String> {
    let mut members = workspace.packages().iter().map(|package| &package.name);
    if let Some(member) = members.find(|member| identifier(member) == identifier(name)) {
        return Some(member.clone());
    }

    let spellings = [identifier(name), name.replace('_', "-")];
    spellings.into_iter().dedup().find(|spelling| is_in_lock_file(workspace, spelling))
}

fn is_in_lock_file(workspace: &Workspace, package: &str) -> bool {
    let Ok(answer) = workspace.bare_cargo().args(["pkgid", "--offline", package]).output() else {
        return false;
    };
    // If the package is there in several versions, Cargo fails and lists them.
    let lists_versions = String::from_utf8_lossy(&answer.stderr).contains(&format!("  {package}@"));
    answer.status.success() || lists_versions
}
