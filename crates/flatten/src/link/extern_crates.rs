//! Rewrites `extern crate` items.
//!
//! An inlined library is no crate any more, so `use` imports it instead. An item for a real crate,
//! such as `alloc`, stays. But only at the root of a file does it reach every module, so the item
//! of a library is repeated there.

use anyhow::Result;

use crate::source::Unit;
use crate::text::{Edits, Tokens};

/// Returns the items that must be repeated at the bundle's root.
pub fn rewrite(units: &mut [Unit]) -> Result<String> {
    let mut root = Root::default();
    for unit in units {
        if unit.text.contains("extern") {
            rewrite_unit(unit, &mut root)?;
        }
    }
    Ok(root.added_items)
}

/// The real crates that the bundle's root declares.
#[derive(Default)]
struct Root {
    aliases: Vec<String>,
    /// The items that the libraries need there, and that the binary does not have.
    added_items: String,
}

/// An item `extern crate name as alias;`. Without `as`, the alias is the name.
struct ExternCrate<'a> {
    name: &'a str,
    alias: &'a str,
}

impl<'a> ExternCrate<'a> {
    fn at_start_of(words: &[&'a str]) -> Option<Self> {
        match *words {
            ["extern", "crate", name, "as", alias, ..] => Some(Self { name, alias }),
            ["extern", "crate", name, ..] => Some(Self { name, alias: name }),
            _ => None,
        }
    }
}

fn rewrite_unit(unit: &mut Unit, root: &mut Root) -> Result<()> {
    let tokens = Tokens::of(&unit.text)?;
    let mut edits = Edits::new(&unit.text);
    let is_library = unit.library().is_some();

    for (index, _, ahead) in tokens.splits() {
        let Some(ExternCrate { name, alias }) = ExternCrate::at_start_of(ahead) else { continue };
        let is_inlined = name == "self" || unit.dependencies.contains_key(name);

        // `#[macro_use]` works only on a real crate, and only at the root of a file.
        let mut macro_use = "";
        if let Some(attribute) = tokens.macro_use_before(index) {
            macro_use = &unit.text[attribute.bytes.clone()];
            if is_library {
                edits.remove(attribute.bytes);
            } else if is_inlined {
                // The solution may use only the macros, and must get no warning that Cargo would not give.
                edits.replace(attribute.bytes, "#[allow(unused_imports)]");
            }
        }

        if is_inlined {
            let import = if name == "self" { "use crate".into() } else { format!("use ::{name}") };
            edits.replace(tokens.span(index, index + 2), import);
            // The alias can start a path in any module, as the name of a dependency can.
            if let Some(library) = unit.dependencies.get(name).or(unit.source.library.as_ref()) {
                let library = library.clone();
                unit.dependencies.entry(alias.into()).or_insert(library);
            }
            continue;
        }

        let is_at_top = tokens.enclosing(index).is_none();
        if is_at_top && !root.aliases.iter().any(|declared| declared == alias) {
            root.aliases.push(alias.into());
            if is_library && !["std", "core"].contains(&alias) {
                root.added_items +=
                    &format!("\n#[allow(unused)] {macro_use} extern crate {name} as {alias};\n");
            }
        }
    }

    unit.text = edits.apply();
    Ok(())
}
