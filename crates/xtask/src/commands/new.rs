//! `new`: a crate and a fixture folder, from the files in `template`.

use std::fs;
use std::io::{stdout, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{bail, ensure, Result};

use crate::project::{write_with_folders, Workspace};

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

const HELPERS: [(&str, &str); 2] = [
    ("crates/__NAME__/examples/__NAME__-generate.rs", include_str!("../template/generate.rs")),
    ("crates/__NAME__/examples/__NAME__-reference.rs", include_str!("../template/reference.rs")),
];

#[derive(clap::Args)]
pub struct Args {
    /// Lower-case letters, digits, `-` and `_`, starting with a letter
    name: String,
    /// Also make a generator and a reference, for `stress` and `bench`
    #[arg(long)]
    helpers: bool,
}

pub fn run(workspace: &Workspace, Args { name, helpers }: &Args) -> Result<ExitCode> {
    ensure_valid(name)?;
    ensure_free(workspace, name)?;
    let files = TEMPLATE.into_iter().chain(HELPERS.into_iter().filter(|_| *helpers));
    if let Err(error) = write_template(workspace.root(), name, files) {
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
         run:     cargo run -p {name} testdata/{name}/sample-1.in\n  \
         check:   cargo xtask check {name}\n  \
         submit:  cargo xtask flatten {name}"
    )?;
    if *helpers {
        writeln!(
            stdout(),
            "  stress:  cargo xtask stress {name}, once crates/{name}/examples suits it"
        )?;
    }
    Ok(ExitCode::SUCCESS)
}

fn ensure_valid(name: &str) -> Result<()> {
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
        _ if name == "gen" || syn::parse_str::<syn::Ident>(&identifier).is_err() => "a keyword",
        "std" | "core" | "alloc" | "proc_macro" | "test" => "one of Rust's own libraries",
        "build" | "deps" | "examples" | "incremental" => "a folder that Cargo builds in",
        _ if is_a_port || ["aux", "con", "nul", "prn"].contains(&name) => "a device on Windows",
        _ => return Ok(()),
    };
    bail!("`{name}` cannot be a name: it is {objection}")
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

fn write_template(
    root: &Path,
    name: &str,
    files: impl Iterator<Item = (&'static str, &'static str)>,
) -> Result<()> {
    let fill =
        |text: &str| text.replace("__NAME__", name).replace("__CRATE__", &name.replace('-', "_"));
    for (path, text) in files {
        write_with_folders(&root.join(fill(path)), fill(text).as_bytes())?;
    }
    Ok(())
}
