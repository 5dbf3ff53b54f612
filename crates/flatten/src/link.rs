//! The second stage: makes each library a module of the binary, without a change of meaning.

mod assemble;
mod clashes;
mod exports;
mod extern_crates;
mod layout;
mod macro_calls;
mod paths;

use anyhow::Result;

use crate::source::{Bundle, Unit};
pub use clashes::resolve_clashes;
pub use layout::Layout;

/// The binary is the first of `units`. The bundle compiles only after [`resolve_clashes`].
pub fn link(mut units: Vec<Unit>) -> Result<(Bundle, Layout)> {
    // Each step reads all the code again, so those for macros are skipped if none is exported.
    let exports_macros = units.iter().any(|unit| unit.text.contains("macro_export"));
    if exports_macros {
        macro_calls::qualify(&mut units)?;
    }
    let root_items = extern_crates::rewrite(&mut units)?;
    let layout = Layout::of(&units)?;
    paths::rewrite(&mut units, &layout)?;
    if exports_macros {
        exports::relocate(&mut units)?;
    }
    Ok((assemble::assemble(&units, root_items, &layout)?, layout))
}
