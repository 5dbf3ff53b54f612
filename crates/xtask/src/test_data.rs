//! Finds pairs, and tells the user what was left out.

use std::path::Path;

use anyhow::Result;
use judgekit::pairs::{self, Found};

use crate::messages::list::first_few;

const MOST_NAMES_SHOWN: usize = 8;

/// If `needs_answers` is false, an input alone is a pair.
pub fn find_and_warn(path: &Path, needs_answers: bool) -> Result<Found> {
    let mut found = pairs::find(path)?;
    if !needs_answers {
        found.skipped.retain(|(file, _)| found.unanswered.iter().all(|it| it.input != *file));
        found.pairs.append(&mut found.unanswered);
    }
    let Found { skipped, unrecognised, .. } = &found;
    for (file, reason) in skipped {
        eprintln!("warning: {} {reason}", file.display());
    }
    if !unrecognised.is_empty() {
        let names = unrecognised.iter().map(|it| it.strip_prefix(path).unwrap_or(it).display());
        let names = first_few(names, MOST_NAMES_SHOWN);
        eprintln!(
            "warning: passed over in {}, as the names mark no input or answer: {names}",
            path.display()
        );
    }
    Ok(found)
}
