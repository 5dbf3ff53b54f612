//! Has Cargo build a problem's programs.

use std::io::{stderr, IsTerminal};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{ensure, Context, Result};
use cargo_metadata::{Artifact, Message};

use crate::{Problem, Workspace};

/// Cargo draws it in spite of `--quiet`, and only if a build takes a while.
const PROGRESS_BAR: [(&str, &str); 2] =
    [("CARGO_TERM_PROGRESS_WHEN", "always"), ("CARGO_TERM_PROGRESS_WIDTH", "79")];

/// A way to build a program.
#[derive(Clone, Copy, Default)]
pub enum Profile {
    /// As a judge does.
    #[default]
    Release,
    /// As `cargo test` does, with debug assertions.
    Test,
    /// As a judge does, but with overflow checks.
    Checked,
    /// The same, and a backtrace has lines.
    Traced,
}

impl Profile {
    fn flags(self) -> Vec<String> {
        // A profile of its own has a folder of its own, so it does not undo a release build.
        let own = |name: &str, settings: &[&str]| {
            let all = ["inherits='release'", "overflow-checks=true"].iter().chain(settings);
            let flags = all.map(|setting| format!("--config=profile.{name}.{setting}"));
            flags.chain([format!("--profile={name}")]).collect()
        };
        match self {
            Self::Release => vec!["--release".into()],
            Self::Test => vec!["--profile=test".into()],
            Self::Checked => own("overflow-checks", &[]),
            Self::Traced => own("overflow-lines", &["debug=1", "strip=false"]),
        }
    }
}

impl Workspace {
    pub fn build(&self, problem: &Problem, profile: Profile) -> Result<PathBuf> {
        self.build_with(problem, profile.flags())
    }

    pub(crate) fn build_with(&self, problem: &Problem, flags: Vec<String>) -> Result<PathBuf> {
        let program =
            self.artifacts(problem, flags)?.into_iter().rev().find_map(|it| it.executable);
        Ok(program.context("cargo built no program")?.into())
    }

    /// The solver's libraries, in a form that bare rustc can link to.
    pub fn build_libraries(&self, problem: &Problem) -> Result<Vec<Artifact>> {
        let settings =
            ["lto=false", "panic='unwind'"].map(|it| format!("--config=profile.release.{it}"));
        self.artifacts(problem, [&settings[..], &Profile::Release.flags()].concat())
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
        cargo.envs(PROGRESS_BAR.into_iter().filter(|_| stderr().is_terminal()));
        cargo.stderr(Stdio::inherit());
        cargo
    }

    fn artifacts(&self, problem: &Problem, flags: Vec<String>) -> Result<Vec<Artifact>> {
        let (mut cargo, name) = (self.cargo("build", problem), &problem.target.name);
        cargo.arg("--message-format=json-render-diagnostics").args(flags);
        cargo.args([if problem.target.is_bin() { "--bin" } else { "--example" }, name]);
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
