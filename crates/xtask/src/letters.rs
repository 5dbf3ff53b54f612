//! Which problem a bare letter such as `a` means, in a project of many contests.
//!
//! A problem's letter and contest come from its name alone, as in `cf1850-a`. The *contest at hand*
//! is that of the problem last clicked, made or named in full. A letter means the first of these:
//!
//! 1. the binary whose whole name is that letter, if there is just one;
//! 2. the problem with that letter in the contest at hand;
//! 3. with no contest at hand, the only problem that has the letter.
//!
//! If there is none, or if another problem with the letter was edited later, the letter is refused.
//! A refusal costs one retyped name, but a wrong paste costs a penalty.

pub mod at_hand;
mod label;

use std::cmp::Reverse;
use std::path::Path;
use std::time::SystemTime;

use anyhow::{bail, Result};
use cargo_metadata::Package;
use cargokit::{folder_of, Problem, Workspace};
use itertools::Itertools;
use walkdir::WalkDir;

use crate::heading::Heading;
use crate::messages::list::first_few;
use crate::messages::shell::argument;
pub use label::{is_letter, Label};

const MOST_NAMES_SHOWN: usize = 20;

/// Takes a `name` from the command line, and returns one that `Workspace::problem` understands.
/// A letter gives the name of its problem. Any other name stays, and its problem is then at hand.
pub fn resolve(workspace: &Workspace, name: &str) -> Result<String> {
    if !is_letter(name) {
        // The command itself reports a name that is unknown.
        if let Ok(problem) = workspace.problem(name) {
            at_hand::remember(workspace, problem);
        }
        return Ok(name.into());
    }

    let member = current_member(workspace);
    if let Some(problem) = find(workspace, member, name)? {
        return Ok(full_name(problem));
    }
    let elsewhere = Candidate::all(workspace, None, name);
    match member {
        Some(member) if !elsewhere.is_empty() => bail!(
            "{} has no problem `{name}`; name another package's in full: {}",
            member.name,
            list(&elsewhere)
        ),
        // No binary has this letter, but an example may have it as its name.
        _ => Ok(name.into()),
    }
}

/// The member whose folder the user is in. A package at the root is none, as its folder holds the
/// whole workspace.
pub fn current_member(workspace: &Workspace) -> Option<&Package> {
    let folder = workspace.package_around(Path::new("."))?;
    let mut members = workspace.packages().iter();
    members.find(|package| folder_of(package) == folder && folder != workspace.root())
}

/// The problem that `letter` means in the workspace, or in just one `member` of it. Returns `None`
/// if no problem there has that letter, and an error if it is in doubt which one is meant.
pub fn find<'a>(
    workspace: &'a Workspace,
    member: Option<&Package>,
    letter: &str,
) -> Result<Option<&'a Problem>> {
    let candidates = Candidate::all(workspace, member, letter);
    if candidates.is_empty() {
        return Ok(None);
    }
    let chosen = choose(&candidates, at_hand::find(workspace, member), letter)?;

    let edited_later = candidates.iter().filter(|other| other.edited > chosen.edited).collect_vec();
    if !edited_later.is_empty() {
        bail!(
            "`{letter}` could be {}, or a problem that was edited later: {}; name one in full",
            full_name(chosen.problem),
            list(edited_later)
        );
    }

    tell_choice(letter, chosen.problem, candidates.len());
    Ok(Some(chosen.problem))
}

/// A problem that has the letter which the user typed.
struct Candidate<'a> {
    problem: &'a Problem,
    /// It is empty if the problem is really named by the letter.
    contest: String,
    edited: Option<SystemTime>,
}

impl<'a> Candidate<'a> {
    /// The problems with that `letter`, the last edited first.
    fn all(workspace: &'a Workspace, member: Option<&Package>, letter: &str) -> Vec<Self> {
        let mut candidates = Vec::new();
        for problem in workspace.problems() {
            let Some(label) = label_of(problem) else { continue };
            let counts = member.is_none_or(|member| member.id == problem.package.id);
            if counts && label.letter.eq_ignore_ascii_case(letter) {
                let edited = last_edit(problem);
                candidates.push(Self { problem, contest: label.contest, edited });
            }
        }
        candidates.sort_by_key(|candidate| Reverse(candidate.edited));
        candidates
    }
}

/// The label in the target's name. The stem of a source such as `a.rs` is a name too.
fn label_of(problem: &Problem) -> Option<Label> {
    let stem = problem.target.src_path.file_stem().filter(|stem| is_letter(stem));
    Label::of(&problem.target.name).or_else(|| Label::of(stem?))
}

