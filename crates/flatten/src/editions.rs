//! Finds the code that would mean something else in the file's edition than in its crate's.
//!
//! Under Cargo each crate has its own edition, but the flattened file has only one. Some code
//! compiles in two editions, and does different things. For example, the borrow in
//! `if let Some(value) = *cell.borrow()` lasts through the `else` until edition 2021, but not in 2024.
//!
//! 1. [`probe()`] compiles the file in each other edition that matters.
//! 2. [`changes`] compares what the compiler has made of each function in the two editions.
//!    [`patterns`] adds the changes that this comparison cannot see.
//! 3. [`Compiled::judge`] refuses a change in a crate that is written in the other edition. Any
//!    other change only means that the user must pick the right edition on the judge.

mod changes;
mod patterns;
mod probe;

use anyhow::Result;

use crate::link::Layout;
use crate::rustc::{Listing, Rustc};
use crate::shrink::Index;
use crate::source::Crate;
use crate::text::Text;
use changes::{Change, Comparison};
pub use probe::{probe, Probe};

/// The editions that a file can have.
pub const EDITIONS: [&str; 4] = ["2015", "2018", "2021", "2024"];

/// Most judges offer these two.
const USUAL: [&str; 2] = ["2021", "2024"];

/// A file that compiles, and what the compiler makes of it.
pub struct Compiled<'a> {
    pub text: &'a Text,
    pub listing: &'a Listing,
    /// The binary is the first.
    pub crates: &'a [&'a Crate],
    pub layout: &'a Layout,
}

/// Whether each crate means in the file's edition what it does under Cargo.
pub enum Meaning {
    Same {
        /// What would go wrong if the judge were set to another of the usual editions.
        edition_warning: Option<String>,
    },
    /// The message names the place, and says what to do.
    Differs(String),
}

impl Compiled<'_> {
    /// Judges the file in the edition of `rustc`, by the `probes` of its text.
    pub fn judge(&self, rustc: &Rustc, probes: Vec<Probe>) -> Result<Meaning> {
        Index::with(self.text, &[], |index| {
            let mut edition_warning = None;
            for probe in &probes {
                let changes = Comparison { file: self, index, rustc, probe }.changes()?;
                let alters_its_crate =
                    |change: &&Change| self.crate_at(index, change.at).edition == probe.edition;
                if let Some(change) = changes.iter().find(alters_its_crate) {
                    return Ok(Meaning::Differs(self.refusal(change, probe, rustc)));
                }
                if edition_warning.is_none() && USUAL.contains(&probe.edition.as_str()) {
                    edition_warning = self.reason_to_avoid(probe, &changes);
                }
            }
            Ok(Meaning::Same { edition_warning })
        })
    }

    fn refusal(&self, change: &Change, probe: &Probe, rustc: &Rustc) -> String {
        format!(
            "{}: {} differs between its own edition, {}, and the file's, {}.\n\
             Give all crates and the file one edition, or write it to mean the same in both. \
             Often it is enough to move a temporary value into a `let` of its own.",
            self.text.place(change.at),
            change.what,
            probe.edition,
            rustc.edition,
        )
    }

    /// Why the edition of `probe` should not be picked on a judge, if there is a reason.
    fn reason_to_avoid(&self, probe: &Probe, changes: &[Change]) -> Option<String> {
        let edition = &probe.edition;
        if !probe.compiles {
            return Some(format!("the file does not compile in edition {edition}"));
        }
        let Change { at, what } = changes.first()?;
        Some(format!("in edition {edition}, {what} differs at {}", self.text.place(*at)))
    }

    /// The crate that the byte `at` comes from.
    fn crate_at(&self, index: &Index, at: usize) -> &Crate {
        let module = index.top_module_at(at);
        for source in self.crates {
            let Some(library) = &source.library else { continue };
            if module == Some(&self.layout.top(library)) {
                return source;
            }
        }
        self.crates[0]
    }
}
