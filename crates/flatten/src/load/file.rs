//! One source file, while it is being edited.

use anyhow::{anyhow, Error};

use crate::text::{Edits, Tokens};

pub struct SourceFile<'a> {
    pub syntax: &'a syn::File,
    pub tokens: &'a Tokens<'a>,
    pub edits: Edits<'a>,
}

impl SourceFile<'_> {
    pub fn refuse(&self, at: usize, construct: &str, advice: &str) -> Error {
        anyhow!("{}: cannot flatten {construct}; {advice}", self.edits.text.place(at))
    }
}
