//! Turns a binary and its libraries into one source file, in three stages: load, link and shrink.
//!
//! It knows no command line and no fixture. It serves xtask, and changes with it.

#![warn(missing_docs)]

mod editions;
mod link;
mod load;
mod origins;
mod refusals;
mod rustc;
mod shrink;
mod source;
mod text;

use anyhow::{bail, Context, Result};
use itertools::Itertools;

pub use editions::EDITIONS;
pub use rustc::{Built, Rustc};
use shrink::Shrunk;
use source::Bundle;
pub use source::Crate;

/// What to flatten, and how.
pub struct Request<'a> {
    /// The binary, and then each library that may be inlined.
    pub crates: &'a [Crate],
    /// The dependencies that are neither inlined nor provided: each name in code, and its package.
    pub unavailable: &'a [(String, String)],
    /// The compiler. Messages show paths from its folder, and its edition does not count.
    pub rustc: &'a Rustc,
    /// The edition that the user has chosen, if any.
    pub edition: Option<&'a str>,
    /// The start of the file's first line.
    pub title: &'a str,
    /// Whether the problem's own code loses its comments too.
    pub compact: bool,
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
    /// The places that are known to mean something else in the file's edition.
    pub changes: Vec<String>,
    /// If it does not compile, the `file:line` that the first error comes from.
    pub fault: Option<String>,
}

/// Makes the file. One that does not compile is returned too, so that it can be read.
pub fn flatten(request: &Request) -> Result<Flattened> {
    (request.progress)("reading the sources");
    let (units, origins) = load::load(request.crates, &request.rustc.folder)?;
    let crates = units.iter().map(|unit| unit.source).collect_vec();
    let newest = crates.iter().rev().max_by_key(|it| &it.edition).context("there is no binary")?;
    let (linked, layout) = link::link(units)?;
    let finish = |bundle: &Bundle, edition: &str, changes, fault| {
        let code = shrink::compact(bundle, request.compact)?;
        let text = format!("// {} (Rust edition {edition})\n\n{code}", request.title);
        let newest = (newest.edition.clone(), newest.package.clone());
        Ok(Flattened { text, edition: edition.into(), newest, changes, fault })
    };

    let is_in_range =
        |it: &&str| **it <= *newest.edition && crates.iter().any(|own| *own.edition <= **it);
    let editions = match request.edition {
        Some(chosen) => vec![chosen],
        None => EDITIONS.into_iter().rev().filter(is_in_range).collect(),
    };
    let own_edition = request.edition.unwrap_or(&crates[0].edition);
    let (mut refusal, mut broken) = (None, None);
    for &edition in &editions {
        let rustc = request.rustc.in_edition(edition);
        let whole = link::resolve_clashes(&linked, &layout, &rustc)?;
        let Shrunk { bundle, compiles } = shrink::shrink(&whole, &rustc, request.progress)?;
        // A newer edition also turns some warnings into errors, which pruning does not see.
        if !compiles || (Some(&edition) != editions.last() && !rustc.accepts(&bundle.text)?) {
            broken = (edition == own_edition).then_some(bundle).or(broken);
            continue;
        }
        refusals::refuse_outside_data(&bundle.text, &origins)?;
        let changes = editions::changes(&bundle, &crates, &layout, &rustc, &origins)?;
        // A solution that compiles only in its own edition gets a warning, and not a refusal.
        let is_forced =
            request.edition.is_none() && refusal.is_none() && edition == crates[0].edition;
        match changes.iter().find(|it| !(is_forced && it.is_in_newer_code)) {
            Some(change) => refusal = refusal.or(Some(change.message.clone())),
            None => {
                let changes = changes.into_iter().map(|it| it.message).collect();
                return finish(&bundle, edition, changes, None);
            }
        }
    }
    if let Some(message) = refusal {
        bail!("{message}; `cargo fix --edition` rewrites it to mean the same in both");
    }
    let rustc = request.rustc.in_edition(own_edition);
    let bundle = broken.with_context(|| format!("edition {own_edition} is not known"))?;
    refusals::refuse_outside_data(&bundle.text, &origins)?;
    let fault = refusals::locate_fault(&bundle.text, &rustc, request.unavailable, &origins)?;
    finish(&bundle, &rustc.edition, Vec::new(), Some(fault))
}
