//! Searches a crate's code, without its comments, its strings and its tests.

use std::path::Path;

use anyhow::Result;

use crate::origins::Origins;
use crate::text::Tokens;
use crate::{load, Crate};

/// The code of some crates.
pub struct Code {
    text: String,
    origins: Origins,
}

impl Code {
    /// Reads the crates that have these `roots`. Places are shown from the folder `base`.
    pub fn read<'a>(roots: impl Iterator<Item = &'a Path>, base: &Path) -> Result<Self> {
        let (mut text, mut origins) = (String::new(), Origins::default());
        for root in roots {
            let source = [Crate { root: root.into(), is_own: true, ..Crate::default() }];
            let (units, files) = load::load(&source, base)?;
            text += &units[0].text;
            origins.0.extend(files.0);
        }
        Ok(Self { text, origins })
    }

    /// The `file:line` at which the earliest listed of these `phrases` of tokens first stands.
    pub fn find(&self, phrases: &[&[&str]]) -> Option<String> {
        let tokens = Tokens::of(&self.text).ok()?;
        let find =
            |phrase: &&[&str]| tokens.words.windows(phrase.len()).position(|it| it == *phrase);
        let index = phrases.iter().find_map(find)?;
        Some(self.origins.place(&self.text, tokens.range(index).start))
    }
}
