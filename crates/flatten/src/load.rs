//! The first stage: reads each crate that is needed into one text.

mod attributes;
mod conditions;
mod doctests;
mod file;
mod modules;
#[cfg(test)]
mod tests;
mod variables;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::source::{Crate, Unit};
use crate::text::{Text, Tokens};
pub use conditions::replace_features;
use modules::Loader;
pub use variables::is_custom;

/// The binary, which is the first of `crates`, and each library that the loaded code names.
/// It also returns the files that it read. Messages show paths from the folder `base`.
pub fn load<'a>(crates: &'a [Crate], base: &Path) -> Result<(Vec<Unit<'a>>, Vec<PathBuf>)> {
    let (mut units, mut files) = (Vec::<Unit>::new(), Vec::new());
    let mut words: HashSet<String> = HashSet::new();
    let mut next = crates.first();
    while let Some(source) = next {
        let folder = source.root.parent().context("a source file is in a folder")?;
        let mut loader = Loader { source, base, files: &mut files };
        let mut text = loader.load(&source.root, folder)?.unwrap_or_default();
        if !source.allowed_lints.is_empty() {
            text = Text::from(format!("#![allow({})]\n", source.allowed_lints.join(", "))) + text;
        }
        if !source.dependencies.is_empty() || text.contains("macro_export") {
            words.extend(Tokens::of(&text)?.words.into_iter().map(String::from));
        }
        units.push(Unit { source, dependencies: source.dependencies.clone(), text });

        let is_named = |library: &str| {
            let mut dependencies = units.iter().flat_map(|unit| &unit.dependencies);
            dependencies.any(|(alias, name)| name == library && words.contains(alias))
        };
        let is_loaded = |library| units.iter().any(|unit| unit.library() == Some(library));
        next = crates
            .iter()
            .find(|it| it.library.as_deref().is_some_and(|it| is_named(it) && !is_loaded(it)));
    }
    let loaded: Vec<&str> = units.iter().filter_map(Unit::library).collect();
    for unit in &mut units {
        unit.dependencies.retain(|(_, name)| loaded.contains(&name.as_str()));
    }
    Ok((units, files))
}
