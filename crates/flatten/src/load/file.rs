//! One source file, while it is being edited.

use anyhow::{anyhow, Error};

use crate::text::{Edits, Tokens};

pub struct SourceFile<'a> {
    /// Its path, as messages show it.
    pub name: &'a str,
    pub syntax: &'a syn::File,
    pub tokens: &'a Tokens<'a>,
    pub edits: Edits<'a>,
}

impl SourceFile<'_> {
    /// The file and line of the byte `at`.
    pub fn place(&self, at: usize) -> String {
        format!("{}:{}", self.name, 1 + self.edits.text[..at].matches('\n').count())
    }

    pub fn refuse(&self, at: usize, construct: &str, advice: &str) -> Error {
        anyhow!("{}: cannot flatten {construct}; {advice}", self.place(at))
    }
}
