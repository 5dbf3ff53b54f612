//! Puts each `#[macro_export]` macro at the root of its library, which is now a module.
//!
//! Beside the macro goes a module that imports it, and no function of the same name. Each module on
//! the way up imports that module, and the library's root takes the macro from it.

use std::collections::HashSet;

use anyhow::Result;
use syn::{Attribute, Item};

use super::macro_calls::BUILT_IN_ATTRIBUTES;
use crate::source::Unit;
use crate::text::{bytes_of, Edits, Tokens};

struct Export {
    name: String,
    /// The module that imports it.
    module: String,
    /// The `#[cfg]` attributes under which it exists.
    conditions: String,
}

pub fn relocate(units: &mut [Unit]) -> Result<()> {
    let mut names = HashSet::new();
    for unit in units.iter_mut().filter(|unit| unit.library().is_some()) {
        let mut edits = Edits::new(&unit.text);
        let exports = pass_up(&syn::parse_file(&unit.text)?.items, &mut edits);
        unit.text = edits.apply();
        for Export { name, module, conditions } in exports {
            unit.text += &format!("{conditions}pub(crate) use self::{module}::{name};\n");
            names.insert(name);
        }
    }
    // A macro that is no longer exported cannot be passed on as `pub`.
    for unit in units {
        let (tokens, mut edits) = (Tokens::of(&unit.text)?, Edits::new(&unit.text));
        for (index, _, ahead) in tokens.splits() {
            let names_a_macro = || tokens.statement(index).iter().any(|&word| names.contains(word));
            if ahead.starts_with(&["pub", "use"]) && names_a_macro() {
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
                let module = unused_name(format!("{name}_macro"), edits.text);
                let mut import = name.to_string();
                // `use warn;` would be ambiguous, so such a macro is defined under another name.
                if BUILT_IN_ATTRIBUTES.contains(&&*import) {
                    edits.replace(bytes_of(name), &module);
                    import = format!("{module} as {name}");
                }
                let item_end = bytes_of(item).end;
                edits.insert(
                    item_end,
                    format!("\n{conditions}pub(crate) mod {module} {{ pub(crate) use {import}; }}"),
                );
                exports.push(Export { name: name.to_string(), module, conditions });
            }
            Item::Mod(child) => {
                let Some((_, inner)) = &child.content else { continue };
                for Export { name, module, conditions } in pass_up(inner, edits) {
                    let conditions = conditions_of(&child.attrs, edits.text) + &conditions;
                    let import = format!("pub(crate) use self::{}::{module};", child.ident);
                    edits.insert(bytes_of(item).end, format!("\n{conditions}{import}"));
                    exports.push(Export { name, module, conditions });
                }
            }
            _ => {}
        }
    }
    exports
}

fn unused_name(name: String, text: &str) -> String {
    match text.contains(&name) {
        true => unused_name(name + "_", text),
        false => name,
    }
}

fn conditions_of(attributes: &[Attribute], text: &str) -> String {
    let conditions = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
    conditions.fold(String::new(), |all, it| all + "#[" + &text[bytes_of(&it.meta)] + "]\n")
}
