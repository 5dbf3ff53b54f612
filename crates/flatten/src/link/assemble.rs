//! Lays the crates out in one text.

use anyhow::Result;
use itertools::Itertools;

use super::layout::Layout;
use crate::source::{Bundle, Unit};
use crate::text::{bytes_of, calls_macro, Edits, Text, Tokens};

/// The binary is the first of `units`. The `root_items` go beside the libraries' modules.
pub fn assemble(units: &[Unit], root_items: String, layout: &Layout) -> Result<Bundle> {
    let (mut modules, mut libraries) = (Text::from(root_items), Vec::new());
    for unit in units {
        let Some(name) = unit.library() else { continue };
        let (top, mut body) = (layout.top(name), unit.text.clone());
        if top != name {
            body = Text::from(format!("pub mod {name} {{\n")) + body + "}\n";
        }
        modules = modules + format!("\n#[allow(unused)]\nmod {top} {{\n") + body + "}\n";
        libraries.extend((!unit.source.is_own).then_some(top));
    }
    for (alias, name) in units.iter().flat_map(|unit| &unit.dependencies).unique() {
        if alias != name && layout.clashing.contains(alias) {
            let (top, path) = (layout.top(alias), layout.path(Some(name)));
            modules = modules
                + format!("\n#[allow(unused)]\nmod {top} {{ pub use {path} as {alias}; }}\n");
            libraries.push(top);
        }
    }

    let mut main = Edits::new(&units[0].text);
    main.insert(place_for(&modules, main.text)?, modules);
    let own_library =
        units.iter().filter(|it| it.source.is_own).find_map(|it| Some(layout.top(it.library()?)));
    Ok(Bundle { text: main.apply(), libraries, own_library })
}

/// The modules go last, unless a macro of the binary, such as its own `println!`, would then reach
/// into them. In that case they go first, after the inner attributes.
fn place_for(modules: &str, main: &str) -> Result<usize> {
    let own = Tokens::of(main)?.macros().collect_vec();
    if own.is_empty() {
        return Ok(main.len());
    }
    let called = Tokens::of(modules)?;
    if !own.iter().any(|(name, _)| calls_macro(&called.words, name)) {
        return Ok(main.len());
    }
    Ok(syn::parse_file(main)?.attrs.last().map_or(0, |last| bytes_of(last).end))
}
