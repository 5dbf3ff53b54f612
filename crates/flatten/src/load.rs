//! The first stage: reads each crate that is needed into one text.
//!
//! A judge runs rustc on a single file, without Cargo. So this stage does to each crate what Cargo
//! and the file system would have done:
//!
//! - [`modules`] gives each `mod name;` the contents of its file, which [`declarations`] finds.
//! - [`conditions`] decides each `cfg` that is the same on every judge, such as a Cargo feature or
//!   `ONLINE_JUDGE`. [`disabled`] removes the code that is then switched off.
//! - [`variables`] fills in the environment variables that Cargo sets.
//! - [`attributes`] and [`doctests`] remove what is of no use on a judge.

mod attributes;
mod conditions;
mod declarations;
mod disabled;
mod doctests;
mod file;
mod modules;
#[cfg(test)]
mod tests;
mod variables;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::source::{Crate, Unit};
use crate::text::{Text, Tokens};
pub use conditions::{replace_features, replace_judges};
use modules::Loader;

/// Loads the binary, which is the first of `crates`, and each library that the loaded code names.
/// It also returns the files that it has read. Messages show paths from the folder `base`.
pub fn load<'a>(crates: &'a [Crate], base: &Path) -> Result<(Vec<Unit<'a>>, Vec<PathBuf>)> {
    let mut units = Vec::new();
    let mut files = Vec::new();
    let mut loaded_words = HashSet::new();

    let mut next = crates.first();
    while let Some(source) = next {
        let text = Loader::new(source, base, &mut files).load_crate()?;
        let text = with_allowed_lints(text, source);
        // An exported macro may name a library that only the macro's caller depends on.
        let may_name_a_library = !source.dependencies.is_empty() || text.contains("macro_export");
        if may_name_a_library {
            loaded_words.extend(Tokens::of(&text)?.words.into_iter().map(String::from));
        }
        units.push(Unit { source, dependencies: source.dependencies.clone(), text });
        next = crates.iter().find(|candidate| is_missing(candidate, &units, &loaded_words));
    }

    let loaded: Vec<&str> = units.iter().filter_map(Unit::library).collect();
    for unit in &mut units {
        unit.dependencies.retain(|_, library| loaded.contains(&library.as_str()));
    }
    Ok((units, files))
}

/// Whether `candidate` is a library that is not among the `units`, although their code names it.
fn is_missing(candidate: &Crate, units: &[Unit], loaded_words: &HashSet<String>) -> bool {
    let Some(name) = &candidate.library else { return false };
    let is_loaded = units.iter().any(|unit| unit.library() == Some(name));
    let is_named = units
        .iter()
        .flat_map(|unit| &unit.dependencies)
        .any(|(alias, library)| library == name && loaded_words.contains(alias));
    is_named && !is_loaded
}

/// A judge sees no manifest, so the lints that it allows become an attribute.
fn with_allowed_lints(text: Text, source: &Crate) -> Text {
    if source.allowed_lints.is_empty() {
        return text;
    }
    Text::from(format!("#![allow({})]\n", source.allowed_lints.join(", "))) + text
}
