//! Adds to each item of the index what its macro calls expand to.
//!
//! A call in the place of an item is really expanded, since it is needed only if one of the items
//! that it makes is. For any other call, the whole body of the macro stands in for the expansion.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use itertools::Itertools;

use super::expand::Rules;
use super::fragments::Tree;
use super::made::{member_names, names_outside_functions, Made};
use super::{Header, Index, Item, Kind, Reason};
use crate::text::Tokens;

/// One item may lead to this many calls. The limit ends a macro that recurses for ever.
const MOST_CALLS: usize = 2_000;

/// The `macro_rules!` macros of the bundle.
struct Macros<'a> {
    tokens: &'a Tokens<'a>,
    all: Vec<Macro<'a>>,
    /// For each name, the positions in `all` of the macros that are defined or imported under it.
    by_name: HashMap<String, Vec<usize>>,
}

struct Macro<'a> {
    /// The bytes of the braces around the rules.
    body: Range<usize>,
    /// The byte at which the block around the definition ends.
    block_end: usize,
    rules: Rules<'a>,
}

/// What a call in the place of an item expands to.
#[derive(Default)]
struct Expansion<'a> {
    words: Vec<&'a str>,
    /// The bytes of the body of each macro that was expanded.
    bodies: Vec<Range<usize>>,
    /// Whether some call was left as it is, although its macro is known.
    is_incomplete: bool,
}

impl<'a> Index<'a> {
    /// This comes after all items have been added, as a macro may be imported below its call.
    pub(super) fn expand_macros(&mut self) {
        let macros = Macros::of(self);
        for id in self.ids() {
            let item = &self.items[id];
            let module = &self.items[item.module];
            let is_call = matches!(item.kind, Kind::MacroCall);
            let expansion = is_call.then(|| macros.expand(self.trees_of(item), module));

            let code = expansion.as_ref().map_or(item.code, |expansion| &expansion.words);
            let bodies = macros.bodies_called_by(code, module);
            let called = bodies.iter().flat_map(|body| self.tokens.within(body));

            self.items[id].expanded = code.iter().chain(called).copied().collect();
            self.items[id].macro_bodies = bodies;
            if let Some(expansion) = expansion {
                self.add_expansion(id, expansion);
            }
        }
        self.add_members_of_traits();
    }

    fn trees_of(&self, item: &Item) -> Vec<Tree<'a>> {
        let first = self.tokens.index_at(item.bytes.start);
        Tree::all_of(self.text, self.tokens, first..first + item.code.len())
    }

    /// Makes the macro call `id` stand for all the items in its `expansion`.
    fn add_expansion(&mut self, id: usize, expansion: Expansion<'a>) {
        let parent = &self.items[self.items[id].parent];
        let mut made = match parent.kind {
            Kind::InherentImpl => Made::in_impl(&Header::of(parent.code), &expansion.words),
            _ => Made::of(&expansion.words),
        };
        if made.reasons.is_empty() || expansion.is_incomplete {
            made.reasons.push(match parent.kind {
                Kind::InherentImpl => Reason::WithParent,
                _ => Reason::ModuleInUse,
            });
        }

        for &name in &made.names {
            self.definitions.entry(name.into()).or_default().push(id);
        }
        for name in made.types {
            self.types.entry(name.into()).or_default().push(id);
        }
        for (name, members) in made.traits {
            self.methods.entry(name.into()).or_default().extend(members);
        }

        let call = &mut self.items[id];
        call.reasons = made.reasons;
        call.made_names = made.names;
        call.subjects = names_outside_functions(&expansion.words);
        call.macro_bodies.extend(expansion.bodies.into_iter().unique());
    }

    /// A trait is needed if code names one of its members, which a macro in the trait may have made.
    fn add_members_of_traits(&mut self) {
        for id in self.ids() {
            let member = &self.items[id];
            if !self.is_in_trait(member) {
                continue;
            }
            let names = member_names(&member.expanded);
            let parent = member.parent;
            let the_trait = &mut self.items[parent];
            the_trait.reasons.extend(names.iter().map(|&name| Reason::MemberNamed(name.into())));
            self.methods.entry(the_trait.name.clone()).or_default().extend(names);
        }
    }
}

