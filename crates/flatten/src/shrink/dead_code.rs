//! Removes the library code that the compiler finds unused.
//!
//! `dead_code` names functions, constants and types, but not the imports and `impl` blocks that
//! mention them. So those follow when the compiler reports an error in them. An error anywhere else
//! means that the removal went too far: it is undone, and the names in that error are kept.

mod conditional;
mod outline;

use std::collections::HashSet;

use anyhow::Result;

use super::imports::cut;
use super::remove_unreachable;
use crate::rustc::{Finding, Rustc};
use crate::source::Bundle;
use crate::text::{names_in, Edits, Tokens};
use outline::{Kind, Outline};

/// Makes the compiler count an item, and all that it calls, as used.
const PIN: &str = " #[allow(dead_code)] ";

/// Returns whether the bundle compiles. If it does not, nothing is removed.
pub fn remove_dead_code(
    bundle: &mut Bundle,
    rustc: &Rustc,
    progress: &dyn Fn(&str),
) -> Result<bool> {
    let mut last_valid = bundle.text.clone();
    let mut needed: HashSet<String> = HashSet::new();
    let mut removed = Vec::new();
    loop {
        let text = &bundle.text;
        progress(&format!("removing unused code: {} bytes are left", text.len()));
        let (syntax, tokens) = (syn::parse_file(text)?, Tokens::of(text)?);
        let outline = Outline::of(&bundle.libraries_in(&syntax), &tokens);
        let mut kept = conditional::mentions(&tokens);
        kept.extend(needed.iter().map(String::as_str));
        let findings = probe(text, &tokens, &outline, &kept, rustc)?;
        let (errors, lints): (Vec<_>, Vec<_>) = findings.into_iter().partition(|it| it.is_error);

        let (mut edits, removed_before) = (Edits::new(text), removed.len());
        if errors.is_empty() {
            last_valid.clone_from(text);
            removed.extend(remove_unused(&outline, &tokens, &lints, &kept, &mut edits));
            remove_empty(&outline, &kept, &mut edits);
        } else if *text != last_valid {
            remove_dangling(&outline, &errors, &mut edits);
            remove_empty(&outline, &kept, &mut edits);
        }
        if !edits.is_empty() {
            bundle.text = edits.apply();
            // The search by names drops what only that code needed, with no run of the compiler.
            // It cannot keep the `needed` names, so it stops once a removal has gone too far.
            if removed.len() > removed_before && needed.is_empty() {
                *bundle = remove_unreachable(bundle, &removed)?;
            }
            continue;
        }
        let known = needed.len();
        let missed = errors.iter().flat_map(|error| names_in(&text[error.bytes.clone()]));
        needed.extend(missed.map(String::from));
        if *text == last_valid || needed.len() == known {
            let compiles = errors.is_empty() || *text != last_valid;
            bundle.text = last_valid;
            return Ok(compiles);
        }
        bundle.text.clone_from(&last_valid);
    }
}

/// What the compiler says of `text`, with `kept` names pinned and the libraries' lints turned on.
fn probe(
    text: &str,
    tokens: &Tokens,
    outline: &Outline,
    kept: &HashSet<&str>,
    rustc: &Rustc,
) -> Result<Vec<Finding>> {
    let mut edits = Edits::new(text);
    for (index, behind, ahead) in tokens.splits() {
        let range = tokens.range(index);
        let replacement = match (behind, ahead) {
            ([.., "["], ["allow" | "expect", "(", ..]) if outline.covers(range.start) => "warn",
            // A crate that allows `warnings` would silence its libraries too.
            ([.., "(" | ","], ["warnings", ")" | ",", ..]) if is_in_attribute(behind) => "unused",
            // All methods of any type that a public item of the root names would count as used.
            (_, ["pub", next, ..]) if *next != "(" && tokens.enclosing(index).is_none() => "",
            _ => continue,
        };
        edits.replace(range.clone(), format!("{replacement:0$}", range.len()));
    }
    let pinned = outline.definitions.iter().filter(|it| it.is_among(kept));
    let mut pins: Vec<usize> = pinned.map(|definition| definition.after_attributes).collect();
    pins.sort();
    pins.iter().for_each(|&at| edits.insert(at, PIN));

    // Only the pins move the text.
    let unshifted = |at: usize| {
        let before = pins.iter().zip(0..).filter(|&(pin, count)| pin + count * PIN.len() < at);
        at.saturating_sub(before.count() * PIN.len())
    };
    let mut findings = rustc.findings(&edits.apply())?;
    for Finding { bytes, .. } in &mut findings {
        *bytes = unshifted(bytes.start)..unshifted(bytes.end);
    }
    Ok(findings)
}

fn is_in_attribute(behind: &[&str]) -> bool {
    behind.rsplit(|&word| word == "(").nth(1).is_some_and(|it| it.ends_with(&["[", "allow"]))
}

/// Returns the names of the definitions that it removed.
fn remove_unused(
    outline: &Outline,
    tokens: &Tokens,
    lints: &[Finding],
    kept: &HashSet<&str>,
    edits: &mut Edits,
) -> Vec<String> {
    let mut removed = Vec::new();
    let flagged = |code| lints.iter().filter(move |it| it.code == code).map(|it| &it.bytes);
    for definition in outline.definitions.iter().filter(|it| !it.is_among(kept)) {
        let name = definition.names[0].as_str();
        let is_dead = flagged("dead_code").any(|bytes| bytes.contains(&definition.name_at));
        let is_unused = match definition.kind {
            Kind::Item => is_dead,
            // Without it an `impl` for a type in use, even of `Drop`, would seem to dangle.
            Kind::Alias => is_dead && !outline.names_in_impl_headers.contains(name),
            Kind::Macro => !is_called_from_outside(tokens, name),
            Kind::EmptyModule => false,
        };
        if is_unused {
            edits.remove(definition.bytes.clone());
            removed.push(name.to_owned());
        }
    }
    let unused: Vec<usize> = flagged("unused_imports").map(|bytes| bytes.end - 1).collect();
    for import in outline.imports.iter().filter(|import| import.is_unconditional_and_private) {
        cut(import.item, &unused, edits);
    }
    removed
}

fn is_called_from_outside(tokens: &Tokens, name: &str) -> bool {
    let bodies: Vec<_> = tokens.macros().filter(|&(other, _)| other == name).collect();
    tokens.splits().any(|(index, _, ahead)| {
        matches!(ahead, [word, "!" | "as", ..] if *word == name)
            && !bodies.iter().any(|&(_, open)| (open..tokens.partner(open)).contains(&index))
    })
}

/// Removes the modules and `impl` blocks with nothing left in them.
fn remove_empty(outline: &Outline, kept: &HashSet<&str>, edits: &mut Edits) {
    let modules = outline.definitions.iter().filter(|it| matches!(it.kind, Kind::EmptyModule));
    for module in modules.filter(|module| !module.is_among(kept)) {
        edits.remove(module.bytes.clone());
    }
    for block in outline.impls.iter().filter(|block| block.is_empty) {
        edits.remove(block.bytes.clone());
    }
}

/// Removes the imports and `impl` blocks of what is gone.
fn remove_dangling(outline: &Outline, errors: &[Finding], edits: &mut Edits) {
    let places: Vec<usize> = errors.iter().map(|error| error.bytes.end.saturating_sub(1)).collect();
    outline.imports.iter().for_each(|import| cut(import.item, &places, edits));
    for block in &outline.impls {
        if places.iter().any(|place| block.header.contains(place)) {
            edits.remove(block.bytes.clone());
        }
    }
}
