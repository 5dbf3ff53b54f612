//! A problem's *helpers*: the programs beside its solver that `stress`, `bench` and `explain` run.
//!
//! A helper is an example of the problem's package, and is found by its name. The reference of the
//! problem `maze`, for instance, is `examples/maze-reference.rs`.

use std::path::PathBuf;

use anyhow::{bail, Context, Result};
use cargokit::{Problem, Profile, Workspace};
use itertools::Itertools;

use crate::messages::shell;

#[derive(Clone, Copy)]
pub enum Helper {
    /// A plain, slow solver, whose answers are trusted.
    Reference,
    /// Prints random inputs, and full-size ones.
    Generate,
    /// Draws the answer to an input.
    Explain,
    /// Says whether an input is within the problem's statement.
    Validate,
}

impl Helper {
    /// The name of this helper's example.
    pub fn name(self, problem: &Problem) -> String {
        let suffix = match self {
            Self::Reference => "reference",
            Self::Generate => "generate",
            Self::Explain => "explain",
            Self::Validate => "validate",
        };
        format!("{}-{suffix}", problem.target.name)
    }

    pub fn is_in(self, problem: &Problem) -> bool {
        let name = self.name(problem);
        problem.package.targets.iter().any(|target| target.is_example() && target.name == name)
    }

    /// Builds this helper, and returns its executable as a path or as a `Program`.
    pub fn build<T: From<PathBuf>>(self, workspace: &Workspace, problem: &Problem) -> Result<T> {
        Self::require(workspace, problem, [self])?;
        let example =
            workspace.example(problem, &self.name(problem)).context("cannot find the helper")?;
        Ok(workspace.build(example, Profile::Release)?.into())
    }

    /// Fails with the files to add, if the problem lacks any of `helpers`.
    pub fn require(
        workspace: &Workspace,
        problem: &Problem,
        helpers: impl IntoIterator<Item = Self>,
    ) -> Result<()> {
        let missing = helpers.into_iter().filter(|helper| !helper.is_in(problem)).collect_vec();
        if missing.is_empty() {
            return Ok(());
        }

        let mut message = format!("{} lacks a helper:\n", problem.name);
        for helper in &missing {
            let file = problem.folder().join("examples").join(helper.name(problem) + ".rs");
            let file = workspace.shorten(&file);
            message += &format!("  add {}, {}\n", file.display(), helper.purpose());
        }

        if missing.iter().all(|helper| helper.has_template()) {
            bail!("{message}`{} new {} --helpers` makes a start.", shell::xtask(), problem.name);
        }
        bail!("{message}See \"Helpers\" in xtask's README.");
    }

    /// Whether `new --helpers` writes a first version of this helper.
    fn has_template(self) -> bool {
        matches!(self, Self::Reference | Self::Generate)
    }

    fn purpose(self) -> &'static str {
        match self {
            Self::Reference => "a plain solver to compare with (or pass --against COMMAND)",
            Self::Generate => "which prints inputs (or, for stress, pass --generator COMMAND)",
            Self::Explain => "which draws an answer",
            Self::Validate => "which says whether an input is within the statement",
        }
    }
}
