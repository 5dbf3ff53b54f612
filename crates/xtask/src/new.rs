//! `new`: a crate and a fixture folder, from the files in `template`.

use std::fs;
use std::io::{stdout, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{bail, ensure, Context, Result};

use crate::workspace::{cargo, Workspace};

/// `__NAME__` is the package's name, and `__CRATE__` is that name in Rust code.
const TEMPLATE: [(&str, &str); 7] = [
    ("crates/__NAME__/Cargo.toml", include_str!("../template/manifest.toml")),
    ("crates/__NAME__/README.md", include_str!("../template/readme.md")),
    ("crates/__NAME__/src/main.rs", include_str!("../template/main.rs")),
    ("crates/__NAME__/src/lib.rs", include_str!("../template/lib.rs")),
    ("crates/__NAME__/tests/binary.rs", include_str!("../template/binary.rs")),
    ("testdata/__NAME__/sample-1.in", include_str!("../template/sample.in")),
    ("testdata/__NAME__/sample-1.out", include_str!("../template/sample.out")),
];

#[derive(clap::Args)]
pub struct Args {
    /// Lower-case letters, digits, `-` and `_`, starting with a letter
    name: String,
}

pub fn run(workspace: &Workspace, Args { name }: &Args) -> Result<ExitCode> {
    ensure_valid(name)?;
    ensure_free(workspace, name)?;
    if let Err(error) = write_template(workspace.root(), name) {
        for parent in ["crates", "testdata"] {
            // Neither was there before, and one may not have been made.
            let _ = fs::remove_dir_all(workspace.root().join(parent).join(name));
        }
        return Err(error);
    }
    writeln!(
        stdout(),
        "Made crates/{name} and testdata/{name}, with an example to replace.\n  \
         solve:   crates/{name}/src/lib.rs\n  \
         run:     cargo run -p {name} < testdata/{name}/sample-1.in\n  \
         check:   scripts/check.sh {name}\n  \
         submit:  scripts/flatten.sh {name}"
    )?;
    Ok(ExitCode::SUCCESS)
}

fn ensure_valid(name: &str) -> Result<()> {
    let is_allowed = |c| matches!(c, 'a'..='z' | '0'..='9' | '-' | '_');
    ensure!(
        name.starts_with(|c: char| c.is_ascii_lowercase()) && name.chars().all(is_allowed),
        "`{name}` cannot be a name: start with a lower-case letter, \
         and go on with those, digits, `-` or `_` (say, `boj1234`)",
    );
    ensure!(name != "gen", "`gen` cannot be a name: it is a keyword in edition 2024");
    // Cargo has its own list of reserved names, so ask it. Its warnings also mean trouble.
    let scratch = tempfile::tempdir()?;
    let trial = cargo()
        .current_dir(&scratch)
        .args(["new", "--color=never", "--vcs=none", name])
        .output()?;
    let messages = String::from_utf8_lossy(&trial.stderr);
    match messages
        .lines()
        .find_map(|line| line.strip_prefix("error: ").or(line.strip_prefix("warning: ")))
    {
        Some(objection) => bail!("`{name}` cannot be a name: {objection}"),
        None => Ok(()),
    }
}

fn ensure_free(workspace: &Workspace, name: &str) -> Result<()> {
    for folder in ["crates", "testdata"].map(|parent| Path::new(parent).join(name)) {
        let exists = workspace.root().join(&folder).symlink_metadata().is_ok();
        ensure!(!exists, "`{name}` is taken: {} exists", folder.display());
    }
    // A dependency of the same name would make `cargo -p` ambiguous.
    let lock = fs::read_to_string(workspace.root().join("Cargo.lock")).unwrap_or_default();
    let locked = lock.lines().filter_map(|line| line.strip_prefix("name = \"")?.strip_suffix('"'));
    let members = workspace.packages().iter().map(|package| package.name.as_str());
    match members.chain(locked).find(|other| other.replace('-', "_") == name.replace('-', "_")) {
        Some(other) => bail!("`{name}` is taken by the package {other} (see Cargo.lock)"),
        None => Ok(()),
    }
}

fn write_template(root: &Path, name: &str) -> Result<()> {
    let fill =
        |text: &str| text.replace("__NAME__", name).replace("__CRATE__", &name.replace('-', "_"));
    for (path, text) in TEMPLATE {
        let path = root.join(fill(path));
        fs::create_dir_all(path.parent().expect("it is in a folder"))
            .and_then(|()| fs::write(&path, fill(text)))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}
