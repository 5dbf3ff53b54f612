//! Finds the items that a chain of names leads to, without the compiler.
//!
//! It is a guess. It keeps too much where two things share a name, and it misses what is used
//! without one. The compiler corrects it, through the `State` of each item.

use std::collections::HashSet;

use super::index::{is_std, Condition, Index, Item, Kind, ROOT};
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

/// For each item, whether it stays.
pub fn live_items(index: &Index, states: &[State]) -> Vec<bool> {
    let count = index.items.len();
    let mut search = Search {
        index,
        states,
        scopes: vec![Mentions::default(); count],
        is_live: vec![false; count],
    };
    for (id, item) in index.items.iter().enumerate() {
        if item.is_own || states[id] == State::Required {
            search.mark(id);
        }
    }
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
                && item.conditions.iter().any(|it| self.holds(it, item))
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
                    item.names[1..].iter().for_each(|name| self.note(item.module, name, true, true))
                }
                _ => self.mention(item.module, &index.expand(item)),
            }
        }
    }

    /// Notes the names in `code` as mentioned in `module`.
    fn mention(&mut self, module: usize, code: &[&'a str]) {
        // A macro can make a method's name of any of its arguments.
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

    fn holds(&self, condition: &Condition, item: &Item) -> bool {
        let (is_reached, visible) = (self.is_live[item.module], &self.scopes[item.visible_in]);
        let (is_in_use, everywhere) = (is_reached && !visible.items.is_empty(), &self.scopes[ROOT]);
        match condition {
            Condition::WithParent => self.is_live[item.parent],
            Condition::ModuleInUse => is_in_use,
            Condition::Named(name) => is_reached && visible.items.contains(&**name),
            Condition::MemberNamed(name) => is_reached && visible.members.contains(&**name),
            Condition::MacroNamed(name) => everywhere.items.contains(&**name),
            Condition::MayBeTraitInUse(name) => {
                let is_called = |method: &&str| visible.members.contains(method);
                // A name with no definition may be an alias of anything, even of a whole crate. It
                // is taken for a trait only if it is spelt like one.
                let is_foreign = !self.index.definitions.contains_key(name)
                    && name.starts_with(char::is_uppercase);
                is_in_use
                    && (is_foreign
                        || self.index.methods.get(name).is_some_and(|it| it.iter().any(is_called)))
            }
            Condition::Impl { header, arguments, member } => {
                let states = |names: &[&str]| -> Vec<bool> {
                    names.iter().filter_map(|name| self.is_type_live(name, item.module)).collect()
                };
                // Every `impl` has a type or a trait of its own crate, perhaps as a macro's argument.
                member.as_ref().is_none_or(|it| everywhere.members.contains(&**it))
                    && match &states(header)[..] {
                        [] => states(arguments).into_iter().max().unwrap_or(true),
                        header => !header.contains(&false),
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
        let (Kind::Import(_), [_, path @ ..]) = (item.kind, &item.names[..]) else { return false };
        let items = &self.index.items;
        // A function often has the name of the private module that it is in.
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
