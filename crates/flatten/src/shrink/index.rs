//! The items of the bundle, each with the reasons under which it is needed.

mod build;
mod reason;

use std::collections::{HashMap, HashSet};
use std::iter::successors;
use std::ops::Range;

use anyhow::Result;
use itertools::Itertools;
use syn::{ItemUse, Visibility};

use super::imports::remove_leaves;
use crate::text::{name_of, Edits, Text, Tokens};
pub use build::inside;
pub use reason::{is_std, Reason};

/// The module of the whole bundle.
pub const ROOT: usize = 0;

#[derive(Clone, Copy, Default)]
pub enum Kind<'a> {
    #[default]
    Module,
    /// A function, a type, a trait, a constant or a macro.
    Definition,
    InherentImpl,
    TraitImpl,
    /// A function or a constant in a trait or in an `impl`.
    Member,
    MacroCall,
    /// One path of this `use` item.
    Import(&'a ItemUse),
}

#[derive(Default)]
pub struct Item<'a> {
    pub kind: Kind<'a>,
    /// The module, the trait or the `impl` that it is in.
    pub parent: usize,
    pub module: usize,
    /// The module outside which it cannot be named.
    pub visible_in: usize,
    /// The problem's own code is always kept.
    pub is_own: bool,
    /// The name that it defines or imports. An `impl`, a macro call and a glob have none.
    pub name: String,
    /// For a trait, an `impl` and their members, the trait and then the types. For a macro call,
    /// the names in its arguments and in the items that it makes.
    pub subjects: Vec<String>,
    /// For an import, the segments of its path.
    pub path: Vec<String>,
    /// It is needed if any of these holds.
    pub reasons: Vec<Reason<'a>>,
    /// The tokens that name what it needs in turn. The items within it have their own.
    pub code: &'a [&'a str],
    pub bytes: Range<usize>,
    /// The byte that a lint about it points at.
    pub name_at: usize,
    /// What is between a function's braces.
    pub body: Option<Range<usize>>,
}

impl Item<'_> {
    /// All that a message of the compiler may call it.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        [&self.name].into_iter().chain(&self.subjects).chain(&self.path).map(String::as_str)
    }

    /// What a member of a trait has in common with its versions in each `impl`.
    pub fn key(&self) -> (&str, Option<&String>) {
        (&self.name, self.subjects.first())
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
    /// The items that define each name in a module.
    pub definitions: HashMap<String, Vec<usize>>,
    /// Those of them that are types or traits.
    pub types: HashMap<String, Vec<usize>>,
    /// The methods of the traits of each name.
    pub methods: HashMap<String, Vec<&'a str>>,
    /// For each macro's name, the tokens that open its definitions.
    macros: HashMap<String, Vec<usize>>,
}

impl<'a> Index<'a> {
    /// Gives `work` the index of `text`. The top-level modules named in `libraries` can be pruned.
    pub fn with<T>(
        text: &Text,
        libraries: &[String],
        work: impl FnOnce(&Index) -> Result<T>,
    ) -> Result<T> {
        let (syntax, tokens) = (&syn::parse_file(text)?, &Tokens::of(text)?);
        let (definitions, types, methods) = Default::default();
        let items = vec![Item { bytes: 0..text.len(), is_own: true, ..Item::default() }];
        let macros = tokens.macros().map(|(name, open)| (name.into(), open)).into_group_map();
        let mut index = Index { text, syntax, tokens, items, definitions, types, methods, macros };
        for item in &syntax.items {
            let first = index.items.len();
            index.add_item(item, ROOT);
            let is_library =
                matches!(item, syn::Item::Mod(it) if libraries.contains(&name_of(&it.ident)));
            index.items[first..].iter_mut().for_each(|it| it.is_own = !is_library);
        }
        index.add_aliases();
        work(&index)
    }

    /// The tokens of `item` before its name, such as `pub fn`.
    pub fn before_name(&self, item: &Item) -> &[&'a str] {
        self.tokens.within(&(item.bytes.start..item.name_at.max(item.bytes.start)))
    }

    /// The name of the top-level module that holds the byte `at`.
    pub fn top_module_at(&self, at: usize) -> Option<&String> {
        let is_it = |it: &&Item| {
            matches!(it.kind, Kind::Module) && it.parent == ROOT && it.bytes.contains(&at)
        };
        Some(&self.items[1..].iter().find(is_it)?.name)
    }

    /// The item `id`, and each one around it.
    pub fn ancestors(&self, id: usize) -> impl Iterator<Item = usize> + '_ {
        successors(Some(id), |&it| (it != ROOT).then(|| self.items[it].parent))
    }

    /// The bytes of each macro's body that the code of `item` leads to.
    pub fn macros_of(&self, item: &Item<'a>) -> Vec<Range<usize>> {
        let (mut pending, mut seen, mut bodies) = (vec![item.code], HashSet::new(), Vec::new());
        while let Some(code) = pending.pop() {
            let called = code.windows(2).filter(|it| it[1] == "!");
            for opens in
                called.filter(|it| seen.insert(it[0])).filter_map(|it| self.macros.get(it[0]))
            {
                // A macro of the module itself hides the others of its name.
                let is_here = |open: &&usize| {
                    let block = self.tokens.enclosing(**open).map(|it| self.tokens.partner(it));
                    block.map(|it| self.tokens.range(it).end)
                        == Some(self.items[item.module].bytes.end)
                };
                for &open in opens.iter().max_set_by_key(is_here) {
                    pending.push(self.tokens.inside(open));
                    bodies.push(self.tokens.span(open, self.tokens.partner(open)));
                }
            }
        }
        bodies
    }

    /// The code of `item`, followed by the body of each macro that it leads to.
    pub fn expand(&self, item: &Item<'a>) -> Vec<&'a str> {
        let bodies = self.macros_of(item).into_iter().flat_map(|it| self.tokens.within(&it));
        item.code.iter().chain(bodies).copied().collect()
    }

    /// The edits that take the items `ids` out of the text.
    pub fn without(&self, ids: impl Iterator<Item = usize>) -> Edits<'a> {
        let mut edits = Edits::new(self.text);
        for (_, parts) in &ids.map(|id| &self.items[id]).chunk_by(|it| it.bytes.clone()) {
            let parts = parts.collect_vec();
            match parts[0].kind {
                Kind::Import(import) => remove_leaves(
                    import,
                    &parts.iter().map(|it| it.name_at).collect_vec(),
                    &mut edits,
                ),
                _ => edits.remove(parts[0].bytes.clone()),
            }
        }
        edits
    }
}
