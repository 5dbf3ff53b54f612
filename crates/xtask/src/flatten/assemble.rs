//! Lays the crates out in one text.

use anyhow::Result;
use itertools::Itertools;

use super::homes::Homes;
use super::source::{bytes_of, Bundle, Crate};
use super::tokens::Tokens;

/// The binary is the first of `crates`.
pub fn assemble(heading: &str, crates: &[Crate], homes: &Homes) -> Result<Bundle> {
    let (mut modules, mut libraries) = (String::new(), Vec::new());
    for unit in crates {
        let Some(name) = &unit.library else { continue };
        let (top, mut body) = (homes.top(name), unit.text.clone());
        if top != *name {
            body = format!("pub mod {name} {{\n{body}}}\n");
        }
        modules += &format!("\n#[allow(unused)]\nmod {top} {{\n{body}}}\n");
        libraries.extend((!unit.is_own).then_some(top));
    }
    for (alias, name) in crates.iter().flat_map(|unit| &unit.dependencies).unique() {
        if alias != name && homes.contested.contains(alias) {
            let import = format!("pub(crate) use {} as {alias};", homes.path(Some(name)));
            modules += &format!("\n#[allow(unused)]\nmod {} {{ {import} }}\n", homes.top(alias));
        }
    }

    let main = &crates[0].text;
    let (above, below) = main.split_at(place_for(&modules, main)?);
    Ok(Bundle { text: format!("{heading}\n{above}{modules}{below}"), libraries })
}

/// The modules go last, unless a macro of the binary, such as its own `println!`, would then reach
/// into them. In that case they go first, after the inner attributes.
fn place_for(modules: &str, main: &str) -> Result<usize> {
    let called = Tokens::of(modules)?;
    if !Tokens::of(main)?.macros().any(|(name, _)| called.calls_macro(name)) {
        return Ok(main.len());
    }
    Ok(syn::parse_file(main)?.attrs.last().map_or(0, |last| bytes_of(last).end))
}
