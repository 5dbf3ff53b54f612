//! Finds the places whose meaning differs between the file's edition and one other.
//!
//! The compiler decides where it can. It lists each function in both editions, and the same calls
//! must be able to follow one another in both. A temporary that is dropped sooner changes that
//! order, and so does a method call that resolves to another function.

use std::ops::Range;

use anyhow::{Context, Result};
use itertools::Itertools;

use super::patterns::{self, EditionPair};
use super::{Compiled, Probe};
use crate::rustc::{Listing, Rustc};
use crate::shrink::{Baseline, Builds, Index};
use crate::text::{lines_of, Text};

/// A place whose meaning depends on the edition.
pub struct Change {
    /// Its first byte.
    pub at: usize,
    /// What differs, in words that fit "… differs at main.rs:7".
    pub what: String,
}

/// Compares the `file` in the edition of `rustc` with a `probe` of it.
pub struct Comparison<'a> {
    pub file: &'a Compiled<'a>,
    /// The items of the file.
    pub index: &'a Index<'a>,
    pub rustc: &'a Rustc,
    pub probe: &'a Probe,
}

/// Which functions could be compared. Each is given by the bytes of its item.
#[derive(Default)]
struct Coverage {
    compared: Vec<Range<usize>>,
    /// The other edition's listing lacks an instance of these, as its caller does not compile there.
    missed: Vec<Range<usize>>,
}

impl Comparison<'_> {
    pub fn changes(&self) -> Result<Vec<Change>> {
        let mut changes = Vec::new();
        let coverage = match &self.probe.listing {
            Some(listing) => self.compare_calls(listing, &mut changes),
            // The crates of that edition must be checked, even if the others do not compile in it.
            None if self.probe.has_crate => {
                let listing = self.list_what_compiles(&mut changes)?;
                self.compare_calls(&listing, &mut changes)
            }
            None => return Ok(changes),
        };

        let editions = EditionPair::of(&self.rustc.edition, &self.probe.edition);
        let is_compared = |at| self.is_compared(at, &coverage);
        changes.extend(patterns::in_text(self.index.tokens, editions, is_compared));
        if self.probe.has_crate && !coverage.missed.is_empty() {
            let linted = self.found_by_lints(editions)?;
            changes.extend(linted.into_iter().filter(|change| !is_compared(change.at)));
        }
        Ok(changes)
    }

    /// The listing of as much of the file as compiles in the probe's edition.
    ///
    /// Each line that fails in the probe's edition is added to the `changes`. If the line's crate is
    /// written in that edition, it did compile under Cargo. So in that edition it calls some other
    /// function, which pruning has removed.
    fn list_what_compiles(&self, changes: &mut Vec<Change>) -> Result<Listing> {
        let Probe { text, edition, .. } = self.probe;
        let mut rest = cut_down(text, &self.rustc.in_edition(edition), &[])?;

        let line = lines_of(self.file.text);
        let cut_lines = text.lines().zip(rest.text.lines()).positions(|(old, new)| old != new);
        for bytes in cut_lines.filter_map(|index| line(index + 1)) {
            changes.push(Change { at: bytes.start, what: "what this function calls".into() });
        }
        Ok(rest.listings.remove(0))
    }

    /// Adds to the `changes` each function whose calls have another order in the `other` listing.
    fn compare_calls(&self, other: &Listing, changes: &mut Vec<Change>) -> Coverage {
        let line = lines_of(self.file.text);
        let mut coverage = Coverage::default();

        for (function, differing_lines) in self.file.listing.compare(other) {
            let item = line(function.line).and_then(|bytes| self.item_at(bytes));
            let Some(differing_lines) = differing_lines else {
                coverage.missed.extend(item);
                continue;
            };
            coverage.compared.extend(item);
            if differing_lines.is_empty() {
                continue;
            }

            // A call may come from a macro of another crate, so the line of each call counts too.
            let numbers = std::iter::once(function.line).chain(differing_lines);
            for bytes in numbers.filter_map(&line) {
                let what = format!("the order of calls in `{}`", function.name);
                changes.push(Change { at: bytes.start, what });
            }
        }
        coverage
    }

    /// Whether the byte `at` is in a function that was compared in every instance. One with a `cfg`
    /// does not count, as the compiler has seen only a part of it.
    fn is_compared(&self, at: usize, coverage: &Coverage) -> bool {
        let Some(item) = self.item_at(at..at + 1) else { return false };
        coverage.compared.contains(&item)
            && !coverage.missed.contains(&item)
            && !self.index.tokens.within(&item).contains(&"cfg")
    }

    /// What rustc's lints for moving to a newer edition find. They run in the older edition.
    fn found_by_lints(&self, editions: EditionPair) -> Result<Vec<Change>> {
        let lints = patterns::lints(editions);
        let names = lints.iter().map(|lint| lint.name).collect_vec();
        let older = self.rustc.in_edition(editions.older);

        let mut changes = Vec::new();
        for warning in cut_down(self.file.text, &older, &names)?.warnings {
            if let Some(lint) = lints.iter().find(|lint| lint.name == warning.code) {
                changes.push(Change { at: warning.bytes.start, what: lint.what.into() });
            }
        }
        Ok(changes)
    }

    /// The bytes of the smallest item that overlaps `bytes`.
    fn item_at(&self, bytes: Range<usize>) -> Option<Range<usize>> {
        (self.index.items.iter())
            .map(|item| item.bytes.clone())
            .filter(|item| item.start < bytes.end && bytes.start < item.end)
            .min_by_key(Range::len)
    }
}

/// Removes code from `text` until `rustc` compiles it, and collects the warnings of the `lints`.
fn cut_down(text: &Text, rustc: &Rustc, lints: &[&str]) -> Result<Baseline> {
    Baseline::of(text, None, &Builds::only(rustc), lints)?.with_context(|| {
        format!(
            "cannot tell what the code means in edition {}; give the crates one edition",
            rustc.edition
        )
    })
}
