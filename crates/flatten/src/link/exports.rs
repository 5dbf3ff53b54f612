//! Puts each `#[macro_export]` macro at the top of its library, which is now a module.
//!
//! The attribute would put the macro at the root of the whole file, so imports take its place:
//!
//! ```text
//! mod algo {
//!     mod math {
//!         macro_rules! sum { … }
//!         pub(crate) mod sum_macro { pub(crate) use sum; }
//!     }
//!     pub(crate) use self::math::sum_macro;
//!     pub(crate) use self::sum_macro::sum;
//! }
//! ```
//!
//! The module `sum_macro` is the macro's *carrier*. It holds the macro alone, so a function that is
//! also called `sum` is not imported with it.

use std::collections::HashSet;

use anyhow::Result;
use itertools::Itertools;
use syn::{Attribute, Item, ItemMacro, ItemMod};

use crate::source::Unit;
use crate::text::{bytes_of, Edits, Text, Tokens};

/// The attributes of the language whose names a macro may well have too.
const BUILT_IN_ATTRIBUTES: [&str; 17] = [
    "allow", "cold", "deny", "doc", "expect", "feature", "forbid", "ignore", "inline", "link",
    "marker", "optimize", "path", "repr", "stable", "used", "warn",
];

/// Whether `use name;` cannot import the macro. Edition 2015 has no such import, and `use warn;` is
/// ambiguous with the attribute. Such a macro stays exported, under the name of its carrier.
pub fn needs_another_name(name: &str, for_2015: bool) -> bool {
    for_2015 || BUILT_IN_ATTRIBUTES.contains(&name)
}

pub fn relocate(units: &mut [Unit], for_2015: bool) -> Result<()> {
    let taken = units.iter().map(|unit| &*unit.text).collect();
    let mut relocator = Relocator { taken, for_2015 };
    let mut macros = HashSet::new();

    for unit in units.iter_mut().filter(|unit| unit.library().is_some()) {
        let items = syn::parse_file(&unit.text)?.items;
        let mut edits = Edits::new(&unit.text);
        for Export { name, carrier, conditions } in relocator.carry_up(&items, &mut edits) {
            let import = format!("{conditions}pub(crate) use self::{carrier}::{name};\n");
            edits.insert(unit.text.len(), import);
            macros.insert(name);
        }
        unit.text = edits.apply();
    }

    for unit in units {
        unit.text = with_narrowed_imports(&unit.text, &macros)?;
    }
    Ok(())
}

/// An exported macro on its way up to the top of its library.
struct Export {
    name: String,
    carrier: String,
    /// The `#[cfg]` attributes under which the macro exists, each on a line.
    conditions: String,
}

struct Relocator {
    /// All the code, and the carriers' names so far. A new name must not be a part of this text.
    taken: String,
    for_2015: bool,
}

impl Relocator {
    /// Returns the exported macros in or below `items`, whose carriers can now be named there.
    fn carry_up(&mut self, items: &[Item], edits: &mut Edits) -> Vec<Export> {
        let mut exports = Vec::new();
        for item in items {
            match item {
                Item::Macro(definition) => exports.extend(self.add_carrier(definition, edits)),
                Item::Mod(module) => exports.extend(self.import_carriers(module, edits)),
                _ => {}
            }
        }
        exports
    }

    /// If the macro is exported, writes its carrier below it.
    fn add_carrier(&mut self, definition: &ItemMacro, edits: &mut Edits) -> Option<Export> {
        let is_export = |attribute: &&Attribute| attribute.path().is_ident("macro_export");
        let attribute = definition.attrs.iter().find(is_export)?;
        let identifier = definition.ident.as_ref()?;
        let name = identifier.to_string();
        let carrier = self.new_carrier_name(&name);

        let imported = if needs_another_name(&name, self.for_2015) {
            edits.replace(bytes_of(attribute), "#[macro_export]");
            edits.replace(bytes_of(identifier), &carrier);
            format!("crate::{carrier} as {name}")
        } else {
            edits.remove(bytes_of(attribute));
            name.clone()
        };

        let conditions = conditions_of(&definition.attrs, edits.text);
        let module = format!("pub(crate) mod {carrier} {{ pub(crate) use {imported}; }}");
        edits.insert(bytes_of(definition).end, format!("\n{conditions}{module}"));
        Some(Export { name, carrier, conditions })
    }

    /// Imports each carrier of `module` into the module's parent.
    fn import_carriers(&mut self, module: &ItemMod, edits: &mut Edits) -> Vec<Export> {
        let Some((_, items)) = &module.content else { return Vec::new() };
        let mut exports = self.carry_up(items, edits);
        for Export { carrier, conditions, .. } in &mut exports {
            conditions.insert_str(0, &conditions_of(&module.attrs, edits.text));
            let import = format!("pub(crate) use self::{}::{carrier};", module.ident);
            edits.insert(bytes_of(module).end, format!("\n{conditions}{import}"));
        }
        exports
    }

    fn new_carrier_name(&mut self, macro_name: &str) -> String {
        let mut carrier = format!("{macro_name}_macro");
        while self.taken.contains(&carrier) {
            carrier.push('_');
        }
        self.taken += &carrier;
        carrier
    }
}

/// The `#[cfg]` attributes among `attributes`, each on a line.
fn conditions_of(attributes: &[Attribute], text: &str) -> String {
    attributes
        .iter()
        .filter(|attribute| attribute.path().is_ident("cfg"))
        .map(|attribute| format!("#[{}]\n", &text[bytes_of(&attribute.meta)]))
        .join("")
}

/// Turns each `pub use` of one of the `macros` into `pub(crate) use`. The compiler allows no more
/// for a macro that is not exported.
fn with_narrowed_imports(text: &Text, macros: &HashSet<String>) -> Result<Text> {
    let tokens = Tokens::of(text)?;
    let mut edits = Edits::new(text);
    for (index, _, ahead) in tokens.splits() {
        if ahead.starts_with(&["pub", "use"])
            && tokens.import_at(index).iter().any(|&word| macros.contains(word))
        {
            edits.insert(tokens.range(index).end, "(crate)");
        }
    }
    Ok(edits.apply())
}
