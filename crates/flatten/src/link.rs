//! The second stage: makes each library a module of the binary, without a change of meaning.

mod assemble;
mod clashes;
mod exports;
mod extern_crates;
mod layout;
mod macro_calls;
mod paths;

use anyhow::Result;
use itertools::Itertools;

use crate::source::{Bundle, Unit};
use crate::text::Tokens;
pub use clashes::resolve_clashes;
pub use layout::Layout;
pub use paths::path_start;

/// The binary is the first of `units`. The bundle compiles only after [`resolve_clashes`]. With
/// `for_2015`, it is written so that edition 2015 can build it too.
pub fn link(mut units: Vec<Unit>, for_2015: bool) -> Result<(Bundle, Layout)> {
    // Each step reads all the code again, so those for macros are skipped if none is exported.
    let exports_macros = units.iter().any(|unit| unit.text.contains("macro_export"));
    if exports_macros {
        macro_calls::qualify(&mut units, for_2015)?;
    }
    let root_items = extern_crates::rewrite(&mut units)?;
    let tokens: Vec<Tokens> = units.iter().map(|it| Tokens::of(&it.text)).try_collect()?;
    let layout = Layout::of(&units, &tokens);
    let texts = paths::rewritten(&units, &tokens, &layout)?;
    units.iter_mut().zip(texts).for_each(|(unit, text)| unit.text = text);
    if exports_macros {
        exports::relocate(&mut units, for_2015)?;
    }
    Ok((assemble::assemble(&units, root_items, &layout)?, layout))
}
