//! The items of the bundle, each with the conditions under which it is needed.

mod condition;

use std::collections::{HashMap, HashSet};
use std::iter::successors;
use std::ops::Range;

use itertools::Itertools;
use syn::spanned::Spanned;
use syn::{Ident, ImplItem, ItemImpl, ItemMod, ItemTrait, ItemUse, TraitItem, Visibility};

use super::imports::{cut, leaves, Leaf};
use crate::text::{bytes_of, name_of, Edits, Tokens};
use condition::{impl_header, Expansion};
pub use condition::{is_primitive, is_std, Condition};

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
    /// What a message about it would call it. The name that it defines comes first.
    pub names: Vec<String>,
    /// It is needed if any of these holds.
    pub conditions: Vec<Condition<'a>>,
    /// The tokens that name what it needs in turn. The items within it have their own.
    pub code: &'a [&'a str],
    pub bytes: Range<usize>,
    /// The byte that a lint about it points at.
    pub name_at: usize,
    /// What is between a function's braces.
    pub body: Option<Range<usize>>,
}

pub struct Index<'a> {
    pub text: &'a str,
    pub tokens: &'a Tokens<'a>,
    pub items: Vec<Item<'a>>,
    /// The items that define each name in a module.
    pub definitions: HashMap<String, Vec<usize>>,
    /// Those of them that are types or traits.
    pub types: HashMap<String, Vec<usize>>,
    /// The methods of the traits of each name.
    pub methods: HashMap<String, Vec<&'a str>>,
    /// For each macro's name, the tokens that open its definitions.
    macros: HashMap<&'a str, Vec<usize>>,
}

impl<'a> Index<'a> {
    /// The top-level modules that are named in `libraries` can be pruned.
    pub fn of(
        text: &'a str,
        syntax: &'a syn::File,
        tokens: &'a Tokens<'a>,
        libraries: &[String],
    ) -> Self {
        let (definitions, types, methods) = Default::default();
        let (items, macros) = (Vec::new(), tokens.macros().into_group_map());
        let mut index = Self { text, tokens, items, definitions, types, methods, macros };
        index.items.push(Item { bytes: 0..text.len(), ..Item::default() });
        for item in &syntax.items {
            let first = index.items.len();
            index.add_item(item, ROOT);
            let is_library =
                matches!(item, syn::Item::Mod(it) if libraries.contains(&name_of(&it.ident)));
            index.items[first..].iter_mut().for_each(|it| it.is_own = !is_library);
        }
        index.items[ROOT].is_own = true;
        index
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
        self.items[1..].iter().find(is_it)?.names.first()
    }

