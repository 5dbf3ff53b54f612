//! The second stage: makes each library a module of the binary, without a change of meaning.
//!
//! The library `algo` becomes `mod algo { … }`. Whatever relied on its being a crate must follow:
//!
//! | Under Cargo | In the bundle | Done by |
//! |---|---|---|
//! | `algo::sort` | `crate::algo::sort` | [`paths`] |
//! | `crate::sort` in the library | `crate::algo::sort` | [`paths`] |
//! | `pub(crate)` in the library | `pub(in crate::algo)` | [`paths`] |
//! | `extern crate algo as a;` | `use crate::algo as a;` | [`extern_crates`] |
//! | `#[macro_export]` on `sum` | a `use` of `sum` at the top of `mod algo` | [`exports`] |
//! | `sum!()` after `#[macro_use] extern crate algo;` | `crate::algo::sum!()` | [`macro_calls`] |
//!
//! If the code also has a module or a type called `algo`, the names *clash*. [`layout`] then gives
//! the library another place, and [`clashes`] asks the compiler which uses of the name mean it.

mod assemble;
mod clashes;
mod exports;
mod extern_crates;
mod layout;
mod macro_calls;
mod macro_conditions;
mod parsed;
mod paths;

use anyhow::Result;
use itertools::Itertools;

use crate::source::{Bundle, Unit};
use crate::text::Text;
pub use clashes::resolve_clashes;
pub use layout::Layout;
use parsed::Parsed;
pub use paths::path_start;

/// Joins the `units`, of which the binary is the first. The bundle compiles only after
/// [`resolve_clashes`]. With `for_2015`, it is written so that edition 2015 can build it too.
pub fn link(mut units: Vec<Unit>, for_2015: bool) -> Result<(Bundle, Layout)> {
    // Each step reads all the code again, so the steps for macros are skipped if none is exported.
    let exports_macros = units.iter().any(|unit| unit.text.contains("macro_export"));
    if exports_macros {
        let texts = macro_calls::qualified(&parse(&units)?, for_2015);
        replace_texts(&mut units, texts);
    }
    let root_items = extern_crates::rewrite(&mut units)?;

    let crates = parse(&units)?;
    let layout = Layout::of(&crates);
    let mut edits = crates.iter().map(Parsed::edits).collect_vec();
    macro_conditions::decide(&crates, &mut edits)?;
    paths::rewrite(&crates, &layout, &mut edits)?;
    let texts = edits.into_iter().map(|edits| edits.apply()).collect();
    replace_texts(&mut units, texts);

    if exports_macros {
        exports::relocate(&mut units, for_2015)?;
    }
    let bundle = assemble::assemble(&units, root_items, &layout)?;
    Ok((bundle, layout))
}

fn parse<'a>(units: &'a [Unit]) -> Result<Vec<Parsed<'a>>> {
    units.iter().map(Parsed::of).collect()
}

fn replace_texts(units: &mut [Unit], texts: Vec<Text>) {
    for (unit, text) in units.iter_mut().zip(texts) {
        unit.text = text;
    }
}
