//! Resolves each use of a name that both a library and something else have.
//!
//! Under Cargo, `algo::sort` means the library `algo` only where no nearer `algo` is in scope. The
//! bundle has the nearer ones, and keeps the library out of sight. So the paths that mean the
//! library are just those that the compiler cannot resolve there.

use anyhow::Result;
use itertools::Itertools;

use super::layout::Layout;
use crate::rustc::Rustc;
use crate::source::Bundle;
use crate::text::{Edits, Text, Tokens};

/// Which code the compiler is shown.
#[derive(Clone, Copy, PartialEq)]
enum Scope {
    /// The compiler skips the code whose `#[cfg]` is false here.
    ThisMachine,
    /// Each `#[cfg]` is hidden, so that the compiler sees the code for other machines too.
    AllMachines,
}

pub fn resolve_clashes(bundle: &Bundle, layout: &Layout, rustc: &Rustc) -> Result<Bundle> {
    if !layout.has_clashes() {
        return Ok(bundle.clone());
    }
    let text = resolved(bundle.text.clone(), layout, rustc, Scope::ThisMachine)?;
    let text = resolved(text, layout, rustc, Scope::AllMachines)?;
    Ok(bundle.with_text(text))
}

/// The `text`, with the library's full path for each clashing name that does not resolve.
fn resolved(text: Text, layout: &Layout, rustc: &Rustc, scope: Scope) -> Result<Text> {
    let tokens = Tokens::of(&text)?;
    let mut shown = Edits::new(&text);
    if scope == Scope::AllMachines {
        hide_conditions(&tokens, &mut shown);
        if shown.is_empty() {
            return Ok(text);
        }
    }

    let errors = rustc.resolve(&shown.blank())?;
    let unresolved = errors.iter().filter(|error| error.is_unresolved());
    let mut edits = Edits::new(&text);
    for head in unresolved.filter_map(|error| path_head_at(&tokens, error.bytes.start)).unique() {
        let name = tokens.words[head];
        if layout.clashes(name) {
            edits.replace(tokens.range(head), layout.path(Some(name)));
        }
    }

    if edits.is_empty() {
        return Ok(text);
    }
    // An import that fails hides the errors behind it, so the compiler is asked again.
    resolved(edits.apply(), layout, rustc, scope)
}

/// Overwrites each `#[cfg(…)]` with an attribute that does nothing, and is no longer.
fn hide_conditions(tokens: &Tokens, edits: &mut Edits) {
    for (index, _, ahead) in tokens.splits() {
        if ahead.starts_with(&["[", "cfg", "("]) {
            edits.replace(tokens.span(index + 1, tokens.partner(index + 2)), "doc=\"\"");
        }
    }
}

/// The index of the token at the byte `at`, if it is the first name of a path. For the `self` of
/// `algo::{self}`, it is the index of `algo`.
fn path_head_at(tokens: &Tokens, at: usize) -> Option<usize> {
    let mut index = tokens.index_at(at);
    if *tokens.words.get(index)? == "self" {
        index = tokens.enclosing(index)?.checked_sub(2)?;
    }
    let continues_a_path = tokens.words[..index].ends_with(&["::"]);
    (!continues_a_path).then_some(index)
}
