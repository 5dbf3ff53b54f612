//! Lays the crates out in one text.

use anyhow::Result;
use itertools::Itertools;

use super::layout::Layout;
use crate::source::{Bundle, Unit};
use crate::text::{bytes_of, calls_macro, Edits, Text, Tokens};

/// The binary is the first of `units`. The `root_items` go beside the libraries' modules.
pub fn assemble(units: &[Unit], root_items: String, layout: &Layout) -> Result<Bundle> {
    let mut modules = Text::from(root_items);
    let mut libraries = Vec::new();
    let mut own_library = None;

    for unit in units {
        let Some(name) = unit.library() else { continue };
        modules = modules + library_module(name, unit.text.clone(), layout);
        if unit.source.is_own {
            own_library = Some(layout.top(name));
        } else {
            libraries.push(layout.top(name));
        }
    }

    // An alias that clashes gets a module of its own, which leads to the library.
    for (alias, library) in units.iter().flat_map(|unit| &unit.dependencies).unique() {
        if alias != library && layout.clashes(alias) {
            let top = layout.top(alias);
            let path = layout.path(Some(library));
            modules = modules
                + format!("\n#[allow(unused)]\nmod {top} {{ pub use {path} as {alias}; }}\n");
            libraries.push(top);
        }
    }

    let binary = &units[0].text;
    let mut edits = Edits::new(binary);
    edits.insert(place_for(&modules, binary)?, modules);
    Ok(Bundle { text: edits.apply(), libraries, own_library })
}

/// The top-level module for the library `name`, which has this `code`.
fn library_module(name: &str, mut code: Text, layout: &Layout) -> Text {
    if layout.clashes(name) {
        code = Text::from(format!("pub mod {name} {{\n")) + code + "}\n";
    }
    Text::from(format!("\n#[allow(unused)]\nmod {} {{\n", layout.top(name))) + code + "}\n"
}

/// The byte of the `binary` at which the libraries' `modules` go.
///
/// They go last, so that a reader comes to the solution first. But a macro is seen by all code below
/// it, so the binary's own `println!` would replace the one that a library calls. In such a case
/// the modules go first, just after the inner attributes.
fn place_for(modules: &str, binary: &str) -> Result<usize> {
    let own_macros = Tokens::of(binary)?.macro_definitions().collect_vec();
    if own_macros.is_empty() {
        return Ok(binary.len());
    }

    let library_code = Tokens::of(modules)?.words;
    if !own_macros.iter().any(|definition| calls_macro(&library_code, definition.name)) {
        return Ok(binary.len());
    }

    let inner_attributes = syn::parse_file(binary)?.attrs;
    Ok(inner_attributes.last().map_or(0, |last| bytes_of(last).end))
}
