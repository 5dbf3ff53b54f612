//! The baseline is the whole bundle with its listings. Pruning must not change those listings.
//!
//! A part of a library that the solution does not use may fail to compile in the bundle, because it
//! needs a registry crate or a file. The baseline does without such parts. A function with an error
//! gets a *stub*, which is a body that does nothing, and any other item with an error is removed.

use std::collections::HashSet;
use std::ops::Range;

use anyhow::Result;
use itertools::Itertools;
use syn::visit::{self, Visit};

use super::builds::Builds;
use super::index::{inside, Index, Item, Kind, Made};
use crate::rustc::{Diagnostic, Listing};
use crate::text::{words_in, Edits, Text};

/// This body fits any function, whatever its return type.
const STUB: &str = "loop{}";

pub struct Baseline {
    /// The bundle, with spaces for what does not compile.
    pub text: Text,
    /// One for each build.
    pub listings: Vec<Listing>,
    /// The warnings of the lints that were asked for.
    pub warnings: Vec<Diagnostic>,
    losses: Losses,
}

/// What the baseline does without.
#[derive(Default)]
struct Losses {
    stubs: Vec<Stub>,
    /// The first byte of each item that was removed, other than an import.
    item_starts: Vec<usize>,
    definitions: Vec<LostDefinition>,
}

/// A type, a constant, an `extern` block or the like, which was removed because it has an error.
struct LostDefinition {
    bytes: Range<usize>,
    /// The first byte of the module that held it.
    module_at: usize,
    names: Vec<String>,
}

struct Stub {
    /// The first byte of the stub.
    at: usize,
    /// The bytes of the body that the stub replaces.
    body: Range<usize>,
}

impl Baseline {
    /// Takes code with errors out of `text`, until the rest compiles in all `builds`. If `libraries`
    /// are given, only those modules may lose code. The result is `None` if an error remains.
    pub fn of(
        text: &Text,
        libraries: Option<&[String]>,
        builds: &Builds,
        lints: &[&str],
    ) -> Result<Option<Self>> {
        let mut text = text.clone();
        let mut losses = Losses::default();
        loop {
            let (diagnostics, listings) = builds.list(&text, lints)?;
            if let Some(listings) = listings {
                return Ok(Some(Self { text, listings, warnings: diagnostics, losses }));
            }

            let rest = Index::with(&text, libraries.unwrap_or_default(), |index| {
                let keeps_own_code = libraries.is_some();
                let edits = without_errors(index, &diagnostics, keeps_own_code, &mut losses);
                Ok((!edits.is_empty()).then(|| edits.blank()))
            })?;
            let Some(rest) = rest else { return Ok(None) };
            text = rest;
        }
    }

    /// Whether an item was removed for its errors that is still there in the `blanked` bundle.
    pub fn lacks_an_item_of(&self, blanked: &str) -> bool {
        self.losses.item_starts.iter().any(|&at| !blanked[at..].starts_with(' '))
    }

    /// If pruning has left stubs in `blanked`, the program needs code that does not compile. This then
    /// gives that text with the causes of the errors put back from the `original`: the bodies of those
    /// functions, and the lost definitions that the bodies name.
    pub fn with_causes_restored(&self, blanked: &Text, original: &str) -> Option<Text> {
        let mut edits = Edits::new(blanked);
        let mut named = HashSet::new();
        for Stub { at, body } in &self.losses.stubs {
            if blanked[*at..].starts_with(STUB) {
                edits.replace(body.clone(), &original[body.clone()]);
                named.extend(words_in(&original[body.clone()]));
            }
        }
        for LostDefinition { bytes, module_at, names } in &self.losses.definitions {
            let is_module_there = !blanked[*module_at..].starts_with(' ');
            if is_module_there && names.iter().any(|name| named.contains(name.as_str())) {
                edits.replace(bytes.clone(), &original[bytes.clone()]);
            }
        }
        (!edits.is_empty()).then(|| edits.blank())
    }
}

