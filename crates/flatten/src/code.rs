//! Searches source code by its tokens, so that no comment and no string is taken for code.

use std::path::Path;

use anyhow::Result;

use crate::text::{Text, Tokens};
use crate::{load, Crate};

/// The code of some crates, without their tests.
pub struct Code {
    text: Text,
}

impl Code {
    /// Reads the crates that have these `roots`. Places are shown from the folder `base`.
    pub fn read<'a>(roots: impl Iterator<Item = &'a Path>, base: &Path) -> Result<Self> {
        let mut text = Text::default();
        for root in roots {
            let crates = [Crate { root: root.into(), is_own: true, ..Crate::default() }];
            let (mut units, _files) = load::load(&crates, base)?;
            text = text + units.remove(0).text;
        }
        Ok(Self { text })
    }

    /// Looks for each of the `phrases` in turn, and gives the `file:line` of the first that it finds.
    /// A phrase is a list of tokens, such as `["println", "!"]`.
    pub fn find(&self, phrases: &[&[&str]]) -> Option<String> {
        let tokens = Tokens::of(&self.text).ok()?;
        let index = phrases.iter().find_map(|&phrase| {
            tokens.words.windows(phrase.len()).position(|words| words == phrase)
        })?;
        Some(self.text.place(tokens.range(index).start))
    }
}
