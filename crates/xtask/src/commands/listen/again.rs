//! A second click, on the page of a problem that the project has already.

use std::path::Path;

use anyhow::Result;
use cargokit::{Problem, Settings, Workspace};

use super::page::Page;
use super::samples;
use crate::messages::shell::argument;
use crate::scaffold::{remove_example_pair, Changes};

/// Adds the samples that `problem` lacks, and overwrites none of the user's files. Returns notes for the user.
pub fn update(workspace: &Workspace, problem: &Problem, page: &Page) -> Result<Vec<String>> {
    let mut notes = add_missing_samples(page, &workspace.pairs_of(problem))?;
    let stored = problem.settings()?;
    notes.extend(note_on_limits(&stored, page));
    if let Some(size) = page.fixed_mebibytes().filter(|&size| stored.memory_limit == Some(size)) {
        notes.push(format!(
            "Cargo.toml has {size} MiB, which the extension sends for every problem of this site; \
             correct its memory-limit if the page has another"
        ));
    }
    Ok(notes)
}

fn add_missing_samples(page: &Page, folder: &Path) -> Result<Vec<String>> {
    // The pair that `new` makes would keep the page's first sample out.
    if !page.samples.is_empty() {
        remove_example_pair(folder)?;
    }

    let mut changes = Changes::default();
    let mut notes = Vec::new();
    let mut added = Vec::new();
    for (index, sample) in page.samples.iter().enumerate() {
        // If one file of a sample differs, the page's other file would not go with it.
        let files = sample.files(index);
        if let Some(file) = files.iter().find(|file| file.differs_in(folder)) {
            let path = argument(&folder.join(&file.name));
            notes.push(format!("{path} differs from the page, and is kept"));
            continue;
        }

        for file in files.iter().filter(|file| !file.exists_in(folder)) {
            changes.add_file(folder.join(&file.name), file.text);
            added.push(samples::stem(index));
        }
    }
    changes.apply(|| Ok(()))?;

    added.dedup();
    if !added.is_empty() {
        notes.push(format!("added {}", added.join(", ")));
    }
    Ok(notes)
}

/// Says so if the page has a limit that is not the stored one.
fn note_on_limits(stored: &Settings, page: &Page) -> Option<String> {
    let seconds = page.seconds()?;
    let is_same_memory = page.mebibytes().is_none() || page.mebibytes() == stored.memory_limit;
    if page.has_default_limits() || (stored.time_limit == Some(seconds) && is_same_memory) {
        return None;
    }

    let memory = page.mebibytes().map_or(String::new(), |size| format!(" and {size} MiB"));
    Some(format!("the page has other limits than Cargo.toml: {seconds} s{memory}"))
}
