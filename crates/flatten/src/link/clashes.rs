//! Resolves each use of a name that both a library and something else have.
//!
//! Under Cargo, a name means a library only where nothing nearer has it. In the bundle, those are
//! just the places where the compiler cannot resolve it.

use anyhow::Result;
use itertools::Itertools;

use super::layout::Layout;
use crate::rustc::Rustc;
use crate::source::Bundle;
use crate::text::{Edits, Tokens};

const UNRESOLVED: [&str; 2] = ["E0432", "E0433"];

pub fn resolve_clashes(bundle: &Bundle, layout: &Layout, rustc: &Rustc) -> Result<Bundle> {
    let mut bundle = bundle.clone();
    // An import that fails hides the errors behind it, so this takes a few rounds.
    while !layout.clashing.is_empty() {
        let (tokens, mut edits) = (Tokens::of(&bundle.text)?, Edits::new(&bundle.text));
        let findings = rustc.resolve(&bundle.text)?;
        let unresolved = findings.iter().filter(|finding| UNRESOLVED.contains(&&*finding.code));
        for head in unresolved.filter_map(|it| head_at(&tokens, it.bytes.start)).unique() {
            if layout.clashing.contains(tokens.words[head]) {
                edits.replace(tokens.range(head), layout.path(Some(tokens.words[head])));
            }
        }
        if edits.is_empty() {
            break;
        }
        bundle.text = edits.apply();
    }
    Ok(bundle)
}

/// The token at the byte `at`, if it is the head of a path. For `a::{self}` that is `a`.
fn head_at(tokens: &Tokens, at: usize) -> Option<usize> {
    let mut index = tokens.index_at(at);
    if *tokens.words.get(index)? == "self" {
        index = tokens.enclosing(index)?.checked_sub(2)?;
    }
    (!tokens.words[..index].ends_with(&["::"])).then_some(index)
}
