//! Resolves each use of a name that both a library and something else have.
//!
//! Under Cargo, a name means a library only where nothing nearer has it. In the bundle, those are
//! just the places where the compiler cannot resolve it.

use anyhow::Result;
use itertools::Itertools;

use super::layout::Layout;
use crate::rustc::Rustc;
use crate::source::Bundle;
use crate::text::{Edits, Text, Tokens};

pub fn resolve_clashes(bundle: &Bundle, layout: &Layout, rustc: &Rustc) -> Result<Bundle> {
    if layout.clashing.is_empty() {
        return Ok(bundle.clone());
    }
    let text = resolved(bundle.text.clone(), layout, rustc, false)?;
    Ok(bundle.with_text(resolved(text, layout, rustc, true)?))
}

/// The compiler skips code whose `#[cfg]` is off. With `hides_conditions`, it sees that code too.
fn resolved(text: Text, layout: &Layout, rustc: &Rustc, hides_conditions: bool) -> Result<Text> {
    let (tokens, mut edits, mut hidden) =
        (Tokens::of(&text)?, Edits::new(&text), Edits::new(&text));
    for (index, _, ahead) in tokens.splits().filter(|_| hides_conditions) {
        if let ["[", "cfg", "(", ..] = ahead {
            hidden.replace(tokens.span(index + 1, tokens.partner(index + 2)), "doc=\"\"");
        }
    }
    if hides_conditions && hidden.is_empty() {
        return Ok(text);
    }
    let findings = rustc.resolve(&hidden.blank())?;
    let unresolved = findings.iter().filter(|finding| finding.is_unresolved());
    for head in unresolved.filter_map(|it| head_at(&tokens, it.bytes.start)).unique() {
        if layout.clashing.contains(tokens.words[head]) {
            edits.replace(tokens.range(head), layout.path(Some(tokens.words[head])));
        }
    }
    // An import that fails hides the errors behind it, so this takes a few rounds.
    match edits.is_empty() {
        true => Ok(text),
        false => resolved(edits.apply(), layout, rustc, hides_conditions),
    }
}

/// The token at the byte `at`, if it is the head of a path. For `a::{self}` that is `a`.
fn head_at(tokens: &Tokens, at: usize) -> Option<usize> {
    let mut index = tokens.index_at(at);
    if *tokens.words.get(index)? == "self" {
        index = tokens.enclosing(index)?.checked_sub(2)?;
    }
    (!tokens.words[..index].ends_with(&["::"])).then_some(index)
}
