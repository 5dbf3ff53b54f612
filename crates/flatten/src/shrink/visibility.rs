//! Turns each `pub` of a text into `pub(crate)`, so that the lints see all unused code.
//!
//! rustc takes a `pub` type for a part of the crate's interface once some public signature names it.
//! One `impl IntoIterator for &Grid` is enough for that, even in a private module of a binary. The
//! lints then count every `pub` method of `Grid` as used, and all that those methods call.

use anyhow::Result;

use crate::rustc::Diagnostic;
use crate::text::{Edits, Text, Tokens};

const INSERTED: &str = "(crate)";

pub struct CratePrivate {
    pub text: Text,
    /// The byte of `text` at which each insertion ends, in order.
    insertion_ends: Vec<usize>,
}

impl CratePrivate {
    pub fn of(original: &Text) -> Result<Self> {
        let tokens = Tokens::of(original)?;
        let mut edits = Edits::new(original);
        let mut insertion_ends = Vec::new();
        for (index, _, ahead) in tokens.splits() {
            if matches!(ahead, ["pub", next, ..] if *next != "(") {
                let at = tokens.range(index).end;
                edits.insert(at, INSERTED);
                insertion_ends.push(at + (insertion_ends.len() + 1) * INSERTED.len());
            }
        }
        Ok(Self { text: edits.apply(), insertion_ends })
    }

    /// Makes the `diagnostics` of this text point at the same code in the original text.
    pub fn placed_in_original(&self, mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
        let in_original = |at: usize| {
            let insertions_before = self.insertion_ends.partition_point(|&end| end <= at);
            at - insertions_before * INSERTED.len()
        };
        for diagnostic in &mut diagnostics {
            for bytes in [&mut diagnostic.bytes, &mut diagnostic.site] {
                *bytes = in_original(bytes.start)..in_original(bytes.end);
            }
        }
        diagnostics
    }
}
