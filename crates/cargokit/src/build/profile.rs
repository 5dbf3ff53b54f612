//! The ways to build a program, and the settings of Cargo's profiles that each of them fixes.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;

use crate::config::{config_files, read};

/// A way to build a program.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Profile {
    /// As a judge does: with no overflow checks and no debug assertions, whatever the project says.
    #[default]
    Release,
    /// As `cargo test` does, with debug assertions.
    Test,
    /// With overflow checks. This build is quick to make again after an edit.
    Checked,
    /// With overflow checks, and with line numbers for a backtrace. This build is not optimised, as
    /// that could merge the lines of two overflows.
    Traced,
}

impl Profile {
    /// Whether the compiler's messages are hidden, as the release build shows the same ones.
    pub(super) fn is_silent(self) -> bool {
        matches!(self, Self::Checked | Self::Traced)
    }

    /// The flags that make Cargo build in this way, in the workspace at `root`.
    pub(super) fn cargo_flags(self, root: &Path) -> Result<Vec<String>> {
        let table = format!("profile.{}", self.name());
        let mut flags = vec![format!("--profile={}", self.name())];
        for setting in self.build_settings().iter().chain(self.package_settings()) {
            flags.push(format!("--config={table}.{setting}"));
        }

        // A project's table for one package wins over the profile, so each is overridden too.
        for package in overridden_packages(root)? {
            for setting in self.package_settings() {
                flags.push(format!("--config={table}.package.{package:?}.{setting}"));
            }
        }
        Ok(flags)
    }

    /// The name of Cargo's profile. Each has a folder of its own, so no build undoes another.
    fn name(self) -> &'static str {
        match self {
            Self::Release => "release",
            Self::Test => "test",
            Self::Checked => "overflow-checks",
            Self::Traced => "overflow-lines",
        }
    }

    /// The settings that hold for the build as a whole.
    fn build_settings(self) -> &'static [&'static str] {
        match self {
            Self::Release | Self::Test => &[],
            Self::Checked => {
                &["inherits='release'", "incremental=true", "lto='off'", "opt-level=2"]
            }
            Self::Traced => &[
                "inherits='release'",
                "incremental=true",
                "lto='off'",
                "opt-level=0",
                "debug=1",
                "strip=false",
            ],
        }
    }

    /// The settings that must hold for every package.
    fn package_settings(self) -> &'static [&'static str] {
        match self {
            Self::Test => &[],
            Self::Release => &["overflow-checks=false", "debug-assertions=false"],
            Self::Checked | Self::Traced => &["overflow-checks=true", "debug-assertions=false"],
        }
    }
}

/// Each `NAME` for which the workspace at `root` has a table `[profile.release.package.NAME]`.
fn overridden_packages(root: &Path) -> Result<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    for file in config_files(root).into_iter().chain([root.join("Cargo.toml")]) {
        let document = read(&file)?;
        let profile = document.get("profile").and_then(|profiles| profiles.get("release"));
        if let Some(packages) = profile.and_then(|profile| profile.get("package")?.as_table_like())
        {
            names.extend(packages.iter().map(|(name, _settings)| name.to_owned()));
        }
    }
    Ok(names)
}
