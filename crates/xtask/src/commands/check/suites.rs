//! Decides which test data belongs to which problem.

use std::collections::{HashMap, HashSet};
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

/// `top` is the test data of all problems, or of just one. The second result has the places of pairs
/// that should have been run, but that belong to no problem.
pub fn plan<'a>(
    workspace: &'a Workspace,
    args: &Args,
    top: &Path,
) -> Result<(Vec<Suite<'a>>, Vec<PathBuf>)> {
    let folders = workspace.folders_in(top);
    let has_problem_folders = args.dir.is_none()
        || folders.iter().any(|(problem, folder)| problem.target.is_bin() && folder.is_dir())
        || args.problems.iter().any(|name| top.join(name).is_dir());
    let whole = |problem| {
        Ok((vec![Suite { problem, path: top.into(), is_optional: false, is_given: true }], vec![]))
    };
    match args.problems.iter().unique().collect_vec()[..] {
        [] if !has_problem_folders && args.against.is_some() => return whole(None),
        [name] if !has_problem_folders => return whole(Some(workspace.problem(name)?)),
        _ => ensure!(!top.is_file(), "name the one problem that {} is for", top.display()),
    }
    let (problems, is_optional) =
        (workspace.select(&args.problems, args.against.is_some())?, args.problems.is_empty());
    let owned = folders.iter().map(|it| &*it.1).collect();
    let mut strays =
        if args.dir.is_some() || top.exists() { strays(workspace, top, &owned)? } else { vec![] };
    // Last year's strays do not fail the check of one problem, unless they bear its name.
    strays.retain(|it| {
        is_optional || problems.iter().any(|problem| it.ends_with(&problem.target.name))
    });
    let path_of: HashMap<_, _> =
        folders.iter().map(|(it, path)| (std::ptr::from_ref(*it), path)).collect();
    let suite = |it: &'a Problem| Suite {
        problem: Some(it),
        path: path_of[&std::ptr::from_ref(it)].clone(),
        is_optional,
        is_given: false,
    };
    Ok((problems.into_iter().map(suite).collect(), strays))
}

/// The files and folders in `top` that hold pairs, and that are in none of the `owned` folders. It
/// warns of each, and of half pairs there.
fn strays(workspace: &Workspace, top: &Path, owned: &HashSet<&Path>) -> Result<Vec<PathBuf>> {
    let Found { pairs, skipped, .. } = pairs::find(top)?;
    let packages: HashSet<&Path> = owned.iter().flat_map(|it| it.parent()).chain([top]).collect();
    let advice = |folder: &Path| {
        let namesakes =
            workspace.problems().into_iter().filter(|it| folder.ends_with(&it.target.name));
        namesakes
            .map(|it| format!("; for {}, move it to {}", it.name, top.join(&it.name).display()))
            .join("")
    };
    let inputs = pairs.into_iter().map(|pair| (pair.input, None));
    let (mut strays, mut warnings) = (Vec::new(), Vec::new());
    for (path, flaw) in inputs.chain(skipped.into_iter().map(|(path, flaw)| (path, Some(flaw)))) {
        if path.ancestors().any(|it| owned.contains(it)) {
            continue;
        }
        let entry =
            path.ancestors().take_while(|it| !packages.contains(it)).last().unwrap_or(&path);
        let reason = flaw.as_deref().unwrap_or("is in no problem's folder");
        warnings.push(match entry == path {
            true => format!("{} {reason}", path.display()),
            false => {
                format!("skipped {}, which names no problem{}", entry.display(), advice(entry))
            }
        });
        strays.extend(flaw.is_none().then(|| entry.to_owned()));
    }
    warnings.iter().unique().for_each(|warning| eprintln!("warning: {warning}"));
    Ok(strays.into_iter().unique().collect())
}
