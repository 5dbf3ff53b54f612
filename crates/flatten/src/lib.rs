//! Turns a binary and its libraries into one source file, in three stages: load, link and shrink.
//!
//! It knows no command line and no fixture. It serves xtask, and changes with it.

#![warn(missing_docs)]

mod link;
mod load;
mod origins;
mod refusals;
mod rustc;
mod shrink;
mod source;
mod text;

use std::path::Path;

use anyhow::{Context, Result};
use itertools::Itertools;

pub use rustc::{Built, Rustc};
use source::Bundle;
pub use source::Crate;

/// What to flatten, and how.
pub struct Request<'a> {
    /// The binary, and then each library that may be inlined.
    pub crates: &'a [Crate],
    /// The dependencies that are neither inlined nor provided: each name in code, and its package.
    pub unavailable: &'a [(String, String)],
    /// The arguments that let rustc find the crates that the judge provides.
    pub rustc_flags: &'a [String],
    /// The start of the file's first line.
    pub title: &'a str,
    /// Whether the problem's own code loses its comments too.
    pub compact: bool,
    /// Messages show paths from this folder.
    pub base: &'a Path,
    /// Is told what is being done.
    pub progress: &'a dyn Fn(&str),
}

/// One source file.
pub struct Flattened {
    /// Its text.
    pub text: String,
    /// The edition to build it in.
    pub edition: String,
    /// The newest edition among its crates, and the first package that is written in it.
    pub newest: (String, String),
    /// If it does not compile, the `file:line` that the first error comes from.
    pub fault: Option<String>,
}

/// Makes the file. One that does not compile is returned too, so that it can be read.
pub fn flatten(request: &Request) -> Result<Flattened> {
    (request.progress)("reading the sources");
    let (units, origins) = load::load(request.crates, request.base)?;
    let newest = units.iter().rev().map(|unit| unit.source).max_by_key(|it| &it.edition);
    let newest = newest.context("there is no binary")?;
    let (whole, layout) = link::link(units)?;
    let reachable = shrink::remove_unreachable(&whole, &[])?;
    refusals::refuse_outside_data(&reachable.text, &origins)?;

    let finish = |bundle: &Bundle, edition: &str, fault| {
        let code = shrink::compact(bundle, request.compact)?;
        let text = format!("// {} (Rust edition {edition})\n\n{code}", request.title);
        let newest = (newest.edition.clone(), newest.package.clone());
        Ok(Flattened { text, edition: edition.into(), newest, fault })
    };
    let own_edition = &request.crates[0].edition;
    let rustc_for = |edition| Rustc::new(edition, request.rustc_flags.to_vec());
    // The search by names can miss an item that only an unusual macro names.
    for candidate in [&reachable, &whole].into_iter().dedup_by(|a, b| a.text == b.text) {
        for edition in [&newest.edition, own_edition].into_iter().dedup() {
            let (mut bundle, rustc) = (candidate.clone(), rustc_for(edition));
            link::resolve_clashes(&mut bundle, &layout, &rustc)?;
            // A newer edition also turns some warnings into errors, which pruning does not see.
            if shrink::remove_dead_code(&mut bundle, &rustc, request.progress)?
                && (edition == own_edition || rustc.accepts(&bundle.text)?)
            {
                refusals::refuse_outside_data(&bundle.text, &origins)?;
                return finish(&bundle, edition, None);
            }
        }
    }
    let (mut bundle, rustc) = (reachable, rustc_for(own_edition));
    link::resolve_clashes(&mut bundle, &layout, &rustc)?;
    let fault = refusals::locate_fault(&bundle.text, &rustc, request.unavailable, &origins)?;
    finish(&bundle, own_edition, fault)
}
