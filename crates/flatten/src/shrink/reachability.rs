//! Finds the items that a chain of names leads to, without the compiler.
//!
//! It is a guess. It keeps too much where two things share a name, and it misses what is used
//! without one. The compiler corrects it, through the `State` of each item.

use std::collections::HashSet;

use super::index::{is_std, Index, Item, Kind, Reason, ROOT};
use crate::text::names_in;

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    /// It stays if a name leads to it.
    Open,
    /// It seems to be unused, so it goes even then.
    Dropped,
    /// Dropping it went too far. It is open again, for good.
    Restored,
    /// It stays, although no name leads to it.
    Required,
}

/// For each item, whether a chain of names leads to it from the `roots`. `code_of` gives the tokens
/// that lead on from an item.
pub fn reachable<'a>(
    index: &'a Index<'a>,
    states: &'a [State],
    roots: impl Iterator<Item = usize>,
    code_of: &'a dyn Fn(usize) -> Vec<&'a str>,
) -> Vec<bool> {
    let (scopes, is_live) = (vec![Mentions::default(); states.len()], vec![false; states.len()]);
    let own = index.items.iter().filter(|it| !it.path.first().is_some_and(|head| is_std(head)));
    let bound = own.map(|it| (it.module, &*it.name)).collect();
    let mut search = Search { index, states, code_of, bound, scopes, is_live };
    roots.for_each(|id| search.mark(id));
    while search.step() {}
    search.is_live
}

/// The names in the live code of a module, and of the modules within it.
#[derive(Clone, Default)]
struct Mentions<'a> {
    /// Those that can be a function, a type or a module.
    items: HashSet<&'a str>,
    /// Those that can be a method or an associated constant.
    members: HashSet<&'a str>,
}

struct Search<'a> {
    index: &'a Index<'a>,
    states: &'a [State],
    code_of: &'a dyn Fn(usize) -> Vec<&'a str>,
    /// Each module with each name that it defines, or imports from elsewhere than `std`.
    bound: HashSet<(usize, &'a str)>,
    /// For each item that is a module.
    scopes: Vec<Mentions<'a>>,
    is_live: Vec<bool>,
}

impl<'a> Search<'a> {
    /// Marks what the names so far lead to, and says whether there was anything new.
    fn step(&mut self) -> bool {
        let mut has_changed = false;
        for (id, item) in self.index.items.iter().enumerate() {
            if !self.is_live[id]
                && self.states[id] != State::Dropped
                && item.reasons.iter().any(|it| self.holds(it, item))
                && !self.dangles(item)
            {
                self.mark(id);
                has_changed = true;
            }
        }
        has_changed
    }

    /// Keeps the item `id` and those around it.
    fn mark(&mut self, id: usize) {
        let index = self.index;
        for id in index.ancestors(id) {
            if std::mem::replace(&mut self.is_live[id], true) {
                break;
            }
            let item = &index.items[id];
            match item.kind {
                Kind::Module => {}
                Kind::Import(_) => {
                    item.path.iter().for_each(|name| self.note(item.module, name, true, true))
                }
                _ => self.mention(item.module, &(self.code_of)(id)),
            }
        }
    }

    /// Notes the names in `code` as mentioned in `module`.
    fn mention(&mut self, module: usize, code: &[&'a str]) {
        // With `value.$name()` in a macro, any of its arguments may be a method's name.
        let any_may_be_member = code.windows(2).any(|pair| matches!(pair, ["." | "::", "$"]));
        for (position, word) in code.iter().enumerate() {
            let (is_item, is_member) = match code[..position] {
                [.., "write" | "writeln"] if *word == "!" => {
                    self.note(module, "write_fmt", false, true);
                    continue;
                }
                [.., ".", "."] => (true, any_may_be_member),
                [.., "."] => (false, true),
                [.., "::"] => (true, true),
                _ => (true, any_may_be_member),
            };
            names_in(word).for_each(|name| self.note(module, name, is_item, is_member));
        }
    }

    fn note(&mut self, module: usize, name: &'a str, is_item: bool, is_member: bool) {
        for scope in self.index.ancestors(module) {
            let Mentions { items, members } = &mut self.scopes[scope];
            if !((is_item && items.insert(name)) | (is_member && members.insert(name))) {
                break;
            }
        }
    }

    fn holds(&self, reason: &Reason<'a>, item: &Item) -> bool {
        let (is_reached, visible) = (self.is_live[item.module], &self.scopes[item.visible_in]);
        let (is_in_use, everywhere) = (is_reached && !visible.items.is_empty(), &self.scopes[ROOT]);
        match reason {
            Reason::WithParent => self.is_live[item.parent],
            Reason::ModuleInUse => is_in_use,
            Reason::Named(name) => is_reached && visible.items.contains(&**name),
            Reason::MemberNamed(name) => is_reached && visible.members.contains(&**name),
            Reason::MacroNamed(name) => everywhere.items.contains(&**name),
            Reason::MayBeTraitInUse(name) => {
                let is_called = |method: &&str| visible.members.contains(method);
                // A name with no definition may be an alias of anything, even of a whole crate. It
                // is taken for a trait only if it is spelt like one.
                let is_foreign = !self.index.definitions.contains_key(name)
                    && name.starts_with(char::is_uppercase);
                is_in_use
                    && (is_foreign
                        || self.index.methods.get(name).is_some_and(|it| it.iter().any(is_called)))
            }
            Reason::Impl { header, arguments, member } => {
                // In `impl Add for Big`, the trait may be that of `std`. So an unused `Add` counts
                // only if the module defines it, or imports it from a library.
                let is_unsure = |name| {
                    header.trait_name == Some(name) && !self.bound.contains(&(item.module, name))
                };
                let state = |&name: &&'a str| {
                    self.is_type_live(name, item.module).filter(|&it| it || !is_unsure(name))
                };
                let states = |names: &[&'a str]| Vec::from_iter(names.iter().filter_map(state));
                // Every `impl` has a type or a trait of its own crate, perhaps as a macro's argument.
                member.as_ref().is_none_or(|it| everywhere.members.contains(&**it))
                    && match &states(&header.names)[..] {
                        [] => states(arguments).into_iter().max().unwrap_or(is_reached),
                        known => !known.contains(&false),
                    }
            }
        }
    }

    /// It is `None` if no type or trait has that `name`. One in `module` hides the others.
    fn is_type_live(&self, name: &str, module: usize) -> Option<bool> {
        let definitions = self.index.types.get(name)?.iter();
        let nearest =
            definitions.map(|&id| (self.index.items[id].module == module, self.is_live[id]));
        nearest.max().map(|(_, is_live)| is_live)
    }

    /// Whether `item` is an import of something that was dropped.
    fn dangles(&self, item: &Item) -> bool {
        let (path, items) = (&item.path, &self.index.items);
        // In `use gcd::gcd`, the second name is the function, and not the module that holds it.
        let is_hidden = |at: usize, id: usize| {
            let can_see = self.index.ancestors(item.module).any(|it| it == items[id].visible_in);
            matches!(items[id].kind, Kind::Module)
                && (!can_see || at > 0 && path[at - 1] == path[at])
        };
        let is_dropped = |(at, name)| {
            let all = self.index.definitions.get(name).into_iter().flatten();
            let meant = all.filter(|&&id| !is_hidden(at, id));
            meant.map(|&id| self.states[id] == State::Dropped).min() == Some(true)
        };
        !path.first().is_some_and(|head| is_std(head)) && path.iter().enumerate().any(is_dropped)
    }
}
