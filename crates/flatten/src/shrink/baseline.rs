//! The most of a bundle that compiles. Pruning must not change what that does.
//!
//! Usually it is all of it. But a part of a library that is not used may need a registry crate or
//! a file. A function with such an error gets a body that does nothing, and any other item goes.

use std::ops::Range;

use anyhow::Result;
use itertools::Itertools;
use syn::visit::{self, Visit};

use super::index::{inside, Index, Kind};
use crate::origins::words;
use crate::rustc::{Finding, Listing, Rustc};
use crate::text::Tokens;

/// It fits any function, whatever that returns.
const STUB: &str = "loop{}";

pub struct Baseline {
    /// The bundle, with spaces for what does not compile.
    pub text: String,
    pub listing: Listing,
    /// The warnings of the lints that were asked for.
    pub warnings: Vec<Finding>,
    /// The first byte of each stub, and the body that it stands for.
    stubs: Vec<(usize, Range<usize>)>,
}

impl Baseline {
    /// Only the `libraries` may lose code, if those are given. It is `None` if an error remains.
    pub fn of(
        text: &str,
        libraries: Option<&[String]>,
        rustc: &Rustc,
        lints: &[&str],
    ) -> Result<Option<Self>> {
        let (mut text, mut stubs) = (text.to_owned(), Vec::new());
        loop {
            let (findings, listing) = rustc.list(&text, lints)?;
            if let Some(listing) = listing {
                return Ok(Some(Self { text, listing, warnings: findings, stubs }));
            }
            let (syntax, tokens) = (syn::parse_file(&text)?, Tokens::of(&text)?);
            let index = Index::of(&text, &syntax, &tokens, libraries.unwrap_or_default());
            let (mut removed, mut emptied, mut bodies) =
                (Vec::new(), Vec::new(), Bodies(Vec::new()));
            bodies.visit_file(&syntax);
            for error in findings.iter().filter(|it| it.is_error && !it.site.is_empty()) {
                let mut items = items_with(&index, error);
                items.retain(|&id| libraries.is_none() || !index.items[id].is_own);
                let body = bodies.0.iter().rfind(|it| it.contains(&error.site.start));
                match body.and_then(|body| Some((room_in(&text, body)?, body.clone()))) {
                    Some(stub)
                        if !items.is_empty() && stubs.iter().all(|(_, body)| *body != stub.1) =>
                    {
                        emptied.push(stub)
                    }
                    _ => removed.extend(items),
                }
            }
            let mut edits = index.without(removed.into_iter().sorted().dedup());
            for (at, body) in emptied {
                edits.replace(body.start..at, "");
                edits.replace(at..body.end, STUB);
                stubs.push((at, body));
            }
            if edits.is_empty() {
                return Ok(None);
            }
            text = edits.blank();
        }
    }

    /// If `blanked`, a part of the baseline, still has stubs, it gets their `original` bodies back.
    pub fn restore(&self, mut blanked: String, original: &str) -> Option<String> {
        let left =
            self.stubs.iter().filter(|(at, _)| blanked[*at..].starts_with(STUB)).collect_vec();
        for (_, body) in &left {
            blanked.replace_range(body.clone(), &original[body.clone()]);
        }
        (!left.is_empty()).then_some(blanked)
    }
}

/// The innermost item that `error` is in, or the paths of an import that it is about.
fn items_with(index: &Index, error: &Finding) -> Vec<usize> {
    let last_word = words(&index.text[error.site.clone()]).last();
    let around = index.items.iter().positions(|item| {
        let is_meant = match item.kind {
            Kind::Module => false,
            Kind::Import(_) => {
                error.site.contains(&item.name_at)
                    || item.names.iter().any(|it| Some(&**it) == last_word)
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
