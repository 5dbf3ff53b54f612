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
    macro_calls::qualify(&mut units)?;
    let root_items = extern_crates::rewrite(&mut units)?;
    let layout = Layout::of(&units)?;
    paths::rewrite(&mut units, &layout)?;
    exports::relocate(&mut units)?;
    Ok((assemble::assemble(&units, root_items, &layout)?, layout))
}
