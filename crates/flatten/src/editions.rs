//! Finds the code that would mean something else in the file's edition than in its crate's.

use anyhow::{Context, Result};
use itertools::Itertools;

use crate::link::Layout;
use crate::origins::Origins;
use crate::rustc::Rustc;
use crate::shrink::Baseline;
use crate::source::{Bundle, Crate};
use crate::text::bytes_of;

/// The editions that a file can have.
pub const EDITIONS: [&str; 4] = ["2015", "2018", "2021", "2024"];

/// The edition that changed a meaning, the lint that finds the places, and what changed. All other
/// changes stop the code from compiling.
const CHANGES: [(&str, &str, &str); 6] = [
    ("2021", "array_into_iter", "`into_iter` of an array"),
    ("2021", "rust_2021_incompatible_closure_captures", "what this closure captures"),
    ("2021", "rust_2021_incompatible_or_patterns", "what `pat` matches"),
    ("2024", "boxed_slice_into_iter", "`into_iter` of a boxed slice"),
    ("2024", "if_let_rescope", "how long a temporary of this `if let` lives"),
    ("2024", "tail_expr_drop_order", "how long a temporary of this last expression lives"),
];

/// A place whose meaning changes.
pub struct Change {
    /// It names the file, the line and the two editions.
    pub message: String,
    /// Whether the place is written in a newer edition than the file has.
    pub is_in_newer_code: bool,
}

/// The places in `bundle` whose meaning changes in the edition of `rustc`.
pub fn changes(
    bundle: &Bundle,
    crates: &[&Crate],
    layout: &Layout,
    rustc: &Rustc,
    origins: &Origins,
) -> Result<Vec<Change>> {
    let mut changes = Vec::new();
    for written in crates.iter().map(|it| &it.edition).unique().filter(|&it| *it != rustc.edition) {
        let (older, newer) = (written.min(&rustc.edition), written.max(&rustc.edition));
        let between = CHANGES.iter().filter(|it| **older < *it.0 && *it.0 <= **newer).collect_vec();
        if between.is_empty() {
            continue;
        }
        // The lints work only in the older edition, and only if all compiles there. So the crates
        // that are newer, the binary too, lose what does not.
        let lints = between.iter().map(|it| it.1).collect_vec();
        let found = Baseline::of(&bundle.text, None, &rustc.in_edition(older), &lints)?;
        let found = found.with_context(|| {
            format!("cannot tell whether edition {newer} changes what code of {older} means; give the crates one edition")
        })?;
        for warning in found.warnings {
            let source = crate_at(&bundle.text, warning.bytes.start, crates, layout)?;
            let change = between.iter().find(|it| it.1 == warning.code);
            let Some((.., what)) = change.filter(|_| source.edition == *written) else { continue };
            let place = origins.place(&bundle.text, warning.bytes.start);
            let message = format!(
                "{place}: {what} differs between its own edition, {written}, and the file's, {}",
                rustc.edition
            );
            changes.push(Change { message, is_in_newer_code: written == newer });
        }
    }
    Ok(changes)
}

/// The crate that the byte `at` of `text` comes from. The binary is the first of `crates`.
fn crate_at<'a>(text: &str, at: usize, crates: &[&'a Crate], layout: &Layout) -> Result<&'a Crate> {
    let top = syn::parse_file(text)?.items.into_iter().find(|it| bytes_of(it).contains(&at));
    let Some(syn::Item::Mod(module)) = top else { return Ok(crates[0]) };
    let is_it = |it: &&&Crate| it.library.as_ref().is_some_and(|it| module.ident == layout.top(it));
    Ok(crates.iter().find(is_it).unwrap_or(&crates[0]))
}
