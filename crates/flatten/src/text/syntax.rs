//! Finds pieces of Rust's syntax in a list of tokens: macros and imports.

use std::ops::Range;

use itertools::Itertools;

use super::{is_doc_comment, is_macro_call, Tokens};

/// A `macro_rules!` item.
#[derive(Clone, Copy)]
pub struct MacroDefinition<'a> {
    pub name: &'a str,
    /// The index of the bracket that opens its body.
    pub open: usize,
    /// The index of the bracket that closes its body.
    pub close: usize,
}

impl MacroDefinition<'_> {
    /// Whether the token at `index` is in the macro's body.
    pub fn contains(&self, index: usize) -> bool {
        (self.open..self.close).contains(&index)
    }
}

/// A `#[macro_use]` attribute.
pub struct MacroUse<'a> {
    pub bytes: Range<usize>,
    /// The tokens after `macro_use`, such as those of `(min, max)`.
    list: &'a [&'a str],
}

impl MacroUse<'_> {
    /// Whether it imports the macro `name`. Without a list, it imports every macro.
    pub fn imports(&self, name: &str) -> bool {
        self.list.is_empty() || self.list.contains(&name)
    }
}

impl<'a> Tokens<'a> {
    pub fn macro_definitions(&self) -> impl Iterator<Item = MacroDefinition<'a>> + '_ {
        self.splits().filter_map(|(index, _, ahead)| {
            let ["macro_rules", "!", name, "{" | "(" | "[", ..] = *ahead else { return None };
            let open = index + 3;
            Some(MacroDefinition { name, open, close: self.partner(open) })
        })
    }

    /// The macros that have the attribute `#[macro_export]`.
    pub fn exported_macros(&self) -> Vec<MacroDefinition<'a>> {
        let definitions = self.macro_definitions().collect_vec();
        let attributes = self.words.windows(2).positions(|pair| pair == ["[", "macro_export"]);
        let next_definition =
            |attribute| definitions.iter().find(|definition| definition.open > attribute);
        attributes.filter_map(next_definition).copied().collect()
    }

    /// The macro `name`, and each macro that calls it, directly or through other macros. A call
    /// that is switched off does not count.
    pub fn macros_that_use(&self, name: &'a str) -> Vec<&'a str> {
        let definitions = self.macro_definitions().collect_vec();
        let mut found = vec![name];
        let mut unvisited = vec![name];
        while let Some(callee) = unvisited.pop() {
            for caller in &definitions {
                if !found.contains(&caller.name) && self.has_live_call(caller, callee) {
                    found.push(caller.name);
                    unvisited.push(caller.name);
                }
            }
        }
        found
    }

    fn has_live_call(&self, caller: &MacroDefinition, callee: &str) -> bool {
        (caller.open..caller.close).any(|index| {
            self.words[index] == callee
                && is_macro_call(&self.words[index..])
                && !self.is_switched_off(index)
        })
    }

    /// Whether the token at `index` is in a macro's definition or among a macro's arguments.
    pub fn is_in_macro(&self, index: usize) -> bool {
        self.brackets_around(index).any(|open| {
            let is_definition = matches!(self.words[..open], [.., "macro_rules", "!", _]);
            is_definition || (open >= 2 && is_macro_call(&self.words[open - 2..]))
        })
    }

    /// The `#[macro_use]` among the attributes just before the token at `index`.
    pub fn macro_use_before(&self, index: usize) -> Option<MacroUse<'_>> {
        let may_lead_an_item =
            |word: &str| ["pub", "#", "[", "]"].contains(&word) || is_doc_comment(word);
        let open = (0..index)
            .rev()
            .filter(|&earlier| self.enclosing(earlier) == self.enclosing(index))
            .take_while(|&earlier| may_lead_an_item(self.words[earlier]))
            .find(|&earlier| self.inside(earlier).starts_with(&["macro_use"]))?;

        let bytes = self.span(open - 1, self.partner(open));
        Some(MacroUse { bytes, list: &self.inside(open)[1..] })
    }

    /// The tokens of the `use` item that starts at `first`, without its `;`.
    pub fn import_at(&self, first: usize) -> &[&'a str] {
        // Among a macro's arguments, the item may end at a bracket instead.
        let end = self.enclosing(first).map_or(self.words.len(), |open| self.partner(open));
        let rest = &self.words[first..end];
        let length = rest.iter().position(|&word| word == ";").unwrap_or(rest.len());
        &rest[..length]
    }
}