/// Picks the one that is really named by the `letter`, or else that of the contest at hand. With no
/// contest at hand, it picks only where there is no choice.
fn choose<'c, 'a>(
    candidates: &'c [Candidate<'a>],
    at_hand: Option<at_hand::Entry>,
    letter: &str,
) -> Result<&'c Candidate<'a>> {
    let really_named = candidates.iter().filter(|candidate| candidate.contest.is_empty());
    if let Ok(only) = really_named.exactly_one() {
        // Where problems are named by their letters alone, each package is a contest.
        let is_of_another_contest = at_hand.as_ref().is_some_and(|at_hand| {
            is_letter(&at_hand.target) && at_hand.package != only.problem.package.name
        });
        if !is_of_another_contest {
            return Ok(only);
        }
    }

    let mut fitting = candidates.iter().collect_vec();
    if let Some(at_hand) = at_hand {
        fitting = of_same_contest(candidates, &at_hand);
        if fitting.is_empty() {
            bail!(
                "the contest at hand, that of {}, has no problem `{letter}`; name one in full: {}",
                at_hand.target,
                list(candidates)
            );
        }
    }
    match fitting[..] {
        [only] => Ok(only),
        _ => bail!("`{letter}` could be any of these: {}; name one in full", list(fitting)),
    }
}

/// The `candidates` that are in one contest with the problem `at_hand`.
fn of_same_contest<'c, 'a>(
    candidates: &'c [Candidate<'a>],
    at_hand: &at_hand::Entry,
) -> Vec<&'c Candidate<'a>> {
    let Some(Label { contest, .. }) = Label::of(&at_hand.target) else { return Vec::new() };
    let mut fitting = candidates.iter().filter(|other| other.contest == contest).collect_vec();

    // The package tells apart contests that have one name, or no name, as with `r1/a` and `r2/a`.
    if contest.is_empty() || fitting.len() > 1 {
        fitting.retain(|other| other.problem.package.name == at_hand.package);
    }
    fitting
}

/// When a source file of the problem was last changed.
fn last_edit(problem: &Problem) -> Option<SystemTime> {
    let mut sources = problem.own_roots().map(Path::to_owned).collect_vec();

    // A problem may keep modules in a folder that it has to itself: `src/bin/a`, or `src` if the
    // package is one problem. A package's root is no such folder, nor is a `src` that is shared.
    let root = problem.target.src_path.as_std_path();
    let folder = root.with_file_name("");
    let is_shared = folder == problem.folder().join("src") && !problem.is_whole_package();
    if root.ends_with("main.rs") && folder != problem.folder() && !is_shared {
        let entries = WalkDir::new(folder).into_iter();
        let own_entries = entries.filter_entry(|entry| entry.file_name() != "bin").flatten();
        sources.extend(own_entries.map(|entry| entry.into_path()));
    }

    let rust_files = sources.iter().filter(|path| path.extension() == Some("rs".as_ref()));
    rust_files.filter_map(|path| path.metadata().ok()?.modified().ok()).max()
}

/// A name for `problem` in a command that the tools suggest. It is a bare letter only if no other
/// problem has that letter.
pub fn name_to_type(workspace: &Workspace, problem: &Problem) -> String {
    if Candidate::all(workspace, None, &problem.name).len() > 1 {
        full_name(problem)
    } else {
        problem.name.clone()
    }
}

/// A name of `problem` that cannot be taken for a bare letter.
fn full_name(problem: &Problem) -> String {
    if is_letter(&problem.name) {
        problem.name_with_package()
    } else {
        problem.name.clone()
    }
}

fn list<'c, 'a: 'c>(candidates: impl IntoIterator<Item = &'c Candidate<'a>>) -> String {
    let names = candidates.into_iter().map(|candidate| full_name(candidate.problem)).collect_vec();
    first_few(names.iter(), MOST_NAMES_SHOWN)
}

/// Says which problem `letter` was taken for, unless that would tell the user nothing new.
fn tell_choice(letter: &str, problem: &Problem, candidate_count: usize) {
    let description = match Heading::own(problem) {
        Some(heading) => heading.title,
        None if candidate_count == 1 && problem.name == letter => return,
        None => argument(problem.target.src_path.as_ref()),
    };
    eprintln!("note: `{letter}` is {}: {description}", problem.name);
}
