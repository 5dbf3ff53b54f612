//! Decides which test data belongs to which problem.
//!
//! A *suite* is the test data of one problem. A *stray* is a file or a folder with pairs that
//! belong to no problem, so that nothing would run them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Result};
use cargokit::{Folders, Problem, Workspace};
use itertools::Itertools;
use judgekit::pairs::{self, Found, Pair, ACCEPTED_NAMES};

use super::Args;
use crate::letters::Label;
use crate::messages::list::first_few;
use crate::selection::select;
use crate::test_data::find_and_warn;

/// All that one `check` has to run.
pub struct Suites<'a> {
    pub suites: Vec<Suite<'a>>,
    /// The strays that make this check fail.
    pub strays: Vec<PathBuf>,
}

pub struct Suite<'a> {
    /// There is none if `--against` is judged on a folder that is not tied to a problem.
    pub problem: Option<&'a Problem>,
    path: PathBuf,
    /// The folders within `path` that belong to other problems. If the package `p` is itself a
    /// problem, its folder `testdata/p` also holds `testdata/p/NAME`.
    foreign_folders: Vec<PathBuf>,
    chosen_by: Choice,
}

/// How the user chose a suite. The more exact the choice, the more must be there.
#[derive(Clone, Copy, PartialEq)]
enum Choice {
    /// The user asked for all problems, so this one may have no pair.
    AllProblems,
    /// The user named the problem, so it must have a pair.
    Name,
    /// The user gave the path, so the path must exist and have a pair.
    Path,
}

impl Suite<'_> {
    /// Finds the suite's pairs, and warns of files that were left out.
    pub fn find(&self, args: &Args) -> Result<Found> {
        if self.chosen_by != Choice::Path && !self.path.is_dir() {
            return Ok(Found::default());
        }

        let settings = self.problem.map(Problem::settings).transpose()?;
        let is_interactive = args.interactor.is_some()
            || settings.is_some_and(|settings| settings.interactor.is_some());
        let mut found = find_and_warn(&self.path, !is_interactive)?;

        let is_own =
            |pair: &Pair| !self.foreign_folders.iter().any(|other| pair.input.starts_with(other));
        found.pairs.retain(is_own);
        found.unanswered.retain(is_own);
        Ok(found)
    }

    /// Fails if the suite must have a pair, and none was `found`.
    pub fn ensure_enough(&self, found: &Found) -> Result<()> {
        ensure!(
            self.chosen_by == Choice::AllProblems || !found.pairs.is_empty(),
            "found no pair in {}.\n{ACCEPTED_NAMES}",
            self.path.display()
        );
        Ok(())
    }
}

/// Divides the test data at `top`, which is either that of one problem or has a folder for each.
pub fn plan<'a>(workspace: &'a Workspace, args: &Args, top: &Path) -> Result<Suites<'a>> {
    let folders = workspace.folders_in(top);
    let has_problem_folders = args.dir.is_none()
        || workspace.problems().iter().any(|problem| folders.of(problem).is_dir())
        || args.problems.iter().any(|name| top.join(name).is_dir());
    if !has_problem_folders {
        match args.problems.iter().unique().collect_vec()[..] {
            [] if args.against.is_some() => return Ok(one_suite(None, top)),
            [name] => return Ok(one_suite(Some(workspace.problem(name)?), top)),
            _ => {}
        }
    }
    ensure!(!top.is_file(), "name the one problem that {} is for", top.display());

    let problems = select(workspace, &args.problems, args.against.is_some())?;
    let chosen_by = if args.problems.is_empty() { Choice::AllProblems } else { Choice::Name };

    let mut strays = Vec::new();
    if args.dir.is_some() || top.exists() {
        strays = find_strays(workspace, top, &folders)?;
    }
    if chosen_by == Choice::Name {
        // A stray fails the check of a named problem only if it may be that problem's lost folder.
        let without_folder = problems.iter().filter(|problem| !folders.of(problem).is_dir());
        let names = without_folder.map(|problem| &problem.target.name).collect_vec();
        strays.retain(|stray| names.iter().any(|name| stray.ends_with(name)));
    }
    warn_of_cargo_compete(workspace, &problems, &folders);

    let all_folders = workspace.problems().into_iter().map(|problem| folders.of(problem));
    let mut by_parent = all_folders.map(|folder| (folder.parent(), folder.into())).into_group_map();
    let suites = problems.into_iter().map(|problem| Suite {
        problem: Some(problem),
        path: folders.of(problem).into(),
        foreign_folders: by_parent.remove(&Some(folders.of(problem))).unwrap_or_default(),
        chosen_by,
    });
    Ok(Suites { suites: suites.collect(), strays })
}

