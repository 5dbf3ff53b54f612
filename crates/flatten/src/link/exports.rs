//! Puts each `#[macro_export]` macro at the root of its library, which is now a module.
//!
//! Beside a macro `sum` goes `mod sum_macro { use sum; }`. That module holds the macro alone, and no
//! function of the same name. Each module on the way up imports it, and the library's root ends
//! with `use self::sum_macro::sum;`.

use std::collections::HashSet;

use anyhow::Result;
use syn::{Attribute, Item};

use crate::source::Unit;
use crate::text::{bytes_of, Edits, Tokens};

struct Export {
    name: String,
    /// The module that imports it.
    module: String,
    /// The `#[cfg]` attributes under which it exists.
    conditions: String,
}

/// Whether `use name;` cannot import the macro. Edition 2015 has no such import, and `use warn;` is
/// ambiguous with the attribute. Such a macro stays exported, under a name that nothing else has.
pub fn needs_another_name(name: &str, for_2015: bool) -> bool {
    const ATTRIBUTES: &str = "allow cold deny doc expect forbid ignore inline link path warn";
    for_2015 || ATTRIBUTES.split(' ').any(|it| it == name)
}

pub fn relocate(units: &mut [Unit], for_2015: bool) -> Result<()> {
    let mut names = HashSet::new();
    let mut taken: String = units.iter().map(|unit| &*unit.text).collect();
    for unit in units.iter_mut().filter(|unit| unit.library().is_some()) {
        let mut edits = Edits::new(&unit.text);
        let items = syn::parse_file(&unit.text)?.items;
        for Export { name, module, conditions } in pass_up(&items, &mut edits, &mut taken, for_2015)
        {
            let import = format!("{conditions}pub(crate) use self::{module}::{name};\n");
            edits.insert(unit.text.len(), import);
            names.insert(name);
        }
        unit.text = edits.apply();
    }
    // A macro that is no longer exported cannot be passed on as `pub`.
    for unit in units {
        let (tokens, mut edits) = (Tokens::of(&unit.text)?, Edits::new(&unit.text));
        for (index, _, ahead) in tokens.splits() {
            let names_a_macro = || tokens.import_at(index).iter().any(|&word| names.contains(word));
            if ahead.starts_with(&["pub", "use"]) && names_a_macro() {
                edits.insert(tokens.range(index).end, "(crate)");
            }
        }
        unit.text = edits.apply();
    }
    Ok(())
}

/// Returns the exported macros in or below `items`. No new name is a part of the text `taken`.
fn pass_up(items: &[Item], edits: &mut Edits, taken: &mut String, for_2015: bool) -> Vec<Export> {
    let mut exports = Vec::new();
    for item in items {
        match item {
            Item::Macro(rules) => {
                let mark = rules.attrs.iter().find(|it| it.path().is_ident("macro_export"));
                let (Some(mark), Some(name)) = (mark, &rules.ident) else { continue };
                let conditions = conditions_of(&rules.attrs, edits.text);
                let mut module = format!("{name}_macro");
                while taken.contains(&module) {
                    module.push('_');
                }
                *taken += &module;
                let import = if needs_another_name(&name.to_string(), for_2015) {
                    edits.replace(bytes_of(mark), "#[macro_export]");
                    edits.replace(bytes_of(name), &module);
                    format!("crate::{module} as {name}")
                } else {
                    edits.remove(bytes_of(mark));
                    name.to_string()
                };
                let beside = format!("pub(crate) mod {module} {{ pub(crate) use {import}; }}");
                edits.insert(bytes_of(item).end, format!("\n{conditions}{beside}"));
                exports.push(Export { name: name.to_string(), module, conditions });
            }
            Item::Mod(child) => {
                let Some((_, inner)) = &child.content else { continue };
                for Export { name, module, conditions } in pass_up(inner, edits, taken, for_2015) {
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

fn conditions_of(attributes: &[Attribute], text: &str) -> String {
    let conditions = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
    conditions.fold(String::new(), |all, it| all + "#[" + &text[bytes_of(&it.meta)] + "]\n")
}
