//! Finds what the code for another machine may need, where no build has compiled that code.
//!
//! Only names can tell, so this keeps all that a chain of names leads to from such code. That is safe,
//! but it can keep far too much: a line that prints a `Grid` keeps every `impl` of `Grid`.

use std::collections::HashSet;
use std::ops::Range;

use itertools::Itertools;

use super::conditions::Condition;
use super::index::{Index, Item, Kind};
use super::reachability::{reachable_through, State};

/// A constant that has one of these names in it may depend on the machine, as `usize::BITS == 64` does.
const ASKS_THE_MACHINE: [&str; 3] = ["BITS", "size_of", "consts"];

/// The code that depends on some conditions.
pub struct Conditional<'a> {
    index: &'a Index<'a>,
    /// The first byte of each condition.
    places: Vec<usize>,
}

impl<'a> Conditional<'a> {
    pub fn of<'b>(
        index: &'a Index<'a>,
        conditions: impl IntoIterator<Item = &'b Condition>,
    ) -> Self {
        Self { index, places: conditions.into_iter().map(|condition| condition.at).collect() }
    }

    /// For each item, whether a chain of names leads to it from conditional code among the `live`
    /// items. The `running` items are those that have an instance in some build.
    pub fn needs(&self, live: &[usize], running: &HashSet<usize>) -> Vec<bool> {
        let index = self.index;
        let switches = self.switches(live);
        let may_differ = |id: usize| {
            self.has_condition(&index.items[id]) || names_any(&index.items[id], &switches)
        };
        let roots =
            live.iter().copied().filter(|&id| self.guards(id) || may_differ(id)).collect_vec();
        if roots.is_empty() {
            return vec![false; index.items.len()];
        }

        // The builds have shown what the body of a running function needs, unless a switch can be
        // passed to it. But a new caller may pass it other types, so its signature still counts.
        let code_of = |id: usize| {
            let item = &index.items[id];
            let is_body_known = running.contains(&id) && switches.is_empty() && !may_differ(id);
            if is_body_known {
                index.without_body(item)
            } else {
                &item.expanded
            }
        };
        reachable_through(index, &vec![State::Undecided; index.items.len()], &roots, &code_of)
    }

    /// Whether a condition stands on the item `id` or on an item around it, so that the item may not
    /// exist on every machine.
    pub fn guards(&self, id: usize) -> bool {
        self.index.ancestors(id).map(|around| &self.index.items[around]).any(|item| {
            let end = item.body.as_ref().map_or(self.end_of_code(item), |body| body.start);
            self.is_in(&(item.bytes.start..end))
        })
    }

    /// Whether a condition is in the code of `item`, or in a macro that the item calls.
    fn has_condition(&self, item: &Item) -> bool {
        self.is_in(&(item.bytes.start..self.end_of_code(item)))
            || item.macro_bodies.iter().any(|body| self.is_in(body))
    }

    fn is_in(&self, bytes: &Range<usize>) -> bool {
        let first_from_start = self.places.partition_point(|&at| at < bytes.start);
        self.places.get(first_from_start).is_some_and(|&at| at < bytes.end)
    }

    /// The byte at which `item.code` ends. That leaves out the items within a module or an `impl`.
    fn end_of_code(&self, item: &Item) -> usize {
        let tokens = self.index.tokens;
        match item.code.len() {
            0 => item.bytes.start,
            length => tokens.range(tokens.index_at(item.bytes.start) + length - 1).end,
        }
    }

    /// A *switch* is a constant, a type or a macro that may differ on a judge. With
    /// `const WIDE: bool = cfg!(unix)`, the compiler leaves out one branch of each `if WIDE`.
    fn switches(&self, live: &[usize]) -> HashSet<&'a str> {
        let index = self.index;
        let mut candidates = live.to_vec();
        candidates.retain(|&id| self.is_known_when_compiling(&index.items[id]));

        // What is defined by a switch is a switch too.
        let mut switches = HashSet::new();
        while let Some(position) = candidates.iter().position(|&id| self.is_switch(id, &switches)) {
            switches.insert(index.items[candidates.swap_remove(position)].name.as_str());
        }
        switches
    }

    fn is_known_when_compiling(&self, item: &Item) -> bool {
        if matches!(item.kind, Kind::Import(_)) {
            return item.name.starts_with(char::is_uppercase);
        }
        let mut keywords = self.index.before_name(item).iter();
        keywords.any(|&keyword| matches!(keyword, "const" | "type" | "macro_rules"))
    }

    fn is_switch(&self, id: usize, known: &HashSet<&str>) -> bool {
        let item = &self.index.items[id];
        let asks_the_machine = item.body.is_none()
            && item.expanded.contains(&"bool")
            && ASKS_THE_MACHINE.iter().any(|name| item.expanded.contains(name));
        self.guards(id) || self.has_condition(item) || asks_the_machine || names_any(item, known)
    }
}

fn names_any(item: &Item, names: &HashSet<&str>) -> bool {
    !names.is_empty() && item.expanded.iter().any(|word| names.contains(word))
}