impl<'a> Macros<'a> {
    fn of(index: &Index<'a>) -> Self {
        let tokens = index.tokens;
        let mut macros = Self { tokens, all: Vec::new(), by_name: HashMap::new() };
        for definition in tokens.macro_definitions() {
            let block = tokens.enclosing(definition.open);
            let rules = Tree::all_of(index.text, tokens, definition.open + 1..definition.close);
            macros.by_name.entry(definition.name.into()).or_default().push(macros.all.len());
            macros.all.push(Macro {
                body: tokens.span(definition.open, definition.close),
                block_end: block
                    .map_or(index.text.len(), |open| tokens.range(tokens.partner(open)).end),
                rules: Rules::parse(&rules),
            });
        }

        // After `use sum_macro as sum`, a call of `sum!` is one of `sum_macro!`.
        for import in &index.items {
            let Some(original) = import.path.last().filter(|&last| *last != import.name) else {
                continue;
            };
            if let Some(renamed) = macros.by_name.get(original).cloned() {
                macros.by_name.entry(import.name.clone()).or_default().extend(renamed);
            }
        }
        macros
    }

    /// The macros that `name!` may mean in `module`. They are those that the module itself defines,
    /// or if it defines none, all macros of that name.
    fn called(&self, name: &str, module: &Item) -> Vec<&Macro<'a>> {
        let namesakes = self.by_name.get(name).into_iter().flatten().unique();
        (namesakes.map(|&position| &self.all[position]))
            .max_set_by_key(|namesake| namesake.block_end == module.bytes.end)
    }

    /// The body of each macro that `code` calls, directly or through other macros.
    fn bodies_called_by(&self, code: &[&str], module: &Item) -> Vec<Range<usize>> {
        let mut bodies = Vec::new();
        let mut seen = HashSet::new();
        let mut pending = vec![code];
        while let Some(code) = pending.pop() {
            for pair in code.windows(2) {
                if pair[1] != "!" || !seen.insert(pair[0]) {
                    continue;
                }
                for called in self.called(pair[0], module) {
                    pending.push(self.tokens.within(&called.body));
                    bodies.push(called.body.clone());
                }
            }
        }
        bodies
    }

    /// Expands the `call`, and then each call that it puts in the place of an item.
    fn expand(&self, call: Vec<Tree<'a>>, module: &Item) -> Expansion<'a> {
        let mut expansion = Expansion::default();
        // The next tree is the last of these.
        let mut pending = call.into_iter().rev().collect_vec();
        while let Some(tree) = pending.pop() {
            // The name of a macro stays in the expansion, where it keeps the macro's definition.
            tree.write(&mut expansion.words);

            let [.., Tree::Group { inside: arguments, .. }, bang] = &pending[..] else { continue };
            if bang.text() != "!" {
                continue;
            }
            if let Some(output) = self.expand_once(tree.text(), arguments, module, &mut expansion) {
                pending.truncate(pending.len() - 2);
                pending.extend(output.into_iter().rev());
            }
        }
        expansion
    }

    /// The output of `name!(arguments)`. A macro that has a version for each condition gives all.
    fn expand_once(
        &self,
        name: &str,
        arguments: &[Tree<'a>],
        module: &Item,
        expansion: &mut Expansion<'a>,
    ) -> Option<Vec<Tree<'a>>> {
        let versions = self.called(name, module);
        let mut output: Option<Vec<Tree>> = None;
        if expansion.bodies.len() < MOST_CALLS {
            for version in &versions {
                if let Some(trees) = version.rules.expand(arguments) {
                    expansion.bodies.push(version.body.clone());
                    output.get_or_insert_default().extend(trees);
                }
            }
        }
        expansion.is_incomplete |= output.is_none() && !versions.is_empty();
        output
    }
}
