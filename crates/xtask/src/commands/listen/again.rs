//! A click on the page of a problem that the project has already.

use std::path::Path;

use anyhow::Result;
use cargokit::{Problem, Workspace};
use itertools::Itertools;

use super::page::Page;
use crate::heading::Heading;
use crate::messages::shell::argument;
use crate::scaffold::Changes;

pub fn find<'a>(workspace: &'a Workspace, page: &Page) -> Option<&'a Problem> {
    let (new, place) = (page.heading(), page.heading().place());
    let has_first_sample = |problem| {
        let first = page.samples().next();
        first.is_some_and(|[(name, text), _]| holds(&workspace.pairs_of(problem).join(name), text))
    };
    let is_at = |old: Heading, problem| match old.place() {
        _ if old.judge() != new.judge() => false,
        Some(old_place) => Some(old_place) == place,
        // One address may hold several problems, so another title needs a sign that it is a
        // translation: another choice of language in the address, or the same sample.
        None => {
            old.path() == new.path()
                && (old.title == new.title || old.url != new.url || has_first_sample(problem))
        }
    };
    let mut problems = workspace.problems().into_iter();
    problems.find(|&problem| match Heading::of(problem) {
        Some(old) => is_at(old, problem),
        None => Some(&problem.target.name) == place.as_ref(),
    })
}

/// Adds the samples that `problem` lacks, and overwrites nothing. Returns what to tell the user.
pub fn update(workspace: &Workspace, problem: &Problem, page: &Page) -> Result<String> {
    let (folder, mut changes, mut notes) =
        (workspace.pairs_of(problem), Changes::default(), Vec::new());
    for sample in page.samples() {
        let files = sample.map(|(name, text)| (folder.join(name), text));
        match files.iter().find(|(path, text)| path.exists() && !holds(path, text)) {
            Some((path, _)) => {
                notes.push(format!("{} differs from the page, and is kept", argument(path)))
            }
            None => changes.files.extend(files.map(|(path, text)| (path, text.into()))),
        }
    }
    changes.files.retain(|(path, _)| !path.exists());
    let added =
        changes.files.iter().flat_map(|(path, _)| path.file_stem()?.to_str()).dedup().join(", ");
    notes.extend((!added.is_empty()).then(|| format!("added {added}")));
    changes.apply(|| Ok(()))?;

    let settings = problem.settings()?;
    if let (Some(seconds), Some(size)) = page.limits() {
        let stored = settings.time_limit.zip(settings.memory_limit);
        if stored != Some((seconds, size)) && !page.has_default_limits() {
            notes.push(format!(
                "the page has other limits than Cargo.toml: {seconds} s and {size} MiB"
            ));
        }
    }
    let source = argument(problem.own_roots().last().unwrap_or(problem.folder()));
    let (name, title) = (&problem.name, page.heading().title);
    Ok(format!("{name}: {title} is here already, in {source}{}", super::notes(notes)))
}

/// Whether `file` has that `text`, however an editor has saved it since.
fn holds(file: &Path, text: &str) -> bool {
    let is_equal = |saved: Vec<u8>| judgekit::lines(&saved).eq(judgekit::lines(text.as_bytes()));
    judgekit::read_answer(file).is_ok_and(is_equal)
}
