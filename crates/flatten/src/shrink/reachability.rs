//! Removes the library items that no chain of names leads to, without the compiler.
//!
//! It goes by names alone, so it keeps too much where two things share a name. But it is quick,
//! and it sees through macros and `impl` blocks, which the compiler counts as used.

mod condition;
mod index;

use std::collections::HashSet;

use anyhow::Result;

use super::imports::cut;
use crate::source::Bundle;
use crate::text::{bytes_of, names_in, Edits, Tokens};
use condition::Condition;
use index::{Index, Item, Removal, ROOT};

/// The `removed` names were defined in the libraries, so they are not mistaken for those of `std`.
pub fn remove_unreachable(bundle: &Bundle, removed: &[String]) -> Result<Bundle> {
    let (syntax, tokens) = (syn::parse_file(&bundle.text)?, Tokens::of(&bundle.text)?);
    let libraries = bundle.libraries_in(&syntax);
    let mut index = Index::of(&libraries, &tokens);
    for name in removed {
        index.types.entry(name.clone()).or_default();
        index.members.entry(name.clone()).or_default();
    }
    let mut search = Search {
        index: &index,
        scopes: vec![Mentions::default(); index.modules.len()],
        is_reached: index.modules.iter().map(|module| module.parent == ROOT).collect(),
        is_live: vec![false; index.items.len()],
        imported_macros: HashSet::new(),
    };
    let mut own_start = 0;
    for bytes in libraries.iter().map(bytes_of) {
        search.mention(ROOT, tokens.within(&(own_start..bytes.start)));
        own_start = bytes.end;
    }
    search.mention(ROOT, tokens.within(&(own_start..bundle.text.len())));
    while search.step() {}
    Ok(Bundle { text: search.remove_rest(Edits::new(&bundle.text)), ..bundle.clone() })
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
    /// For each module.
    scopes: Vec<Mentions<'a>>,
    /// For each module, whether a path may lead into it.
    is_reached: Vec<bool>,
    /// For each item, whether it stays.
    is_live: Vec<bool>,
    /// The names that a module mentions when it has no macro of that name itself.
    imported_macros: HashSet<&'a str>,
}

impl<'a> Search<'a> {
    /// Notes the names in `code`, and in the macros that it calls, as mentioned in `module`.
    fn mention(&mut self, module: usize, code: &[&'a str]) {
        let code = self.index.expand(module, code);
        // A macro can make a method's name of any of its arguments.
        let any_may_be_member = code.windows(2).any(|pair| matches!(pair, ["." | "::", "$"]));
        for (position, word) in code.iter().enumerate() {
            let (is_item, is_member) = match code[..position] {
                [.., ".", "."] => (true, any_may_be_member),
                [.., "."] => (false, true),
                [.., "::"] => (true, true),
                _ => (true, any_may_be_member),
            };
            for name in names_in(word) {
                if is_item && !self.index.has_macro(module, name) {
                    self.imported_macros.insert(name);
                }
                for scope in self.index.ancestors(module) {
                    let Mentions { items, members } = &mut self.scopes[scope];
                    if !((is_item && items.insert(name)) | (is_member && members.insert(name))) {
                        break;
                    }
                }
            }
        }
    }

    /// Marks what the names so far lead to, and says whether there was anything new.
    fn step(&mut self) -> bool {
        let (index, mut has_changed) = (self.index, false);
        for (id, module) in index.modules.iter().enumerate() {
            let is_named = self.scopes[module.visible_in].items.contains(&*module.name);
            if !self.is_reached[id] && self.is_reached[module.parent] && is_named {
                (self.is_reached[id], has_changed) = (true, true);
            }
        }
        for (id, item) in index.items.iter().enumerate() {
            if !self.is_live[id] && item.conditions.iter().any(|it| self.holds(it, item)) {
                (self.is_live[id], has_changed) = (true, true);
                index.ancestors(item.module).for_each(|module| self.is_reached[module] = true);
                self.mention(item.module, &item.code);
            }
        }
        has_changed
    }

    fn holds(&self, condition: &Condition, item: &Item) -> bool {
        let (is_reached, visible) = (self.is_reached[item.module], &self.scopes[item.visible_in]);
        let (is_in_use, everywhere) = (is_reached && !visible.items.is_empty(), &self.scopes[ROOT]);
        match condition {
            Condition::Always => true,
            Condition::ModuleInUse => is_in_use,
            Condition::Named(name) => is_reached && visible.items.contains(&**name),
            Condition::MemberNamed(name) => is_reached && visible.members.contains(&**name),
            Condition::MacroNamed(name) => {
                self.imported_macros.contains(&**name)
                    || self.scopes[item.module].items.contains(&**name)
            }
            Condition::MayBeTraitInUse(name) => match self.index.members.get(name) {
                Some(members) => {
                    is_reached && members.iter().any(|it| visible.members.contains(it))
                }
                None => is_in_use,
            },
            Condition::Impl { header, arguments, member } => {
                let states = |names: &[&str]| -> Vec<bool> {
                    names.iter().filter_map(|name| self.is_type_live(name, item.module)).collect()
                };
                // Every `impl` has a type or a trait of its own crate, perhaps as a macro's argument.
                let (header, arguments) = (states(header), states(arguments));
                let is_for_live_code = match header.is_empty() {
                    false => !header.contains(&false),
                    true => arguments.is_empty() || arguments.contains(&true),
                };
                is_for_live_code
                    && member.as_ref().is_none_or(|it| everywhere.members.contains(&**it))
            }
        }
    }

    /// It is `None` unless `name`, as written in `module`, is surely a library's type or trait.
    fn is_type_live(&self, name: &str, module: usize) -> Option<bool> {
        let Index { types, items, aliases, modules, .. } = self.index;
        let definitions = types.get(name)?;
        let is_here = |id: &&usize| items[**id].module == module;
        let is_live = |id: &usize| self.is_live[*id];
        if definitions.iter().any(|id| is_here(&id)) {
            return Some(definitions.iter().filter(is_here).any(is_live));
        }
        let may_be_another = aliases.contains(name) || modules[module].from_std.contains(name);
        (!may_be_another).then(|| definitions.iter().any(is_live))
    }

    fn remove_rest(&self, mut edits: Edits) -> String {
        let Index { modules, items, imports, inherent_impls, .. } = self.index;
        for (module, _) in
            modules.iter().zip(&self.is_reached).filter(|(_, &is_reached)| !is_reached)
        {
            edits.remove(module.bytes.clone());
        }
        let mut places = Vec::new();
        for (item, _) in items
            .iter()
            .zip(&self.is_live)
            .filter(|(it, &is_live)| !is_live && self.is_reached[it.module])
        {
            match &item.removal {
                Removal::Bytes(bytes) => edits.remove(bytes.clone()),
                Removal::Import(place) => places.push(*place),
            }
        }
        for (import, _) in imports.iter().filter(|&&(_, module)| self.is_reached[module]) {
            cut(import, &places, &mut edits);
        }
        for (bytes, members) in inherent_impls {
            if !self.is_live[members.clone()].contains(&true) {
                edits.remove(bytes.clone());
            }
        }
        edits.apply()
    }
}
