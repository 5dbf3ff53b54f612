//! Decides which test data belongs to which problem.

use std::path::{Path, PathBuf};

use anyhow::{ensure, Result};
use cargokit::{Problem, Workspace};
use itertools::Itertools;
use judgekit::pairs::{self, Found, ACCEPTED_NAMES};

use super::Args;
use crate::test_data::find_and_warn;

/// Some test data, and the problem that it is for, if that is one of the workspace's.
pub struct Suite<'a> {
    pub problem: Option<&'a Problem>,
    path: PathBuf,
    /// Whether it is no failure to find no pair.
    is_optional: bool,
    /// Whether the user gave the path, so that it must exist.
    is_given: bool,
}

impl Suite<'_> {
    pub fn find(&self, args: &Args) -> Result<Found> {
        if !self.is_given && !self.path.is_dir() {
            return Ok(Found::default());
        }
        let stored = self.problem.map(Problem::settings).transpose()?.and_then(|it| it.interactor);
        find_and_warn(&self.path, args.interactor.is_none() && stored.is_none())
    }

    pub fn ensure_enough(&self, found: &Found) -> Result<()> {
        let path = self.path.display();
        ensure!(
            self.is_optional || !found.pairs.is_empty(),
            "found no pair in {path}.\n{ACCEPTED_NAMES}"
        );
        Ok(())
    }
}

/// `top` is the test data of all problems, or of just one.
pub fn plan<'a>(workspace: &'a Workspace, args: &Args, top: &Path) -> Result<Vec<Suite<'a>>> {
    let has_folder = |name: &String| top.join(name).is_dir();
    let has_problem_folders = args.dir.is_none()
        || workspace.problems().iter().map(|it| &it.name).chain(&args.problems).any(has_folder);
    let whole =
        |problem| Ok(vec![Suite { problem, path: top.into(), is_optional: false, is_given: true }]);
    match args.problems.iter().unique().collect_vec()[..] {
        [] if !has_problem_folders && args.against.is_some() => whole(None),
        [name] if !has_problem_folders => whole(Some(workspace.problem(name)?)),
        _ => {
            ensure!(!top.is_file(), "name the one problem that {} is for", top.display());
            let problems = workspace.select(&args.problems, args.against.is_some())?;
            if args.dir.is_some() || top.exists() {
                warn_of_strays(workspace, top)?;
            }
            let is_optional = args.problems.is_empty();
            let suite = |it: &'a Problem| Suite {
                problem: Some(it),
                path: top.join(&it.name),
                is_optional,
                is_given: false,
            };
            Ok(problems.into_iter().map(suite).collect())
        }
    }
}

/// A misspelt folder, or a pair beside the folders, would otherwise be passed over in silence.
fn warn_of_strays(workspace: &Workspace, top: &Path) -> Result<()> {
    let Found { pairs, skipped, .. } = pairs::find(top)?;
    let inputs = pairs.into_iter().map(|pair| (pair.input, "is in no problem's folder".into()));
    let strays = inputs.chain(skipped).filter_map(|(path, reason): (_, String)| {
        let parts =
            path.strip_prefix(top).ok()?.iter().map(|it| it.to_string_lossy()).collect_vec();
        let entry = top.join(&**parts.first()?);
        if (1..=2).any(|count| workspace.has_fixtures_in(&parts.iter().take(count).join("/"))) {
            None
        } else if entry == path {
            Some(format!("{} {reason}", path.display()))
        } else {
            Some(format!("skipped {}, which names no problem", entry.display()))
        }
    });
    strays.unique().for_each(|stray| eprintln!("warning: {stray}"));
    Ok(())
}
