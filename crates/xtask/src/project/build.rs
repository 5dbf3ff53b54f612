//! Has Cargo build a problem's programs.

use std::io::{stderr, IsTerminal};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{ensure, Context, Result};
use cargo_metadata::{Artifact, Message};
use judgekit::{Program, Rules, Settings};

use super::{Helper, Problem, Workspace};

/// Cargo draws it in spite of `--quiet`, and only if a build takes a while.
const PROGRESS_BAR: [(&str, &str); 2] =
    [("CARGO_TERM_PROGRESS_WHEN", "always"), ("CARGO_TERM_PROGRESS_WIDTH", "79")];

impl Workspace {
    /// The rules of `settings`, which are from the manifest of `problem`.
    pub fn rules(&self, problem: &Problem, settings: &Settings) -> Result<Rules> {
        let folder = problem.folder();
        Rules::new(settings, |line| {
            Ok(self.program(line, folder, Some(problem))?.in_folder(folder))
        })
    }

    pub fn build_solver(&self, problem: &Problem) -> Result<Program> {
        self.build(problem, &["--release", problem.kind_flag(), &problem.target.name])
    }

    /// As `cargo test` builds it, with overflow checks.
    pub fn build_checked_solver(&self, problem: &Problem) -> Result<Program> {
        self.build(problem, &["--profile=test", problem.kind_flag(), &problem.target.name])
    }

    pub fn build_helper<T: From<PathBuf>>(&self, problem: &Problem, helper: Helper) -> Result<T> {
        self.require(problem, [helper])?;
        self.build(problem, &["--release", "--example", &helper.name(problem)])
    }

    /// Says which files to add, if the problem lacks any of `helpers`.
    pub fn require(
        &self,
        problem: &Problem,
        helpers: impl IntoIterator<Item = Helper>,
    ) -> Result<()> {
        let folder = problem.package.manifest_path.with_file_name("examples");
        let missing = helpers.into_iter().filter(|helper| !helper.is_in(problem)).map(|helper| {
            let file = folder.join(helper.name(problem) + ".rs");
            format!("\n  add {}, {}", self.shorten(file.as_ref()).display(), helper.purpose())
        });
        let missing: String = missing.collect();
        ensure!(
            missing.is_empty(),
            "{} lacks a helper:{missing}\nSee \"Helpers\" in xtask's README.",
            problem.name,
        );
        Ok(())
    }

    /// The solver's libraries, in a form that bare rustc can link to.
    pub(super) fn build_libraries(&self, problem: &Problem) -> Result<Vec<Artifact>> {
        let settings =
            ["--config=profile.release.lto=false", "--config=profile.release.panic='unwind'"];
        let target = ["--release", problem.kind_flag(), &problem.target.name];
        self.artifacts(problem, &[&settings[..], &target].concat())
    }

    /// A Cargo command for the package of `problem`.
    pub(super) fn cargo(&self, task: &str, problem: &Problem) -> Command {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
        cargo.current_dir(self.root()).args([
            task,
            "--quiet",
            "--package",
            &problem.package.id.repr,
        ]);
        cargo.envs(PROGRESS_BAR.into_iter().filter(|_| stderr().is_terminal()));
        cargo.stderr(Stdio::inherit());
        cargo
    }

    /// The last of `args` is the name of a target.
    fn build<T: From<PathBuf>>(&self, problem: &Problem, args: &[&str]) -> Result<T> {
        let program = self.artifacts(problem, args)?.into_iter().rev().find_map(|it| it.executable);
        Ok(program.context("cargo built no program")?.into_std_path_buf().into())
    }

    fn artifacts(&self, problem: &Problem, args: &[&str]) -> Result<Vec<Artifact>> {
        let mut cargo = self.cargo("build", problem);
        cargo.arg("--message-format=json-render-diagnostics").args(args);
        let output = cargo.output().context("cannot run cargo")?;
        ensure!(output.status.success(), "{} does not build", args[args.len() - 1]);
        let artifacts =
            Message::parse_stream(&output.stdout[..]).filter_map(|message| match message {
                Ok(Message::CompilerArtifact(artifact)) => Some(artifact),
                _ => None,
            });
        Ok(artifacts.collect())
    }
}

impl Problem {
    fn kind_flag(&self) -> &'static str {
        if self.target.is_bin() {
            "--bin"
        } else {
            "--example"
        }
    }
}
