//! The programs in a problem's `examples` folder that the tools know.

use std::path::PathBuf;

use anyhow::{ensure, Context, Result};
use cargokit::{Problem, Profile, Workspace};
use itertools::Itertools;

use crate::messages::shell;

#[derive(Clone, Copy)]
pub enum Helper {
    Reference,
    Generate,
    Explain,
    Validate,
}

impl Helper {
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
        problem.package.targets.iter().any(|it| it.is_example() && it.name == self.name(problem))
    }

    pub fn build<T: From<PathBuf>>(self, workspace: &Workspace, problem: &Problem) -> Result<T> {
        Self::require(workspace, problem, [self])?;
        let example = workspace.example(problem, &self.name(problem)).context("it has gone")?;
        Ok(workspace.build(example, Profile::Release)?.into())
    }

    /// Says which files to add, if the problem lacks any of `helpers`.
    pub fn require(
        workspace: &Workspace,
        problem: &Problem,
        helpers: impl IntoIterator<Item = Self>,
    ) -> Result<()> {
        let missing = helpers.into_iter().filter(|helper| !helper.is_in(problem)).collect_vec();
        let lines = missing.iter().map(|helper| {
            let file = problem.folder().join("examples").join(helper.name(problem) + ".rs");
            format!("  add {}, {}", workspace.shorten(&file).display(), helper.purpose())
        });
        let advice = match missing.iter().all(|it| matches!(it, Self::Reference | Self::Generate)) {
            true => format!("`{} new {} --helpers` makes a start.", shell::xtask(), problem.name),
            false => "See \"Helpers\" in xtask's README.".into(),
        };
        ensure!(
            missing.is_empty(),
            "{} lacks a helper:\n{}\n{advice}",
            problem.name,
            lines.format("\n")
        );
        Ok(())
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
