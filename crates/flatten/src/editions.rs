//! Finds the code that would mean something else in the file's edition than in its crate's.
//!
//! The compiler decides: in each function, the same calls must be able to follow one another in
//! both editions. `patterns` covers what that cannot see.

mod patterns;

use std::ops::Range;

use anyhow::{Context, Result};
use itertools::Itertools;

use crate::link::Layout;
use crate::rustc::{Listing, Rustc};
use crate::shrink::{Baseline, Builds, Index};
use crate::source::Crate;
use crate::text::{lines_of, words_in, Edits, Text, Tokens};

/// The editions that a file can have.
pub const EDITIONS: [&str; 4] = ["2015", "2018", "2021", "2024"];

/// Most judges offer these two.
const USUAL: [&str; 2] = ["2021", "2024"];

/// These lints stop a build from edition 2024 on, but a listing is made with all lints allowed.
const DENIED: [&str; 2] = ["static_mut_refs", "never_type_fallback_flowing_into_unsafe"];

/// A file that compiles, and what the compiler makes of it.
pub struct Compiled<'a> {
    pub text: &'a Text,
    pub listing: &'a Listing,
    /// The binary is the first.
    pub crates: &'a [&'a Crate],
    pub layout: &'a Layout,
}

pub enum Meaning {
    /// Each crate means what it does under Cargo. That may not hold in another usual edition.
    Same { elsewhere: Option<String> },
    /// The message names the place, and says what to do.
    Differs(String),
}

/// What the compiler makes of a file in another edition than the file's.
pub struct Probe {
    edition: String,
    /// Whether some crate is written in it. If not, it is only one that a judge may be set to.
    is_written: bool,
    /// The text that was listed.
    text: Text,
    pub listing: Option<Listing>,
    /// Whether the file compiles there just as it is.
    compiles: bool,
}

/// Lists `text` in each edition of the `crates`, and if it is to `advise`, in the usual ones too.
pub fn probe(text: &Text, crates: &[&Crate], rustc: &Rustc, advise: bool) -> Result<Vec<Probe>> {
    let written = crates.iter().map(|it| &*it.edition).collect_vec();
    let all = written.iter().copied().chain(USUAL.into_iter().filter(|_| advise));
    let mut probes = Vec::new();
    for edition in all.unique().filter(|&it| it != rustc.edition) {
        let lints = DENIED.into_iter().filter(|it| edition >= "2024" && !text.contains(it));
        let respelt = if edition >= "2024" { with_raw_gen(text)? } else { text.clone() };
        let listed = rustc.in_edition(edition).list(&respelt, &lints.collect_vec());
        // An old compiler fails on a new edition before it reads the file. It can give no advice.
        let has_read = listed.as_ref().is_ok_and(|(errors, listing)| {
            listing.is_some() || errors.iter().any(|it| !it.site.is_empty())
        });
        let is_written = written.contains(&edition);
        if has_read || is_written {
            let (findings, listing) = listed?;
            let compiles = findings.is_empty() && respelt == *text;
            let edition = edition.into();
            probes.push(Probe { edition, is_written, text: respelt, listing, compiles });
        }
    }
    Ok(probes)
}

/// A place whose meaning depends on the edition: its byte, and what differs there.
type Change = (usize, String);

