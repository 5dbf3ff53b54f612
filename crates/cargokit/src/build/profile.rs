//! The ways to build a program, and the settings of Cargo's profiles that each of them fixes.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::rustflags;
use crate::config::{config_files, read};

/// A way to build a program.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Profile {
    /// As a judge does, whatever the project says: optimised, with no overflow checks and no debug
    /// assertions, and with panics that unwind.
    #[default]
    Release,
    /// Exactly as `cargo test` does, so that what it has built is used again.
    Test,
    /// As `cargo test` does, but with overflow checks and debug assertions whatever the project says.
    Debug,
    /// With overflow checks. This build is quick to make again after an edit.
    OverflowChecks,
    /// With overflow checks, and with line numbers for a backtrace. This build is not optimised, as
    /// that could merge the lines of two overflows.
    OverflowBacktrace,
}

impl Profile {
    /// Whether the compiler's messages are hidden, as the release build shows the same ones.
    pub(super) fn is_silent(self) -> bool {
        matches!(self, Self::OverflowChecks | Self::OverflowBacktrace)
    }

    /// Has `cargo`, which runs in the workspace at `root`, build in this way.
    pub(super) fn apply(self, cargo: &mut Command, root: &Path) -> Result<()> {
        cargo.arg(format!("--profile={}", self.name()));
        if self == Self::Test {
            return Ok(());
        }

        // A setting on the command line wins over a manifest, a configuration and a variable.
        let table = format!("profile.{}", self.name());
        for setting in self.build_settings().iter().chain(self.package_settings()) {
            cargo.arg(format!("--config={table}.{setting}"));
        }

        // A project's table for one package wins over the profile, so each is overridden too.
        for package in overridden_packages(root, self.inherited_profiles())? {
            for setting in self.package_settings() {
                cargo.arg(format!("--config={table}.package.{package:?}.{setting}"));
            }
        }
        rustflags::restrict(cargo, root)
    }

    /// The name of Cargo's profile. `Test` and `Debug` share a folder. Each of the others has its
    /// own, so that its builds do not undo those of another.
    fn name(self) -> &'static str {
        match self {
            Self::Release => "release",
            Self::Test | Self::Debug => "test",
            Self::OverflowChecks => "overflow-checks",
            Self::OverflowBacktrace => "overflow-lines",
        }
    }

    /// The profiles of the project from which this one takes all other settings.
    fn inherited_profiles(self) -> &'static [&'static str] {
        match self {
            Self::Test | Self::Debug => &["dev", "test"],
            Self::Release | Self::OverflowChecks | Self::OverflowBacktrace => &["release"],
        }
    }

    /// The settings that hold for the build as a whole.
    fn build_settings(self) -> &'static [&'static str] {
        match self {
            Self::Test | Self::Debug => &[],
            Self::Release => &["panic='unwind'"],
            Self::OverflowChecks | Self::OverflowBacktrace => {
                &["inherits='release'", "panic='unwind'", "incremental=true", "lto='off'"]
            }
        }
    }

    /// The settings that must hold for every package.
    fn package_settings(self) -> &'static [&'static str] {
        match self {
            Self::Test => &[],
            Self::Debug => &["overflow-checks=true", "debug-assertions=true"],
            Self::Release => &["overflow-checks=false", "debug-assertions=false", "opt-level=3"],
            Self::OverflowChecks => {
                &["overflow-checks=true", "debug-assertions=false", "opt-level=2"]
            }
            Self::OverflowBacktrace => &[
                "overflow-checks=true",
                "debug-assertions=false",
                "opt-level=0",
                "debug=1",
                "strip=false",
            ],
        }
    }
}

/// Each `NAME` for which the workspace at `root` has a table `[profile.PROFILE.package.NAME]`, in
/// any of `profiles`.
fn overridden_packages(root: &Path, profiles: &[&str]) -> Result<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    for file in config_files(root).into_iter().chain([root.join("Cargo.toml")]) {
        let document = read(&file)?;
        let packages_of =
            |profile| document.get("profile")?.get(profile)?.get("package")?.as_table_like();
        for packages in profiles.iter().filter_map(packages_of) {
            names.extend(packages.iter().map(|(name, _settings)| name.to_owned()));
        }
    }
    Ok(names)
}