fn one_suite<'a>(problem: Option<&'a Problem>, path: &Path) -> Suites<'a> {
    let suite =
        Suite { problem, path: path.into(), foreign_folders: Vec::new(), chosen_by: Choice::Path };
    Suites { suites: vec![suite], strays: Vec::new() }
}

/// Names the files in which cargo-compete keeps the samples of problems that have no pair.
fn warn_of_cargo_compete(workspace: &Workspace, problems: &[&Problem], folders: &Folders) {
    const MOST_FILES_SHOWN: usize = 3;

    let mut unread = Vec::new();
    for problem in problems {
        let Some(file) = cargo_compete_file(problem) else { continue };
        if pairs::find(folders.of(problem)).unwrap_or_default().pairs.is_empty() {
            unread.push(file);
        }
    }
    if !unread.is_empty() {
        let files = unread.iter().map(|file| workspace.shorten(file).display());
        eprintln!(
            "warning: xtask does not read cargo-compete's format, so it cannot use {}; run `cargo \
             compete test`, or save the samples as pairs",
            first_few(files, MOST_FILES_SHOWN)
        );
    }
}

/// The file `testcases/a.yml`, if it exists for a problem such as `abc007-a`.
fn cargo_compete_file(problem: &Problem) -> Option<PathBuf> {
    let letter = Label::of(&problem.target.name).map(|label| label.letter);
    let stems =
        [problem.target.src_path.file_stem(), Some(&problem.target.name), letter.as_deref()];
    let folder = problem.folder().join("testcases");
    let mut files = stems.into_iter().flatten().map(|stem| folder.join(format!("{stem}.yml")));
    files.find(|file| file.is_file())
}

/// Finds the strays in `top`. Each gets a warning, and so does half a pair that is no problem's.
fn find_strays(workspace: &Workspace, top: &Path, folders: &Folders) -> Result<Vec<PathBuf>> {
    let owned: HashSet<&Path> = folders.all().collect();
    let Found { pairs, skipped, .. } = pairs::find(top)?;
    let is_unowned = |file: &Path| !file.ancestors().any(|folder| owned.contains(folder));

    // A stray is named by what stands where a problem's folder would: in `top` or in `top/PACKAGE`.
    let mut parents: HashSet<&Path> = owned.iter().filter_map(|folder| folder.parent()).collect();
    parents.insert(top);
    let entry_around = |file: &Path| {
        let below_parent = file.ancestors().take_while(|path| !parents.contains(path));
        below_parent.last().unwrap_or(file).to_owned()
    };
    let warning = |file: &Path, reason: &str| match entry_around(file) {
        entry if entry == file => format!("{} {reason}", file.display()),
        folder => skipped_folder(workspace, folders, &folder),
    };

    let mut strays = Vec::new();
    let mut warnings = Vec::new();
    for pair in pairs.iter().filter(|pair| is_unowned(&pair.input)) {
        strays.push(entry_around(&pair.input));
        warnings.push(warning(&pair.input, "is in no problem's folder"));
    }
    for (file, reason) in skipped.iter().filter(|(file, _)| is_unowned(file)) {
        warnings.push(warning(file, reason));
    }

    for warning in warnings.iter().unique() {
        eprintln!("warning: {warning}");
    }
    Ok(strays.into_iter().unique().collect())
}

/// The warning for a stray `folder`, with advice for each problem whose name the folder bears.
fn skipped_folder(workspace: &Workspace, folders: &Folders, folder: &Path) -> String {
    let mut warning = format!("skipped {}, which names no problem", folder.display());
    for problem in workspace.problems() {
        if folder.ends_with(&problem.target.name) {
            let own = folders.of(problem);
            let advice = if own.is_dir() { "the pairs are in" } else { "move it to" };
            warning += &format!("; for {}, {advice} {}", problem.name, own.display());
        }
    }
    warning
}
