//! Rewrites `extern crate` items.

use anyhow::Result;

use crate::source::Unit;
use crate::text::{Edits, Tokens};

/// An inlined library is imported with `use` instead. Returns the items for other crates, such as
/// `alloc`, that must be repeated at the bundle's root to be seen in every module.
pub fn rewrite(units: &mut [Unit]) -> Result<String> {
    let (mut root_items, mut seen) = (String::new(), Vec::new());
    for unit in units.iter_mut().filter(|unit| unit.text.contains("extern crate")) {
        let (tokens, mut edits) = (Tokens::of(&unit.text)?, Edits::new(&unit.text));
        for (index, _, ahead) in tokens.splits() {
            let (["extern", "crate", name, "as", alias, ..]
            | ["extern", "crate", name @ alias, ..]) = *ahead
            else {
                continue;
            };
            let library = unit.dependencies.iter().find(|it| it.0 == name).map(|it| it.1.clone());
            let is_inlined = library.is_some() || name == "self";
            let macro_use = tokens.macro_use_before(index).map(|(bytes, _)| bytes);
            if is_inlined || unit.library().is_some() {
                macro_use.clone().into_iter().for_each(|attribute| edits.remove(attribute));
            }
            if is_inlined {
                let path = if name == "self" { "crate".into() } else { format!("::{name}") };
                edits.replace(tokens.span(index, index + 2), format!("use {path}"));
                let library = library.or(unit.library().map(String::from));
                unit.dependencies.extend(library.map(|library| (alias.to_owned(), library)));
            } else if tokens.enclosing(index).is_none() && !seen.contains(&alias.to_owned()) {
                seen.push(alias.to_owned());
                if unit.library().is_some() && !["std", "core"].contains(&alias) {
                    let attribute = macro_use.map_or("", |bytes| &unit.text[bytes]);
                    root_items += &format!(
                        "\n#[allow(unused)] {attribute} extern crate {name} as {alias};\n"
                    );
                }
            }
        }
        unit.text = edits.apply();
    }
    Ok(root_items)
}