    /// The item `id`, and each one around it.
    pub fn ancestors(&self, id: usize) -> impl Iterator<Item = usize> + '_ {
        successors(Some(id), |&it| (it != ROOT).then(|| self.items[it].parent))
    }

    /// The bytes of each macro's body that the code of `item` leads to.
    pub fn macros_of(&self, item: &Item<'a>) -> Vec<Range<usize>> {
        let (mut pending, mut seen, mut bodies) = (vec![item.code], HashSet::new(), Vec::new());
        while let Some(code) = pending.pop() {
            let called = code.windows(2).filter(|it| ["!", "as"].contains(&it[1]));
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
        let bodies = self.macros_of(item);
        item.code
            .iter()
            .chain(bodies.iter().flat_map(|it| self.tokens.within(it)))
            .copied()
            .collect()
    }

    /// The edits that take the items `ids` out of the text.
    pub fn without(&self, ids: impl Iterator<Item = usize>) -> Edits<'a> {
        let mut edits = Edits::new(self.text);
        for (_, parts) in &ids.map(|id| &self.items[id]).chunk_by(|it| it.bytes.clone()) {
            let parts = parts.collect_vec();
            match parts[0].kind {
                Kind::Import(import) => {
                    cut(import, &parts.iter().map(|it| it.name_at).collect_vec(), &mut edits)
                }
                _ => edits.remove(parts[0].bytes.clone()),
            }
        }
        edits
    }

    /// Adds `syntax` with no condition, and returns its index.
    fn add(&mut self, kind: Kind<'a>, syntax: &impl Spanned, parent: usize) -> usize {
        let (bytes, around) = (bytes_of(syntax), &self.items[parent]);
        let module = if matches!(around.kind, Kind::Module) { parent } else { around.module };
        let code = self.tokens.within(&bytes);
        self.items.push(Item { kind, parent, module, code, bytes, ..Item::default() });
        self.items.len() - 1
    }

    fn define(&mut self, id: usize, name: &Ident, visibility: &Visibility) {
        let item = &mut self.items[id];
        (item.name_at, item.names) = (bytes_of(name).start, vec![name_of(name)]);
        item.visible_in = visible_in(visibility, item.module);
        item.conditions.push(if name == "_" {
            Condition::ModuleInUse
        } else {
            Condition::Named(name_of(name))
        });
        self.definitions.entry(name_of(name)).or_default().push(id);
    }

    /// Cuts the code of `id` off at the `brace` that opens the items within it.
    fn keep_head(&mut self, id: usize, brace: &syn::token::Brace) {
        let head = self.items[id].bytes.start..brace.span.open().byte_range().end;
        self.items[id].code = self.tokens.within(&head);
    }

    fn add_item(&mut self, syntax: &'a syn::Item, module: usize) {
        let (name, visibility, is_type) = match syntax {
            syn::Item::Mod(it) => return self.add_module(it, module),
            syn::Item::Use(it) => return self.add_import(it, module),
            syn::Item::Impl(it) => return self.add_impl(it, module),
            syn::Item::Trait(it) => return self.add_trait(it, module),
            syn::Item::Macro(it) => return self.add_macro(it, module),
            syn::Item::Struct(it) => (&it.ident, &it.vis, true),
            syn::Item::Enum(it) => (&it.ident, &it.vis, true),
            syn::Item::Union(it) => (&it.ident, &it.vis, true),
            syn::Item::Type(it) => (&it.ident, &it.vis, false),
            syn::Item::Fn(it) => (&it.sig.ident, &it.vis, false),
            syn::Item::Const(it) => (&it.ident, &it.vis, false),
            syn::Item::Static(it) => (&it.ident, &it.vis, false),
            _ => {
                let id = self.add(Kind::Definition, syntax, module);
                return self.items[id].conditions.push(Condition::ModuleInUse);
            }
        };
        let id = self.add(Kind::Definition, syntax, module);
        self.define(id, name, visibility);
        if is_type {
            self.types.entry(name_of(name)).or_default().push(id);
        } else if let syn::Item::Fn(it) = syntax {
            self.items[id].body = Some(inside(&it.block));
        }
    }

    fn add_module(&mut self, syntax: &'a ItemMod, parent: usize) {
        let id = self.add(Kind::Module, syntax, parent);
        self.define(id, &syntax.ident, &syntax.vis);
        let Some((brace, items)) = &syntax.content else { return };
        self.keep_head(id, brace);
        items.iter().for_each(|item| self.add_item(item, id));
    }

    fn add_macro(&mut self, syntax: &syn::ItemMacro, module: usize) {
        if let Some(name) = &syntax.ident {
            let id = self.add(Kind::Definition, syntax, module);
            self.define(id, name, &Visibility::Inherited);
            // Its body counts where it is called.
            (self.items[id].code, self.items[id].conditions) =
                (&[], vec![Condition::MacroNamed(name_of(name))]);
            return;
        }
        let id = self.add(Kind::MacroCall, syntax, module);
        let arguments = self.tokens.within(&syntax.mac.delimiter.span().join().byte_range());
        let Expansion { conditions, types, names } =
            Expansion::of(arguments, &self.expand(&self.items[id]));
        (self.items[id].conditions, self.items[id].names) = (conditions, owned(&names));
        types.into_iter().for_each(|name| self.types.entry(name.into()).or_default().push(id));
    }

    fn add_trait(&mut self, syntax: &ItemTrait, module: usize) {
        let (id, name) = (self.add(Kind::Definition, syntax, module), name_of(&syntax.ident));
        self.define(id, &syntax.ident, &syntax.vis);
        self.types.entry(name.clone()).or_default().push(id);
        let pairs = self.expand(&self.items[id]).into_iter().tuple_windows();
        let methods = pairs.filter(|(word, _)| ["fn", "const"].contains(word)).map(|it| it.1);
        for method in methods {
            self.items[id].conditions.push(Condition::MemberNamed(method.into()));
            self.methods.entry(name.clone()).or_default().push(method);
        }
        self.keep_head(id, &syntax.brace_token);
        for member in &syntax.items {
            let (name, body) = match member {
                TraitItem::Fn(it) => (Some(&it.sig.ident), it.default.as_ref()),
                TraitItem::Const(it) => (Some(&it.ident), None),
                _ => (None, None),
            };
            self.add_member(member, id, name, body, Condition::WithParent);
        }
    }

    fn add_impl(&mut self, block: &ItemImpl, module: usize) {
        let is_inherent = block.trait_.is_none();
        let id =
            self.add(if is_inherent { Kind::InherentImpl } else { Kind::TraitImpl }, block, module);
        self.keep_head(id, &block.brace_token);
        let header = impl_header(self.items[id].code).0;
        self.items[id].names = owned(&header);
        let needed =
            |member| Condition::Impl { header: header.clone(), arguments: Vec::new(), member };
        self.items[id].conditions.extend((!is_inherent).then(|| needed(None)));
        for member in &block.items {
            let (name, body) = match member {
                ImplItem::Fn(it) => (Some(&it.sig.ident), Some(&it.block)),
                ImplItem::Const(it) => (Some(&it.ident), None),
                _ => (None, None),
            };
            let condition =
                if is_inherent { needed(name.map(name_of)) } else { Condition::WithParent };
            self.add_member(member, id, name, body, condition);
        }
    }

    fn add_member(
        &mut self,
        syntax: &impl Spanned,
        parent: usize,
        name: Option<&Ident>,
        body: Option<&syn::Block>,
        condition: Condition<'a>,
    ) {
        let id = self.add(Kind::Member, syntax, parent);
        let names = [vec![name.map_or(String::new(), name_of)], self.items[parent].names.clone()];
        let item = &mut self.items[id];
        (item.names, item.conditions, item.body) =
            (names.concat(), vec![condition], body.map(inside));
        item.name_at = name.map_or(0, |it| bytes_of(it).start);
    }

    fn add_import(&mut self, import: &'a ItemUse, module: usize) {
        for Leaf { path, binding, place } in leaves(&import.tree, &[]) {
            let id = self.add(Kind::Import(import), import, module);
            let item = &mut self.items[id];
            item.conditions = match (&binding, &path[..]) {
                (Some(name), [head, .., target] | [head @ target]) if !is_std(head) => {
                    vec![Condition::Named(name.clone()), Condition::MayBeTraitInUse(target.clone())]
                }
                // Only a trait can be in use without its name.
                (Some(name), _) if name.starts_with(char::is_lowercase) => {
                    vec![Condition::Named(name.clone())]
                }
                _ => vec![Condition::ModuleInUse],
            };
            (item.name_at, item.visible_in) = (place, visible_in(&import.vis, module));
            item.names = [vec![binding.unwrap_or_default()], path].concat();
        }
    }
}

/// What is between the braces of `block`.
pub fn inside(block: &syn::Block) -> Range<usize> {
    let braces = block.brace_token.span.join().byte_range();
    braces.start + 1..braces.end - 1
}

fn owned(names: &[&str]) -> Vec<String> {
    names.iter().map(|name| name.trim_start_matches("r#").to_owned()).unique().collect()
}

fn visible_in(visibility: &Visibility, module: usize) -> usize {
    if matches!(visibility, Visibility::Inherited) {
        module
    } else {
        ROOT
    }
}
