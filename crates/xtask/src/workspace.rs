//! The problems that Cargo knows, and their programs.

use std::fs;
use std::io::{stderr, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{bail, ensure, Context, Result};
use cargo_metadata::{Message, Metadata, MetadataCommand, Package, Target};
use itertools::Itertools;
use judgekit::{Comparison, Program};

use crate::helper::Helper;

const RELEASE: &str = "release";

/// Cargo draws it in spite of `--quiet`, and only if a build takes a while.
const PROGRESS_BAR: [(&str, &str); 2] =
    [("CARGO_TERM_PROGRESS_WHEN", "always"), ("CARGO_TERM_PROGRESS_WIDTH", "79")];

pub struct Workspace(Metadata);

impl Workspace {
    /// The workspace that `cargo run` started this from, or else that of the current folder.
    pub fn find() -> Result<Self> {
        let folder = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_else(|| ".".into());
        Ok(Self(MetadataCommand::new().current_dir(folder).no_deps().exec()?))
    }

    pub fn root(&self) -> &Path {
        self.0.workspace_root.as_ref()
    }

    pub fn target_folder(&self) -> &Path {
        self.0.target_directory.as_ref()
    }

    /// Writes the file `name` below the target folder, and returns its path.
    pub fn save(&self, name: &Path, contents: &[u8]) -> Result<PathBuf> {
        let path = self.target_folder().join(name);
        write_with_folders(&path, contents)?;
        Ok(path)
    }

    /// A path as messages show it: from the root, if it lies within.
    pub fn shorten<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(self.root()).unwrap_or(path)
    }

    pub fn packages(&self) -> &[Package] {
        &self.0.packages
    }

    /// Every package with a binary of its own name, but for this one.
    pub fn problems(&self) -> Vec<&Package> {
        let is_problem = |package: &&Package| {
            package.name != env!("CARGO_PKG_NAME") && solver_of(package).is_some()
        };
        self.packages().iter().filter(is_problem).sorted_by_key(|package| &package.name).collect()
    }

    pub fn problem(&self, name: &str) -> Result<&Package> {
        let problems = self.problems();
        problems.iter().copied().find(|problem| problem.name == name).with_context(|| {
            let known = problems.iter().map(|problem| &problem.name).join(", ");
            format!("unknown problem `{name}`; the problems are: {known}")
        })
    }

    /// The named problems, or all of them if there is no name.
    pub fn select(&self, names: &[String], has_rival: bool) -> Result<Vec<&Package>> {
        let problems = match names {
            [] => self.problems(),
            _ => names.iter().unique().map(|name| self.problem(name)).try_collect()?,
        };
        ensure!(
            !has_rival || problems.len() == 1,
            "--against is one program, so name the one problem that it solves",
        );
        Ok(problems)
    }

    pub fn fixtures(&self, problem: &Package) -> PathBuf {
        self.root().join("testdata").join(&problem.name)
    }

    /// What the problem's manifest says a right answer is.
    pub fn comparison(&self, problem: &Package) -> Result<Comparison> {
        let folder = problem.manifest_path.with_file_name("");
        Comparison::of_crate(folder.as_ref(), &problem.name, |name| {
            self.build(problem, RELEASE, "--example", name)
        })
    }

    pub fn build_solver(&self, problem: &Package) -> Result<Program> {
        self.build(problem, RELEASE, "--bin", &problem.name)
    }

    /// As `cargo test` builds it: optimised, but with overflow checks.
    pub fn build_checked_solver(&self, problem: &Package) -> Result<Program> {
        self.build(problem, "test", "--bin", &problem.name)
    }

    pub fn build_helper<T: From<PathBuf>>(&self, problem: &Package, helper: Helper) -> Result<T> {
        self.require(problem, [helper])?;
        self.build(problem, RELEASE, "--example", &helper.name(problem))
    }

    /// Says which files to add, if the problem lacks any of `helpers`.
    pub fn require(
        &self,
        problem: &Package,
        helpers: impl IntoIterator<Item = Helper>,
    ) -> Result<()> {
        let folder = problem.manifest_path.with_file_name("examples");
        let missing = helpers.into_iter().filter(|helper| !helper.is_in(problem)).map(|helper| {
            let file = folder.join(helper.name(problem) + ".rs");
            format!("\n  add {}, {}", self.shorten(file.as_ref()).display(), helper.purpose())
        });
        let missing: String = missing.collect();
        ensure!(
            missing.is_empty(),
            "{} lacks a helper:{missing}\nSee \"Helpers\" in crates/xtask/README.md.",
            problem.name,
        );
        Ok(())
    }

    fn build<T: From<PathBuf>>(
        &self,
        problem: &Package,
        profile: &str,
        kind: &str,
        name: &str,
    ) -> Result<T> {
        let output = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
            .current_dir(self.root())
            .args(["build", "--quiet", "--message-format=json-render-diagnostics"])
            .args(["--profile", profile, "--package", &problem.name, kind, name])
            .envs(PROGRESS_BAR.into_iter().filter(|_| stderr().is_terminal()))
            .stderr(Stdio::inherit())
            .output()
            .context("cannot run cargo")?;
        ensure!(output.status.success(), "{name} does not build");
        for message in Message::parse_stream(&output.stdout[..]) {
            if let Message::CompilerArtifact(artifact) = message? {
                if let Some(path) = artifact.executable.filter(|_| artifact.target.name == name) {
                    return Ok(path.into_std_path_buf().into());
                }
            }
        }
        bail!("cargo built no program named {name}")
    }
}

pub fn write_with_folders(path: &Path, contents: &[u8]) -> Result<()> {
    fs::create_dir_all(path.with_file_name(""))
        .and_then(|()| fs::write(path, contents))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// The binary that has the package's own name.
pub fn solver_of(package: &Package) -> Option<&Target> {
    package.targets.iter().find(|target| target.is_bin() && target.name == package.name)
}
