//! Which names a new problem may have.

use std::fs;

use anyhow::{bail, ensure, Result};

use crate::project::Workspace;

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self static struct super trait true try type typeof unsafe unsized use virtual \
    where while yield";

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
        _ if KEYWORDS.split(' ').any(|keyword| keyword == name) => "a keyword",
        "std" | "core" | "alloc" | "proc_macro" | "test" => "one of Rust's own libraries",
        "build" | "deps" | "examples" | "incremental" => "a folder that Cargo builds in",
        _ if is_a_port || ["aux", "con", "nul", "prn"].contains(&name) => "a device on Windows",
        _ => return Ok(()),
    };
    bail!("`{name}` cannot be a name: it is {objection}")
}

/// A dependency of the same name would make `cargo -p` ambiguous.
pub fn ensure_free(workspace: &Workspace, name: &str) -> Result<()> {
    let is_same = |other: &&str| other.replace('-', "_") == name.replace('-', "_");
    let lock = fs::read_to_string(workspace.root().join("Cargo.lock")).unwrap_or_default();
    let locked = lock.lines().filter_map(|line| line.strip_prefix("name = \"")?.strip_suffix('"'));
    let members = workspace.packages().iter().map(|package| package.name.as_str());
    if let Some(other) = members.chain(locked).find(is_same) {
        bail!("`{name}` is taken by the package {other} (see Cargo.lock)");
    }
    let binary = workspace.problems().into_iter().map(|it| it.target.name.as_str()).find(is_same);
    binary.map_or(Ok(()), |other| bail!("`{name}` is taken by the binary {other}"))
}
