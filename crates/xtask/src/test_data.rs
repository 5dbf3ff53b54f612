//! Finds the pairs in a folder, and tells the user which files were left out.

use std::path::Path;

use anyhow::Result;
use judgekit::pairs::{self, Found};

use crate::messages::list::first_few;

const MOST_NAMES_SHOWN: usize = 8;

/// Finds the pairs at `path`. If `needs_answers` is false, as for an interactive problem, an input
/// without an answer counts as a pair.
pub fn find_and_warn(path: &Path, needs_answers: bool) -> Result<Found> {
    let mut found = pairs::find(path)?;
    if !needs_answers {
        found.skipped.retain(|(file, _)| found.unanswered.iter().all(|pair| pair.input != *file));
        found.pairs.append(&mut found.unanswered);
    }

    for (file, reason) in &found.skipped {
        eprintln!("warning: {} {reason}", file.display());
    }
    if !found.unrecognised.is_empty() {
        let files = found.unrecognised.iter();
        let names = files.map(|file| file.strip_prefix(path).unwrap_or(file).display());
        eprintln!(
            "warning: passed over in {}, as the names mark no input or answer: {}",
            path.display(),
            first_few(names, MOST_NAMES_SHOWN)
        );
    }
    Ok(found)
}
