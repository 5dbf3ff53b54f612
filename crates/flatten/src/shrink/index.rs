//! The index is a flat list of the bundle's items, which pruning keeps or removes one by one.
//!
//! Modules, `impl` blocks, their members and each path of a `use` are all items. An item is known by
//! its position in the list, which is called its `id`. Each item has the [`Reason`]s for which it may
//! be needed, and the tokens by which it may need other items.

mod build;
mod expand;
mod fragments;
mod header;
mod macros;
mod made;
mod reason;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::iter::{once, successors};
use std::ops::Range;

use anyhow::Result;
use itertools::Itertools;
use syn::{ItemUse, Visibility};

use super::imports::remove_leaves;
use crate::text::{name_of, Edits, Text, Tokens};
pub use build::inside;
pub use header::{is_std, Header};
pub use made::Made;
pub use reason::Reason;

/// The id of the module that is the whole bundle.
pub const ROOT: usize = 0;

#[derive(Clone, Copy, Default)]
pub enum Kind<'a> {
    #[default]
    Module,
    /// A function, a type, a trait, a constant or a macro.
    Definition,
    InherentImpl,
    TraitImpl,
    /// A function, a constant or a type in a trait or in an `impl`.
    Member,
    /// A macro call in a module, or in an `impl` that has no trait.
    MacroCall,
    /// One path of this `use` item.
    Import(&'a ItemUse),
}

#[derive(Default)]
pub struct Item<'a> {
    pub kind: Kind<'a>,
    /// The module, the trait or the `impl` that holds the item.
    pub parent: usize,
    /// The innermost module that holds the item.
    pub module: usize,
    /// The module outside which the item cannot be named.
    pub visible_in: usize,
    /// Whether the item is the problem's own code, which always stays.
    pub is_own: bool,
    /// The item is needed if any of these holds.
    pub reasons: Vec<Reason<'a>>,

    /// The name that the item defines or imports. An `impl`, a macro call and a glob have none.
    pub name: String,
    /// For a trait, an `impl` of a trait and their members, the name of that trait.
    pub trait_name: Option<String>,
    /// For an `impl` and its members, the names in the header. For a macro call, the names in the
    /// items that it makes, outside their functions.
    pub subjects: Vec<&'a str>,
    /// For a macro call, the names that it defines in its module.
    pub made_names: Vec<&'a str>,
    /// For an import, the segments of its path.
    pub path: Vec<String>,

    pub bytes: Range<usize>,
    /// The byte that a lint about the item points at.
    pub name_at: usize,
    /// For a function, the bytes between its braces.
    pub body: Option<Range<usize>>,
    /// The item's tokens, without those of the items within it.
    pub code: &'a [&'a str],
    /// The same, with what its macro calls may expand to. These tokens name all that the item needs.
    pub expanded: Vec<&'a str>,
    /// The bytes of the body of each macro that the item calls, directly or through other macros.
    pub macro_bodies: Vec<Range<usize>>,
}

/// What a member of a trait has in common with its version in each `impl` of that trait.
#[derive(PartialEq, Eq, Hash)]
pub struct MemberKey<'a> {
    pub trait_name: &'a str,
    pub name: &'a str,
}

impl Item<'_> {
    /// All that a message of the compiler may call this item.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let path = self.path.iter().map(String::as_str);
        once(self.name.as_str()).chain(self.subjects.iter().copied()).chain(path)
    }

    /// Only a member of a trait, or of an `impl` of a trait, has a key.
    pub fn member_key(&self) -> Option<MemberKey<'_>> {
        let trait_name = self.trait_name.as_deref()?;
        let is_named_member = matches!(self.kind, Kind::Member) && !self.name.is_empty();
        is_named_member.then_some(MemberKey { trait_name, name: &self.name })
    }

    pub fn is_private_import(&self) -> bool {
        matches!(self.kind, Kind::Import(import) if matches!(import.vis, Visibility::Inherited))
    }
}

