//! What the code for another machine may need. The compiler sees only the code for this one.

use std::collections::HashSet;

use itertools::Itertools;

use super::index::{Index, Item, Kind};
use super::reachability::{reachable, State};
use crate::text::is_name;

/// The code under conditions that no build has tried both ways, such as `cfg(windows)`.
pub struct Conditional<'a> {
    index: &'a Index<'a>,
    /// The first token of each such condition.
    starts: Vec<usize>,
}

impl<'a> Conditional<'a> {
    pub fn of(index: &'a Index<'a>, tried: &[String]) -> Self {
        let (tokens, words) = (index.tokens, &index.tokens.words);
        let is_known = |word| ["all", "any", "not"].contains(&word) || tried.contains(&word.into());
        let is_open = |at: usize| is_name(words[at]) && !is_known(words[at]);
        let starts = (0..words.len()).filter(|&at| {
            words[at] == "option_env" || tokens.condition_at(at).into_iter().any(is_open)
        });
        Self { index, starts: starts.collect() }
    }

    /// For each item, whether a chain of names leads to it from such code among the `live` items.
    /// The `running` ones have instances here, and the `dropped` ones seem to be unused.
    pub fn needs(&self, live: &[usize], running: &HashSet<usize>, dropped: &[usize]) -> Vec<bool> {
        // That an item is unused here says nothing if it may not exist here.
        let guarded = dropped.iter().filter(|&&id| self.guards(id));
        let all = live.iter().chain(guarded).copied().collect_vec();
        let (index, items, switches) = (self.index, &self.index.items, self.switches(&all));
        let is_switched = |item| index.expand(item).iter().any(|it| switches.contains(it));
        let may_differ = |item| self.is_within(item) || !switches.is_empty() && is_switched(item);
        // The compiler has shown what the body of a running function needs, unless a switch can be
        // passed to it. But a new caller may pass it other types, so its signature still counts.
        let code_of = |id: usize| match &items[id].body {
            Some(body)
                if running.contains(&id) && switches.is_empty() && !may_differ(&items[id]) =>
            {
                index.tokens.within(&(items[id].bytes.start..body.start)).to_vec()
            }
            _ => index.expand(&items[id]),
        };
        let roots = all.iter().copied().filter(|&id| self.guards(id) || may_differ(&items[id]));
        reachable(index, &vec![State::Open; items.len()], roots, &code_of)
    }

    /// Whether a condition stands before the body of the item `id`, or on an item around it.
    fn guards(&self, id: usize) -> bool {
        self.index.ancestors(id).map(|it| &self.index.items[it]).any(|item| {
            let body = item.body.as_ref().map_or(0, |it| self.index.tokens.within(it).len());
            self.is_among(item.bytes.start, item.code.len() - body)
        })
    }

    /// Whether a condition is in the code of `item`, or in a macro that it calls.
    fn is_within(&self, item: &Item<'a>) -> bool {
        let mut macros = self.index.macros_of(item).into_iter();
        self.is_among(item.bytes.start, item.code.len())
            || macros.any(|it| self.is_among(it.start, self.index.tokens.within(&it).len()))
    }

    /// Whether a condition is among `count` tokens from the byte `at` on.
    fn is_among(&self, at: usize, count: usize) -> bool {
        let first = self.index.tokens.index_at(at);
        self.starts.iter().any(|it| (first..first + count).contains(it))
    }

    /// The names of the constants, the types and the macros that may differ on a judge. With
    /// `const WIDE: bool = cfg!(unix)`, the compiler leaves out one branch of `if WIDE`.
    fn switches(&self, live: &[usize]) -> HashSet<&'a str> {
        let (index, keywords) = (self.index, ["const", "type", "macro_rules"]);
        let is_fixed_early = |item: &Item| match item.kind {
            Kind::Import(_) => item.name.starts_with(char::is_uppercase),
            _ => index.before_name(item).iter().any(|it| keywords.contains(it)),
        };
        let mut others = live.iter().filter(|&&id| is_fixed_early(&index.items[id])).collect_vec();
        let mut switches = HashSet::new();
        while let Some(at) = others.iter().position(|&&id| self.is_switch(id, &switches)) {
            switches.insert(&*index.items[*others.swap_remove(at)].name);
        }
        switches
    }

    fn is_switch(&self, id: usize, known: &HashSet<&str>) -> bool {
        let (item, code) = (&self.index.items[id], self.index.expand(&self.index.items[id]));
        let asks_the_machine = ["BITS", "size_of", "consts"].iter().any(|it| code.contains(it));
        self.guards(id)
            || self.is_within(item)
            || asks_the_machine && item.body.is_none() && code.contains(&"bool")
            || code.iter().any(|it| known.contains(it))
    }
}