/// The edits that take out the code with errors among the `diagnostics`. That code joins the `losses`.
fn without_errors<'a>(
    index: &Index<'a>,
    diagnostics: &[Diagnostic],
    keeps_own_code: bool,
    losses: &mut Losses,
) -> Edits<'a> {
    let bodies = FunctionBodies::of(index.syntax);
    let mut removed = Vec::new();
    let mut new_stubs = Vec::new();
    for error in diagnostics.iter().filter(|error| error.is_error && !error.site.is_empty()) {
        let mut culprits = items_with(index, error);
        if keeps_own_code {
            culprits.retain(|&id| !index.items[id].is_own);
        }
        if culprits.is_empty() {
            continue;
        }

        // A function that has an error in spite of its stub is removed like any other item.
        let stub = (bodies.around(error.site.start))
            .filter(|body| losses.stubs.iter().all(|stub| stub.body != *body))
            .and_then(|body| Stub::fitting(body, index.text));
        match stub {
            Some(stub) => new_stubs.push(stub),
            None => removed.extend(culprits),
        }
    }

    for item in removed.iter().map(|&id| &index.items[id]) {
        if !matches!(item.kind, Kind::Import(_)) {
            losses.item_starts.push(item.bytes.start);
        }
        if matches!(item.kind, Kind::Definition) {
            losses.definitions.push(LostDefinition {
                bytes: item.bytes.clone(),
                module_at: index.items[item.module].bytes.start,
                names: Made::of(item.code).names.into_iter().map(String::from).collect(),
            });
        }
    }

    let mut edits = index.without(removed.into_iter().sorted().dedup());
    for stub in new_stubs {
        edits.replace(stub.body.start..stub.at, "");
        edits.replace(stub.at..stub.body.end, STUB);
        losses.stubs.push(stub);
    }
    edits
}

/// The innermost item that holds `error`. In a `use` item, it gives the paths that the error is about.
fn items_with(index: &Index, error: &Diagnostic) -> Vec<usize> {
    let last_word = words_in(&index.text[error.site.clone()]).last();
    let may_be_meant = |item: &Item| match item.kind {
        Kind::Module => false,
        Kind::Import(_) => {
            error.site.contains(&item.name_at) || item.names().any(|name| Some(name) == last_word)
        }
        _ => true,
    };
    (index.items.iter())
        .positions(|item| item.bytes.contains(&error.site.start) && may_be_meant(item))
        .min_set_by_key(|&id| index.items[id].bytes.len())
}

impl Stub {
    /// A stub at the first place in `body` where it fits without moving a line break or cutting a
    /// character in two.
    fn fitting(body: Range<usize>, text: &str) -> Option<Self> {
        let mut places = text.as_bytes()[body.clone()].windows(STUB.len());
        let offset = places.position(|place| place.is_ascii() && !place.contains(&b'\n'))?;
        Some(Self { at: body.start + offset, body })
    }
}

/// The bytes between the braces of each function. An inner function comes after the one around it.
#[derive(Default)]
struct FunctionBodies {
    bodies: Vec<Range<usize>>,
}

impl FunctionBodies {
    fn of(file: &syn::File) -> Self {
        let mut all = Self::default();
        all.visit_file(file);
        all
    }

    /// The innermost body that holds the byte `at`.
    fn around(&self, at: usize) -> Option<Range<usize>> {
        self.bodies.iter().rfind(|body| body.contains(&at)).cloned()
    }
}

impl Visit<'_> for FunctionBodies {
    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        self.bodies.push(inside(&function.block));
        visit::visit_item_fn(self, function);
    }

    fn visit_impl_item_fn(&mut self, method: &syn::ImplItemFn) {
        self.bodies.push(inside(&method.block));
        visit::visit_impl_item_fn(self, method);
    }

    fn visit_trait_item_fn(&mut self, method: &syn::TraitItemFn) {
        if let Some(block) = &method.default {
            self.bodies.push(inside(block));
        }
        visit::visit_trait_item_fn(self, method);
    }
}
