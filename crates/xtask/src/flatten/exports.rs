//! Puts each `#[macro_export]` macro at the root of its library, which is now a module.
//!
//! Beside the macro goes a module that imports it, and no function of the same name. Each module on
//! the way up imports that module, and the library's root takes the macro from it.

use anyhow::Result;
use syn::{Attribute, Item};

use super::edits::Edits;
use super::source::{bytes_of, Crate};
use super::tokens::Tokens;

struct Export {
    name: String,
    /// The `#[cfg]` attributes under which it exists.
    conditions: String,
}

pub fn relocate(crates: &mut [Crate]) -> Result<()> {
    let mut names = Vec::new();
    for unit in crates.iter_mut().filter(|unit| unit.library.is_some()) {
        let mut edits = Edits::new(&unit.text);
        let exports = pass_up(&syn::parse_file(&unit.text)?.items, &mut edits);
        unit.text = edits.apply();
        for Export { name, conditions } in exports {
            unit.text += &format!("{conditions}pub(crate) use self::{name}_macro::{name};\n");
            names.push(name);
        }
    }
    // A macro that is no longer exported cannot be passed on as `pub`.
    for unit in crates {
        let (tokens, mut edits) = (Tokens::of(&unit.text)?, Edits::new(&unit.text));
        for (index, _, ahead) in tokens.splits() {
            let is_named = |name: &String| tokens.statement(index).contains(&name.as_str());
            if ahead.starts_with(&["pub", "use"]) && names.iter().any(is_named) {
                edits.insert(tokens.range(index).end, "(crate)");
            }
        }
        unit.text = edits.apply();
    }
    Ok(())
}

/// Returns the exported macros in or below `items`.
fn pass_up(items: &[Item], edits: &mut Edits) -> Vec<Export> {
    let mut exports = Vec::new();
    for item in items {
        match item {
            Item::Macro(rules) => {
                let mark = rules.attrs.iter().find(|it| it.path().is_ident("macro_export"));
                let (Some(mark), Some(name)) = (mark, &rules.ident) else { continue };
                let conditions = conditions_of(&rules.attrs, edits.text);
                edits.remove(bytes_of(mark));
                let module = format!("pub(crate) mod {name}_macro {{ pub(crate) use {name}; }}");
                edits.insert(bytes_of(item).end, format!("\n{conditions}{module}"));
                exports.push(Export { name: name.to_string(), conditions });
            }
            Item::Mod(module) => {
                let Some((_, inner)) = &module.content else { continue };
                for Export { name, conditions } in pass_up(inner, edits) {
                    let conditions = conditions_of(&module.attrs, edits.text) + &conditions;
                    let import = format!("pub(crate) use self::{}::{name}_macro;", module.ident);
                    edits.insert(bytes_of(item).end, format!("\n{conditions}{import}"));
                    exports.push(Export { name, conditions });
                }
            }
            _ => {}
        }
    }
    exports
}

fn conditions_of(attributes: &[Attribute], text: &str) -> String {
    let conditions = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
    conditions.fold(String::new(), |all, it| all + "#[" + &text[bytes_of(&it.meta)] + "]\n")
}
