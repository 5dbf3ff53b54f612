//! Has Cargo build a problem's programs.

use std::io::{stderr, IsTerminal};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{ensure, Context, Result};
use cargo_metadata::{Artifact, Message};
use itertools::Itertools;

use crate::config::release_overrides;
use crate::{Problem, Workspace};

/// Cargo draws it in spite of `--quiet`, and only if a build takes a while.
const PROGRESS_BAR: [(&str, &str); 2] =
    [("CARGO_TERM_PROGRESS_WHEN", "always"), ("CARGO_TERM_PROGRESS_WIDTH", "79")];

/// A way to build a program.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Profile {
    /// As a judge does: with no overflow checks and no debug assertions, whatever the project says.
    #[default]
    Release,
    /// As `cargo test` does, with debug assertions.
    Test,
    /// With overflow checks. It is quick to build again after an edit, and prints no messages.
    Checked,
    /// The same, and a backtrace has lines. Optimising would merge the lines of two overflows.
    Traced,
}

impl Workspace {
    pub fn build(&self, problem: &Problem, profile: Profile) -> Result<PathBuf> {
        let is_silent = [Profile::Checked, Profile::Traced].contains(&profile);
        self.build_with(problem, self.flags(profile)?, is_silent)
    }

    fn flags(&self, profile: Profile) -> Result<Vec<String>> {
        // A profile of its own has a folder of its own, so it does not undo a release build.
        let (name, own) = match profile {
            Profile::Test => return Ok(vec!["--profile=test".into()]),
            Profile::Release => ("release", ""),
            Profile::Checked => ("overflow-checks", "opt-level=2"),
            Profile::Traced => ("overflow-lines", "opt-level=0 debug=1 strip=false"),
        };
        let is_checked = profile != Profile::Release;
        let common = if is_checked { "inherits='release' incremental=true lto='off'" } else { "" };
        let mut settings =
            [common, own].join(" ").split_whitespace().map(String::from).collect_vec();
        let packages =
            release_overrides(self.root())?.into_iter().map(|it| format!("package.{it:?}."));
        for table in packages.chain([String::new()]) {
            settings.push(format!("{table}overflow-checks={is_checked}"));
            settings.push(format!("{table}debug-assertions=false"));
        }
        let flags = settings.iter().map(|setting| format!("--config=profile.{name}.{setting}"));
        Ok(flags.chain([format!("--profile={name}")]).collect())
    }

    pub(crate) fn build_with(
        &self,
        problem: &Problem,
        flags: Vec<String>,
        is_silent: bool,
    ) -> Result<PathBuf> {
        let program = self
            .artifacts(problem, flags, is_silent)?
            .into_iter()
            .rev()
            .find_map(|it| it.executable);
        Ok(program.context("cargo built no program")?.into())
    }

    /// The solver's libraries, in a form that bare rustc can link to.
    pub fn build_libraries(&self, problem: &Problem) -> Result<Vec<Artifact>> {
        let settings =
            ["lto=false", "panic='unwind'"].map(|it| format!("--config=profile.release.{it}"));
        self.artifacts(problem, [&settings[..], &self.flags(Profile::Release)?].concat(), false)
    }

    /// Cargo, in the workspace's root.
    pub fn bare_cargo(&self) -> Command {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
        cargo.current_dir(self.root());
        cargo
    }

    /// A Cargo command for the package of `problem`.
    pub fn cargo(&self, task: &str, problem: &Problem) -> Command {
        let mut cargo = self.bare_cargo();
        // An old Cargo does not take the id that it gives for a package.
        let package = format!("--package={}@{}", problem.package.name, problem.package.version);
        cargo.args([task, "--quiet", &package]);
        cargo.args(self.has_no_default_features.then_some("--no-default-features"));
        cargo.envs(PROGRESS_BAR.into_iter().filter(|_| stderr().is_terminal()));
        cargo.stderr(Stdio::inherit());
        cargo
    }

    fn artifacts(
        &self,
        problem: &Problem,
        flags: Vec<String>,
        is_silent: bool,
    ) -> Result<Vec<Artifact>> {
        let (mut cargo, name) = (self.cargo("build", problem), &problem.target.name);
        cargo.arg("--message-format=json-render-diagnostics").args(flags);
        cargo.args([if problem.target.is_bin() { "--bin" } else { "--example" }, name]);
        if is_silent {
            cargo.stderr(Stdio::null());
        }
        let output = cargo.output().context("cannot run cargo")?;
        ensure!(output.status.success(), "{name} does not build");
        let artifacts =
            Message::parse_stream(&output.stdout[..]).filter_map(|message| match message {
                Ok(Message::CompilerArtifact(artifact)) => Some(artifact),
                _ => None,
            });
        Ok(artifacts.collect())
    }
}
