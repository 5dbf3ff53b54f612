//! Has Cargo build a problem's programs.

mod profile;
mod rustflags;

use std::env;
use std::io::{stderr, IsTerminal};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{ensure, Context, Result};
use cargo_metadata::{Artifact, Message};

use crate::{Problem, Workspace};
pub use profile::Profile;

/// With these variables, Cargo draws a progress bar in spite of `--quiet`, if a build takes a while.
const PROGRESS_BAR: [(&str, &str); 2] =
    [("CARGO_TERM_PROGRESS_WHEN", "always"), ("CARGO_TERM_PROGRESS_WIDTH", "79")];

impl Workspace {
    /// Builds the program of `problem`, and returns the path of the executable.
    pub fn build(&self, problem: &Problem, profile: Profile) -> Result<PathBuf> {
        let mut cargo = self.cargo("build", problem);
        profile.apply(&mut cargo, self.root())?;
        if profile.is_silent() {
            cargo.stderr(Stdio::null());
        }
        executable_among(run_build(cargo, problem)?)
    }

    /// Builds the program of `problem` in Cargo's profile `name`, and for the target `triple` if
    /// there is one. For `release`, the settings of [`Profile::Release`] apply. Any other profile is
    /// used as the project defines it.
    pub fn build_in_profile(
        &self,
        problem: &Problem,
        name: &str,
        triple: Option<&str>,
    ) -> Result<PathBuf> {
        let mut cargo = self.cargo("build", problem);
        if let Some(triple) = triple {
            cargo.arg(format!("--target={triple}"));
        }
        if name == "release" {
            Profile::Release.apply(&mut cargo, self.root())?;
        } else {
            cargo.arg(format!("--profile={name}"));
        }
        executable_among(run_build(cargo, problem)?)
    }

    /// Builds the libraries of `problem`, in a form that bare rustc can link to.
    pub fn build_libraries(&self, problem: &Problem) -> Result<Vec<Artifact>> {
        let mut cargo = self.cargo("build", problem);
        Profile::Release.apply(&mut cargo, self.root())?;
        cargo.arg("--config=profile.release.lto=false");
        run_build(cargo, problem)
    }

    /// A command that runs Cargo in the workspace's root, with no arguments yet.
    pub fn bare_cargo(&self) -> Command {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
        cargo.current_dir(self.root());
        cargo
    }

    /// A command that runs Cargo's `task`, such as `build`, on the package of `problem`.
    pub fn cargo(&self, task: &str, problem: &Problem) -> Command {
        // An old Cargo does not accept the id that it reports for a package.
        let package = format!("--package={}@{}", problem.package.name, problem.package.version);
        let mut cargo = self.bare_cargo();
        cargo.args([task, "--quiet", &package]).stderr(Stdio::inherit());

        if self.has_no_default_features {
            cargo.arg("--no-default-features");
        }
        if stderr().is_terminal() {
            cargo.envs(PROGRESS_BAR);
        }
        cargo
    }
}

/// Runs `cargo`, which is a `cargo build`, on the target of `problem`. Returns all that it has
/// built or found up to date, with the target itself last.
fn run_build(mut cargo: Command, problem: &Problem) -> Result<Vec<Artifact>> {
    let name = &problem.target.name;
    let kind = if problem.target.is_bin() { "--bin" } else { "--example" };
    cargo.args(["--message-format=json-render-diagnostics", kind, name]);

    let output = cargo.output().context("cannot run cargo")?;
    ensure!(output.status.success(), "{name} does not build");

    let mut artifacts = Vec::new();
    for message in Message::parse_stream(&output.stdout[..]) {
        if let Ok(Message::CompilerArtifact(artifact)) = message {
            artifacts.push(artifact);
        }
    }
    Ok(artifacts)
}

fn executable_among(artifacts: Vec<Artifact>) -> Result<PathBuf> {
    let executable = artifacts.into_iter().rev().find_map(|artifact| artifact.executable);
    Ok(executable.context("cargo built no program")?.into())
}
