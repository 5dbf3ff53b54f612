//! The compiler that Cargo's configuration picks, which stable Cargo does not report.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use itertools::Itertools;
use toml_edit::{DocumentMut, Item};

pub struct Compiler {
    pub path: PathBuf,
    /// The names that its flags set with `--cfg`.
    pub conditions: Vec<String>,
    /// The files that say so.
    pub files: Vec<PathBuf>,
}

impl Compiler {
    /// The one that Cargo uses when it runs in `folder`.
    pub fn of(folder: &Path) -> Result<Self> {
        let home = env::var_os("CARGO_HOME").map(PathBuf::from);
        #[allow(deprecated, reason = "only before Rust 1.87")]
        let home = home.or_else(|| Some(env::home_dir()?.join(".cargo")));
        let folders = folder.ancestors().map(|it| it.join(".cargo")).chain(home);
        let find = |it: PathBuf| {
            ["config", "config.toml"].map(|name| it.join(name)).into_iter().find(|it| it.is_file())
        };
        let files = folders.filter_map(find).collect_vec();

        let (mut path, mut for_all, mut for_targets) = (None, Vec::new(), Vec::new());
        for file in &files {
            let config: DocumentMut = fs::read_to_string(file)?
                .parse()
                .with_context(|| format!("in {}", file.display()))?;
            let build = |key| config.get("build")?.get(key);
            // A path with a folder in it starts beside `.cargo`. The nearest file wins.
            let base = |name: &str| file.ancestors().nth(2).filter(|_| name.contains(['/', '\\']));
            let named = build("rustc").and_then(Item::as_str);
            path = path.or(named.map(|name| base(name).unwrap_or("".as_ref()).join(name)));
            for_all.extend(build("rustflags").map(text));
            let targets = config.get("target").and_then(Item::as_table_like).into_iter();
            for_targets.extend(
                targets.flat_map(|it| it.iter()).filter_map(|it| it.1.get("rustflags")).map(text),
            );
        }
        for_all.extend(env::var("CARGO_BUILD_RUSTFLAGS"));
        // Which target is built is not worked out, so the flags for each of them count.
        let flags = (env::var("CARGO_ENCODED_RUSTFLAGS").or(env::var("RUSTFLAGS")))
            .unwrap_or([for_all, for_targets].concat().join(" "));
        let words = flags.split([' ', '=', '\x1F']).filter(|word| !word.is_empty());
        let conditions = words.tuple_windows().filter(|it: &(_, _)| it.0 == "--cfg");

        let given = env::var_os("RUSTC").or(env::var_os("CARGO_BUILD_RUSTC")).map(PathBuf::from);
        let path = given.or(path).unwrap_or("rustc".into());
        Ok(Self { path, conditions: conditions.map(|it| it.1.into()).collect(), files })
    }
}

/// A string, or a list of them with spaces between.
fn text(item: &Item) -> String {
    item.as_array()
        .into_iter()
        .flatten()
        .filter_map(|it| it.as_str())
        .chain(item.as_str())
        .join(" ")
}
