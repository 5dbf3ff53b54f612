//! Finds pairs, and tells the user what was left out.

use std::path::Path;

use anyhow::Result;
use judgekit::pairs::{self, Found, Pair};

use super::list::first_few;

const MOST_NAMES_SHOWN: usize = 8;

pub fn find_and_warn(path: &Path) -> Result<Vec<Pair>> {
    let Found { pairs, skipped, unrecognised } = pairs::find(path)?;
    for (file, reason) in &skipped {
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
    Ok(pairs)
}
