//! One source file, while it is being edited.

use anyhow::{anyhow, Error};

use crate::text::{Edits, Tokens};

/// Each step of loading reads the same `syntax` and `tokens`, and adds to the `edits`.
pub struct SourceFile<'a> {
    pub syntax: &'a syn::File,
    pub tokens: &'a Tokens<'a>,
    pub edits: Edits<'a>,
}

impl SourceFile<'_> {
    /// The error for a `construct` at the byte `at` that cannot be a part of one file.
    pub fn refuse(&self, at: usize, construct: &str, advice: &str) -> Error {
        anyhow!("{}: cannot flatten {construct}; {advice}", self.edits.text.place(at))
    }
}
