//! Compiles the file in other editions than its own.

use anyhow::Result;
use itertools::Itertools;

use super::USUAL;
use crate::rustc::{Listing, Rustc};
use crate::source::Crate;
use crate::text::{words_in, Edits, Text, Tokens};

/// These lints stop a build from edition 2024 on. A listing is made with all lints allowed, so
/// they must be asked for.
const DENIED_IN_2024: [&str; 2] = ["static_mut_refs", "never_type_fallback_flowing_into_unsafe"];

/// What the compiler makes of the file in one other edition.
pub struct Probe {
    pub(super) edition: String,
    /// Whether some crate is written in this edition. If none is, a judge may still be set to it.
    pub(super) has_crate: bool,
    /// The text that was compiled. In edition 2024, it has `r#gen` for `gen`.
    pub(super) text: Text,
    /// It is `None` if that text has errors.
    pub listing: Option<Listing>,
    /// Whether the file compiles in this edition just as it is. That is false, although there is a
    /// listing, if it needed `r#gen` or broke a lint that edition 2024 denies.
    pub(super) compiles: bool,
}

/// Probes `text` in each edition of the `crates` but that of `rustc`. If the user is to get advice
/// on which edition to pick on the judge, `advise` adds the usual editions.
pub fn probe(text: &Text, crates: &[&Crate], rustc: &Rustc, advise: bool) -> Result<Vec<Probe>> {
    let mut editions = crates.iter().map(|source| source.edition.as_str()).collect_vec();
    if advise {
        editions.extend(USUAL);
    }

    let mut probes = Vec::new();
    for edition in editions.into_iter().unique().filter(|&edition| edition != rustc.edition) {
        let has_crate = crates.iter().any(|source| source.edition == edition);
        probes.extend(probe_in(&rustc.in_edition(edition), text, has_crate)?);
    }
    Ok(probes)
}

/// It is `None` if the compiler is too old for an edition that was probed only to give advice.
fn probe_in(rustc: &Rustc, original: &Text, has_crate: bool) -> Result<Option<Probe>> {
    let mut text = original.clone();
    let mut lints = Vec::new();
    if rustc.edition.as_str() >= "2024" {
        text = with_raw_gen(original)?;
        // Code that names one of these lints does so to allow it.
        lints.extend(DENIED_IN_2024.into_iter().filter(|lint| !original.contains(lint)));
    }

    let listed = rustc.list(&text, &lints);
    // A compiler that does not know the edition fails before it can point at any code.
    let knows_the_edition = listed.as_ref().is_ok_and(|(messages, listing)| {
        listing.is_some() || messages.iter().any(|message| !message.site.is_empty())
    });
    if !knows_the_edition && !has_crate {
        return Ok(None);
    }

    let (messages, listing) = listed?;
    let compiles = messages.is_empty() && text == *original;
    Ok(Some(Probe { edition: rustc.edition.clone(), has_crate, text, listing, compiles }))
}

/// Edition 2024 reserves `gen`, which many libraries have as the name of a function.
fn with_raw_gen(text: &Text) -> Result<Text> {
    let mut edits = Edits::new(text);
    if words_in(text).contains(&"gen") {
        let tokens = Tokens::of(text)?;
        for index in tokens.words.iter().positions(|&word| word == "gen") {
            edits.insert(tokens.range(index).start, "r#");
        }
    }
    Ok(edits.apply())
}