pub struct Index<'a> {
    pub text: &'a Text,
    pub syntax: &'a syn::File,
    pub tokens: &'a Tokens<'a>,
    pub items: Vec<Item<'a>>,
    /// For each name, the items that define it in some module.
    pub definitions: HashMap<String, Vec<usize>>,
    /// For each name of a type or a trait, the items that define it. An alias has those of its target.
    pub types: HashMap<String, Vec<usize>>,
    /// For each name of a trait, the names of its methods and its constants.
    pub methods: HashMap<String, Vec<&'a str>>,
}

impl<'a> Index<'a> {
    /// Gives `work` the index of `text`. Only the top-level modules named in `libraries` can be pruned.
    pub fn with<T>(
        text: &Text,
        libraries: &[String],
        work: impl FnOnce(&Index) -> Result<T>,
    ) -> Result<T> {
        let syntax = &syn::parse_file(text)?;
        let tokens = &Tokens::of(text)?;
        let root = Item { bytes: 0..text.len(), is_own: true, ..Item::default() };
        let mut index = Index {
            text,
            syntax,
            tokens,
            items: vec![root],
            definitions: HashMap::new(),
            types: HashMap::new(),
            methods: HashMap::new(),
        };

        for item in &syntax.items {
            let is_library = matches!(item, syn::Item::Mod(module) if libraries.contains(&name_of(&module.ident)));
            let first = index.items.len();
            index.add_item(item, ROOT);
            for added in &mut index.items[first..] {
                added.is_own = !is_library;
            }
        }
        index.expand_macros();
        index.add_aliases();
        work(&index)
    }

    /// The ids of all items.
    pub fn ids(&self) -> Range<usize> {
        0..self.items.len()
    }

    /// The item `id`, and each item around it.
    pub fn ancestors(&self, id: usize) -> impl Iterator<Item = usize> + '_ {
        successors(Some(id), |&inner| (inner != ROOT).then(|| self.items[inner].parent))
    }

    /// The items directly within the item `id`.
    pub fn children(&self, id: usize) -> impl Iterator<Item = usize> + '_ {
        let end = self.items[id].bytes.end;
        (id + 1..self.items.len())
            .take_while(move |&inner| self.items[inner].bytes.start < end)
            .filter(move |&inner| self.items[inner].parent == id)
    }

    /// Whether `item` is a member of an `impl` that has no trait.
    pub fn is_inherent(&self, item: &Item) -> bool {
        matches!(self.items[item.parent].kind, Kind::InherentImpl)
    }

    /// Whether `item` is a member of a trait's own definition.
    pub fn is_in_trait(&self, item: &Item) -> bool {
        matches!(self.items[item.parent].kind, Kind::Definition)
    }

    /// The tokens of `item` before its name, such as `pub fn`.
    pub fn before_name(&self, item: &Item) -> &[&'a str] {
        self.tokens.within(&(item.bytes.start..item.name_at.max(item.bytes.start)))
    }

    /// The expanded tokens of `item`. If it is a function, they stop before its body.
    pub fn without_body<'b>(&'b self, item: &'b Item<'a>) -> &'b [&'a str] {
        match &item.body {
            Some(body) => self.tokens.within(&(item.bytes.start..body.start)),
            None => &item.expanded,
        }
    }

    /// The name of the top-level module that holds the byte `at`.
    pub fn top_module_at(&self, at: usize) -> Option<&String> {
        let mut top_items = self.children(ROOT).map(|id| &self.items[id]);
        let module =
            top_items.find(|item| matches!(item.kind, Kind::Module) && item.bytes.contains(&at))?;
        Some(&module.name)
    }

    /// The edits that take the items `ids`, which are in order, out of the text.
    pub fn without(&self, ids: impl Iterator<Item = usize>) -> Edits<'a> {
        let mut edits = Edits::new(self.text);
        // The paths of one `use` are several items with the same bytes.
        for (bytes, parts) in &ids.map(|id| &self.items[id]).chunk_by(|item| item.bytes.clone()) {
            let parts = parts.collect_vec();
            if let Kind::Import(import) = parts[0].kind {
                let places = parts.iter().map(|leaf| leaf.name_at).collect_vec();
                remove_leaves(import, &places, &mut edits);
            } else {
                edits.remove(bytes);
            }
        }
        edits
    }
}