impl Compiled<'_> {
    /// Judges the file in the edition of `rustc`, by the `probes` of its text.
    pub fn judge(&self, rustc: &Rustc, probes: Vec<Probe>) -> Result<Meaning> {
        Index::with(self.text, &[], |index| self.meaning(index, rustc, probes))
    }

    fn meaning(&self, index: &Index, rustc: &Rustc, probes: Vec<Probe>) -> Result<Meaning> {
        let (own, mut elsewhere) = (&*rustc.edition, None);
        for probe in probes {
            let (other, compiles) = (probe.edition.clone(), probe.compiles);
            let changes = self.changes(index, rustc, probe)?;
            let place = |at| self.text.place(at);
            if let Some((at, what)) =
                changes.iter().find(|it| self.crate_at(index, it.0).edition == other)
            {
                return Ok(Meaning::Differs(format!(
                    "{}: {what} differs between its own edition, {other}, and the file's, {own}.\n\
                     Give all crates and the file one edition, or write it to mean the same in both. \
                     Often it is enough to move a temporary value into a `let` of its own.",
                    place(*at)
                )));
            }
            let reason = match changes.first() {
                _ if !compiles => Some(format!("the file does not compile in edition {other}")),
                first => first.map(|(at, what)| {
                    format!("in edition {other}, {what} differs at {}", place(*at))
                }),
            };
            elsewhere = elsewhere.or(reason.filter(|_| USUAL.contains(&&*other)));
        }
        Ok(Meaning::Same { elsewhere })
    }

    /// What differs in the edition of a `probe`. If some crate is written in it, the code of the
    /// others is cut down until the file compiles there.
    fn changes(&self, index: &Index, rustc: &Rustc, probe: Probe) -> Result<Vec<Change>> {
        let Probe { edition, is_written, text, listing, .. } = probe;
        let (own, other, there) = (&*rustc.edition, &*edition, rustc.in_edition(&edition));
        let line = &lines_of(self.text);
        let (mut changes, mut seen, mut unseen) = (Vec::new(), Vec::new(), Vec::new());
        let listing = match listing {
            Some(listing) => listing,
            None if is_written => {
                let mut rest = cut_down(&text, &there, &[])?;
                // If code fails in its own edition, pruning has removed what it would call there.
                let cut = text.lines().zip(rest.text.lines()).positions(|(old, new)| old != new);
                let places = cut.filter_map(|index| line(index + 1));
                changes.extend(places.map(|it| (it.start, "what this function calls".to_owned())));
                rest.listings.remove(0)
            }
            None => return Ok(changes),
        };
        for (function, lines) in self.listing.compare(&listing) {
            let item = line(function.line).and_then(|it| item_at(index, it));
            let Some(lines) = lines else {
                unseen.extend(item);
                continue;
            };
            seen.extend(item);
            // A call may come from a macro of another crate, so the line of each counts too.
            let places = lines.first().map(|_| function.line).into_iter().chain(lines);
            let what = format!("the order of calls in `{}`", function.name);
            changes.extend(places.filter_map(line).map(|it| (it.start, what.clone())));
        }

        let editions = own.min(other)..own.max(other);
        let is_seen = |at| {
            item_at(index, at..at + 1).is_some_and(|it| {
                seen.contains(&it)
                    && !unseen.contains(&it)
                    && !index.tokens.within(&it).contains(&"cfg")
            })
        };
        changes.extend(patterns::in_text(index.tokens, &editions, is_seen));
        if !unseen.is_empty() && is_written {
            let (lints, older) = (patterns::lints(&editions), rustc.in_edition(editions.start));
            let warnings =
                cut_down(self.text, &older, &lints.iter().map(|it| it.0).collect_vec())?.warnings;
            for warning in warnings.iter().filter(|it| !is_seen(it.bytes.start)) {
                let lint = lints.iter().find(|it| it.0 == warning.code);
                changes.extend(lint.map(|(_, what)| (warning.bytes.start, what.to_string())));
            }
        }
        Ok(changes)
    }

    /// The crate that the byte `at` comes from.
    fn crate_at(&self, index: &Index, at: usize) -> &Crate {
        let module = index.top_module_at(at);
        let is_it = |it: &&&Crate| {
            it.library.as_ref().is_some_and(|it| module == Some(&self.layout.top(it)))
        };
        self.crates.iter().find(is_it).unwrap_or(&self.crates[0])
    }
}

fn cut_down(text: &Text, rustc: &Rustc, lints: &[&str]) -> Result<Baseline> {
    Baseline::of(text, None, &Builds::only(rustc), lints)?.with_context(|| {
        format!(
            "cannot tell what the code means in edition {}; give the crates one edition",
            rustc.edition
        )
    })
}

/// Edition 2024 reserves `gen`, which many libraries have as the name of a function.
fn with_raw_gen(text: &Text) -> Result<Text> {
    let mut edits = Edits::new(text);
    if words_in(text).contains(&"gen") {
        let tokens = Tokens::of(text)?;
        for at in tokens.words.iter().positions(|&word| word == "gen") {
            edits.insert(tokens.range(at).start, "r#");
        }
    }
    Ok(edits.apply())
}

/// The bytes of the smallest item that overlaps `bytes`.
fn item_at(index: &Index, bytes: Range<usize>) -> Option<Range<usize>> {
    let all = index.items.iter().map(|item| item.bytes.clone());
    all.filter(|it| it.start < bytes.end && bytes.start < it.end).min_by_key(Range::len)
}
