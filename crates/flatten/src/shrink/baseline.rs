//! The most of a bundle that compiles. Pruning must not change what that does.
//!
//! Usually it is all of it. But a part of a library that is not used may need a registry crate or
//! a file. A function with such an error gets a body that does nothing, and any other item goes.

use std::ops::Range;

use anyhow::Result;
use itertools::Itertools;
use syn::visit::{self, Visit};

use super::builds::Builds;
use super::index::{inside, Index, Kind};
use crate::rustc::{Finding, Listing};
use crate::text::{words_in, Edits, Text};

/// This body fits any function, whatever that returns.
const STUB: &str = "loop{}";

/// The first byte of each stub, and the body that it stands for.
type Stubs = Vec<(usize, Range<usize>)>;

pub struct Baseline {
    /// The bundle, with spaces for what does not compile.
    pub text: Text,
    pub listings: Vec<Listing>,
    /// The warnings of the lints that were asked for.
    pub warnings: Vec<Finding>,
    stubs: Stubs,
}

impl Baseline {
    /// Only the `libraries` may lose code, if those are given. It is `None` if an error remains.
    pub fn of(
        text: &Text,
        libraries: Option<&[String]>,
        builds: &Builds,
        lints: &[&str],
    ) -> Result<Option<Self>> {
        let (mut text, mut stubs) = (text.clone(), Vec::new());
        loop {
            let (findings, listings) = builds.list(&text, lints)?;
            if let Some(listings) = listings {
                return Ok(Some(Self { text, listings, warnings: findings, stubs }));
            }
            let rest = Index::with(&text, libraries.unwrap_or_default(), |index| {
                let edits = without_errors(index, &findings, libraries.is_some(), &mut stubs);
                Ok((!edits.is_empty()).then(|| edits.blank()))
            })?;
            let Some(rest) = rest else { return Ok(None) };
            text = rest;
        }
    }

    /// If `blanked`, a part of the baseline, still has stubs, it gets their `original` bodies back.
    pub fn restore(&self, blanked: &Text, original: &str) -> Option<Text> {
        let mut edits = Edits::new(blanked);
        for (_, body) in self.stubs.iter().filter(|(at, _)| blanked[*at..].starts_with(STUB)) {
            edits.replace(body.clone(), &original[body.clone()]);
        }
        (!edits.is_empty()).then(|| edits.blank())
    }
}

/// The edits that take out the code with errors among the `findings`. New stubs join the `stubs`.
fn without_errors<'a>(
    index: &Index<'a>,
    findings: &[Finding],
    keeps_own: bool,
    stubs: &mut Stubs,
) -> Edits<'a> {
    let (mut removed, mut emptied, mut bodies) = (Vec::new(), Vec::new(), Bodies(Vec::new()));
    bodies.visit_file(index.syntax);
    for error in findings.iter().filter(|it| it.is_error && !it.site.is_empty()) {
        let mut items = items_with(index, error);
        items.retain(|&id| !(keeps_own && index.items[id].is_own));
        let body = bodies.0.iter().rfind(|it| it.contains(&error.site.start));
        let body = body.filter(|&it| !items.is_empty() && stubs.iter().all(|stub| stub.1 != *it));
        match body.and_then(|body| Some((room_in(index.text, body)?, body.clone()))) {
            Some(stub) => emptied.push(stub),
            None => removed.extend(items),
        }
    }
    let mut edits = index.without(removed.into_iter().sorted().dedup());
    for (at, body) in emptied {
        edits.replace(body.start..at, "");
        edits.replace(at..body.end, STUB);
        stubs.push((at, body));
    }
    edits
}

/// The innermost item that `error` is in, or the paths of an import that it is about.
fn items_with(index: &Index, error: &Finding) -> Vec<usize> {
    let last_word = words_in(&index.text[error.site.clone()]).last();
    let around = index.items.iter().positions(|item| {
        let is_meant = match item.kind {
            Kind::Module => false,
            Kind::Import(_) => {
                error.site.contains(&item.name_at) || item.names().any(|it| Some(it) == last_word)
            }
            _ => true,
        };
        is_meant && item.bytes.contains(&error.site.start)
    });
    around.min_set_by_key(|&id| index.items[id].bytes.len())
}

/// The first byte in `body` at which a stub fits on one line.
fn room_in(text: &str, body: &Range<usize>) -> Option<usize> {
    let mut places = text.as_bytes()[body.clone()].windows(STUB.len());
    Some(body.start + places.position(|it| it.is_ascii() && !it.contains(&b'\n'))?)
}

/// What is between the braces of each function. An inner one comes after the one around it.
struct Bodies(Vec<Range<usize>>);

impl Visit<'_> for Bodies {
    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        self.0.push(inside(&function.block));
        visit::visit_item_fn(self, function);
    }

    fn visit_impl_item_fn(&mut self, method: &syn::ImplItemFn) {
        self.0.push(inside(&method.block));
        visit::visit_impl_item_fn(self, method);
    }

    fn visit_trait_item_fn(&mut self, method: &syn::TraitItemFn) {
        self.0.extend(method.default.as_ref().map(inside));
        visit::visit_trait_item_fn(self, method);
    }
}
