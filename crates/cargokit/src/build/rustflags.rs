//! Keeps the user's own flags for rustc from changing a verdict.
//!
//! Cargo passes `RUSTFLAGS` and its like after the flags of a profile, so they win over every
//! setting. The options that would make a program behave or run otherwise than on a judge are
//! therefore taken out. All others, such as `--cfg local` or a linker, stay.
//!
//! Stable Cargo does not report the flags, so this module finds them by [Cargo's rules]. The crate
//! `cargo-config2` does that too, but it does not follow a configuration's `include`.
//!
//! [Cargo's rules]: https://doc.rust-lang.org/cargo/reference/config.html#buildrustflags

use std::collections::BTreeMap;
use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::{ensure, Context, Result};
use cargo_platform::{Cfg, Platform};
use toml_edit::Item;

use crate::config::{compiler, config_files, read};

/// This variable wins over every other source of flags, and has this character between them.
const ENCODED: &str = "CARGO_ENCODED_RUSTFLAGS";
const SEPARATOR: &str = "\x1f";

/// The options of `rustc -C` that are taken out. The profile decides the first four. The last two
/// use instructions of this machine's processor that no judge promises.
const REMOVED_OPTIONS: [&str; 6] =
    ["overflow-checks", "debug-assertions", "opt-level", "panic", "target-cpu", "target-feature"];

/// Has `cargo`, which runs in `root`, build without the flags that would change a verdict. If the
/// user has none of those, the command stays as it is.
pub(super) fn restrict(cargo: &mut Command, root: &Path) -> Result<()> {
    let flags = match from_environment() {
        Some(flags) => flags,
        None => {
            let configured = Configured::read(root)?;
            // Choosing among the lists takes runs of rustc, which most users need not wait for.
            if configured.lists().all(|list| harmless(list) == *list) {
                return Ok(());
            }
            configured.choose(root)?
        }
    };
    let kept = harmless(&flags);
    if kept != flags {
        cargo.env(ENCODED, kept.join(SEPARATOR));
    }
    Ok(())
}

/// The `flags` without those that would change a verdict.
fn harmless(flags: &[String]) -> Vec<String> {
    let mut kept = Vec::new();
    let mut rest = flags;
    loop {
        rest = match rest {
            [] => return kept,
            [flag, option, rest @ ..] if flag == "-C" || flag == "--codegen" => {
                if !is_removed(option) {
                    kept.extend([flag.clone(), option.clone()]);
                }
                rest
            }
            [flag, rest @ ..] => {
                let option = flag.strip_prefix("-C").or(flag.strip_prefix("--codegen="));
                if flag != "-O" && !option.is_some_and(is_removed) {
                    kept.push(flag.clone());
                }
                rest
            }
        };
    }
}

/// Whether an `option` of `-C`, such as `opt-level=0`, is taken out.
fn is_removed(option: &str) -> bool {
    let (name, value) = option.split_once('=').unwrap_or((option, ""));
    // Of the target's features, this one alone is about linking and not about the processor.
    let is_about_linking = value.trim_start_matches(['+', '-']) == "crt-static";
    REMOVED_OPTIONS.contains(&name.replace('_', "-").as_str()) && !is_about_linking
}

/// The flags of the two variables that make Cargo ignore its configuration.
fn from_environment() -> Option<Vec<String>> {
    match env::var(ENCODED) {
        Ok(encoded) => Some(encoded.split_terminator(SEPARATOR).map(String::from).collect()),
        Err(_) => Some(words(&env::var("RUSTFLAGS").ok()?)),
    }
}

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(String::from).collect()
}

/// The lists of flags in Cargo's configuration.
#[derive(Default)]
struct Configured {
    /// `build.rustflags`
    for_any_target: Vec<String>,
    /// `target.KEY.rustflags`, where a key is a target's name or a `cfg(…)`.
    by_key: BTreeMap<String, Vec<String>>,
    /// The lists in variables such as `CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUSTFLAGS`.
    by_variable: BTreeMap<String, Vec<String>>,
    /// `build.target`
    target: Option<String>,
}

impl Configured {
    fn read(root: &Path) -> Result<Self> {
        let mut configured = Self::default();
        for file in config_files(root).iter().rev() {
            let document = read(file)?;
            if let Some(build) = document.get("build") {
                merge_rustflags(build, &mut configured.for_any_target);
                let target =
                    build.get("target").and_then(|target| target.get(0).unwrap_or(target).as_str());
                configured.target = target.map(String::from).or(configured.target);
            }
            if let Some(targets) = document.get("target").and_then(Item::as_table_like) {
                for (key, table) in targets.iter() {
                    merge_rustflags(table, configured.by_key.entry(key.into()).or_default());
                }
            }
        }

        for (name, value) in env::vars_os() {
            let (Some(name), Some(value)) = (name.to_str(), value.to_str()) else { continue };
            if name == "CARGO_BUILD_TARGET" {
                configured.target = Some(value.into());
            } else if name == "CARGO_BUILD_RUSTFLAGS" {
                configured.for_any_target.extend(words(value));
            } else if name.starts_with("CARGO_TARGET_") && name.ends_with("_RUSTFLAGS") {
                configured.by_variable.insert(name.into(), words(value));
            }
        }
        Ok(configured)
    }

    fn lists(&self) -> impl Iterator<Item = &Vec<String>> {
        self.by_key.values().chain(self.by_variable.values()).chain([&self.for_any_target])
    }

    /// The flags that Cargo would use: all those for the target, or if it has none, the general ones.
    fn choose(mut self, root: &Path) -> Result<Vec<String>> {
        if self.by_key.is_empty() && self.by_variable.is_empty() {
            return Ok(self.for_any_target);
        }
        let target = match self.target {
            Some(target) => target,
            None => host(root)?,
        };
        let variable =
            format!("CARGO_TARGET_{target}_RUSTFLAGS").to_uppercase().replace(['-', '.'], "_");
        let mut flags = self.by_key.remove(&target).unwrap_or_default();
        flags.extend(self.by_variable.remove(&variable).unwrap_or_default());

        let printed = ask_rustc(root, &["--print=cfg", "--target", &target])?;
        let conditions: Vec<Cfg> = printed.lines().flat_map(str::parse).collect();
        for (key, list) in self.by_key {
            if key.parse::<Platform>().is_ok_and(|key| key.matches(&target, &conditions)) {
                flags.extend(list);
            }
        }
        Ok(if flags.is_empty() { self.for_any_target } else { flags })
    }
}

/// Adds the `rustflags` of `table` to those of the files with less priority. An array is appended
/// to them, and a string replaces them.
fn merge_rustflags(table: &Item, flags: &mut Vec<String>) {
    let Some(given) = table.get("rustflags") else { return };
    if let Some(array) = given.as_array() {
        flags.extend(array.iter().filter_map(|flag| flag.as_str()).map(String::from));
    } else if let Some(text) = given.as_str() {
        *flags = words(text);
    }
}

/// The name of the target that rustc builds for by default.
fn host(root: &Path) -> Result<String> {
    let about = ask_rustc(root, &["-vV"])?;
    let host = about.lines().find_map(|line| line.strip_prefix("host: "));
    Ok(host.context("rustc does not name its host")?.into())
}

fn ask_rustc(root: &Path, args: &[&str]) -> Result<String> {
    let mut rustc = Command::new(compiler(root)?);
    let output = rustc.args(args).current_dir(root).output().context("cannot run rustc")?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(String::from_utf8(output.stdout)?)
}
