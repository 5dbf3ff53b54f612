//! Gives a path to each call of an exported macro that would no longer find it by name alone.
//!
//! The paths are written as under Cargo, such as `::algo::sum!()`. A later step, [`paths`], points
//! them at the libraries' modules.
//!
//! [`paths`]: super::paths

use itertools::Itertools;

use super::exports::needs_another_name;
use super::parsed::Parsed;
use crate::text::{is_macro_call, MacroDefinition, Text, Tokens};

/// A macro that `#[macro_use] extern crate` brings into every module of a crate.
struct Imported<'a> {
    name: &'a str,
    /// The importing crate's name for the macro's library.
    alias: &'a str,
}

/// The new text of each of the `crates`.
pub fn qualified(crates: &[Parsed], for_2015: bool) -> Vec<Text> {
    let all_imports = crates.iter().map(|parsed| imported_macros(parsed, crates)).collect_vec();
    let qualify = |(parsed, imports): (&Parsed, &Vec<Imported>)| {
        let definitions = parsed.tokens.macro_definitions().collect();
        Qualifier { parsed, definitions, imports, all_imports: &all_imports, for_2015 }.qualified()
    };
    crates.iter().zip(&all_imports).map(qualify).collect()
}

fn imported_macros<'a>(importer: &Parsed<'a>, crates: &[Parsed<'a>]) -> Vec<Imported<'a>> {
    let mut imports = Vec::new();
    for (index, _, ahead) in importer.tokens.splits() {
        let ["extern", "crate", alias, ..] = *ahead else { continue };
        let Some(attribute) = importer.tokens.macro_use_before(index) else { continue };
        let Some(library) = importer.unit.dependencies.get(alias) else { continue };

        let exporter = crates.iter().filter(|parsed| parsed.unit.library() == Some(library));
        for definition in exporter.flat_map(|parsed| &parsed.exported) {
            if attribute.imports(definition.name) {
                imports.push(Imported { name: definition.name, alias });
            }
        }
    }
    imports
}

/// Qualifies the calls in one crate.
struct Qualifier<'a> {
    parsed: &'a Parsed<'a>,
    /// The macros that this crate defines.
    definitions: Vec<MacroDefinition<'a>>,
    /// The macros that this crate imports.
    imports: &'a [Imported<'a>],
    /// The macros that each crate imports.
    all_imports: &'a [Vec<Imported<'a>>],
    for_2015: bool,
}

impl Qualifier<'_> {
    fn qualified(&self) -> Text {
        let tokens = &self.parsed.tokens;
        let mut edits = self.parsed.edits();
        for index in (0..tokens.words.len()).filter(|&index| is_bare_call(tokens, index)) {
            if let Some(path) = self.path_to_own_macro(index).or_else(|| self.path_to_import(index))
            {
                // In `Point { x:sum!(1, 2) }`, the colon must not run into the path's own.
                let follows_a_colon = tokens.words[..index].ends_with(&[":"]);
                let space = if follows_a_colon { " " } else { "" };
                edits.insert(tokens.range(index).start, format!("{space}{path}"));
            }
        }
        edits.apply()
    }

    /// The path that the call at `index` needs, if a library calls one of its own exported macros.
    fn path_to_own_macro(&self, index: usize) -> Option<String> {
        let Parsed { tokens, exported, .. } = self.parsed;
        if !self.parsed.is_library() {
            return None;
        }

        let name = tokens.words[index];
        let is_renamed = needs_another_name(name, self.for_2015)
            && exported.iter().any(|definition| definition.name == name);
        match self.parsed.exported_macro_at(index) {
            Some(outer) if is_renamed || has_local_inner_macros(tokens, outer) => {
                Some("$crate::".into())
            }
            None if is_renamed => Some("crate::".into()),
            _ => None,
        }
    }

    /// The path that the call at `index` needs, if its macro comes from a `#[macro_use]`.
    fn path_to_import(&self, index: usize) -> Option<String> {
        let name = self.parsed.tokens.words[index];
        let is_called = |imported: &&Imported| imported.name == name;
        let is_shadowed = self
            .definitions
            .iter()
            .any(|definition| definition.name == name && self.is_in_scope(definition, index));

        let imported = if self.parsed.exported_macro_at(index).is_some() {
            // An exported macro looks names up where it is called, which may be in any crate.
            self.imports.iter().chain(self.all_imports.iter().flatten()).find(is_called)?
        } else if is_shadowed {
            return None;
        } else {
            self.imports.iter().find(is_called)?
        };
        Some(format!("::{}::", imported.alias))
    }

    /// Whether the macro of `definition` can be called by its name at `index`. A macro is known from
    /// its definition to the end of its block, and with `#[macro_use]` beyond the end of its module.
    fn is_in_scope(&self, definition: &MacroDefinition, index: usize) -> bool {
        let tokens = &self.parsed.tokens;
        let is_a_module = |open: usize| matches!(tokens.words[..open], [.., "mod", _]);
        let mut blocks = tokens.brackets_around(definition.open - 1);
        definition.open < index
            && blocks.all(|open| index < tokens.partner(open) || is_a_module(open))
    }
}

/// Whether a macro is called at `index` by its name alone.
fn is_bare_call(tokens: &Tokens, index: usize) -> bool {
    let (behind, ahead) = tokens.words.split_at(index);
    // In a macro's pattern, `$name:ident !(…)` only looks like a call.
    let is_fragment =
        matches!(behind, [.., "$", _, ":"]) && matches!(ahead, ["ident" | "path" | "tt", ..]);
    is_macro_call(ahead) && !matches!(behind, [.., "::" | "$"]) && !is_fragment
}

/// Whether the macro is marked `#[macro_export(local_inner_macros)]`. The compiler then reads each
/// call in its body as if `$crate::` stood before it.
fn has_local_inner_macros(tokens: &Tokens, exported: &MacroDefinition) -> bool {
    let attribute = tokens.words[..exported.open].iter().rposition(|&word| word == "macro_export");
    attribute.is_some_and(|attribute| tokens.words[attribute + 2] == "local_inner_macros")
}
