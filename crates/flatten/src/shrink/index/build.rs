//! Fills the index from the syntax tree.

use std::ops::Range;

use itertools::Itertools;
use syn::spanned::Spanned;
use syn::{Ident, ImplItem, ItemImpl, ItemMod, ItemTrait, ItemUse, TraitItem, Visibility};

use super::reason::{is_std, Expansion, Header, Reason};
use super::{Index, Item, Kind, ROOT};
use crate::shrink::imports::{leaves, Leaf};
use crate::text::{bytes_of, name_of};

impl<'a> Index<'a> {
    /// Lets each name from `use Road as Way` or `type Way = Road` stand for the types behind it.
    pub(super) fn add_aliases(&mut self) {
        for item in &self.items {
            let targets = match item.path.last() {
                Some(last) if *last != item.name => &[last.as_str()],
                _ if matches!(item.kind, Kind::Definition)
                    && self.before_name(item).ends_with(&["type"]) =>
                {
                    item.code
                }
                _ => continue,
            };
            let ids = targets
                .iter()
                .flat_map(|&it| self.types.get(it))
                .flatten()
                .copied()
                .unique()
                .collect_vec();
            if !ids.is_empty() {
                self.types.entry(item.name.clone()).or_default().extend(ids);
            }
        }
    }

    /// Adds `syntax` with no reason, and returns its index.
    fn add(&mut self, kind: Kind<'a>, syntax: &impl Spanned, parent: usize) -> usize {
        let (bytes, around) = (bytes_of(syntax), &self.items[parent]);
        let module = if matches!(around.kind, Kind::Module) { parent } else { around.module };
        let code = self.tokens.within(&bytes);
        self.items.push(Item { kind, parent, module, code, bytes, ..Item::default() });
        self.items.len() - 1
    }

    fn define(&mut self, id: usize, name: &Ident, visibility: &Visibility) {
        let item = &mut self.items[id];
        (item.name_at, item.name) = (bytes_of(name).start, name_of(name));
        item.visible_in = visible_in(visibility, item.module);
        item.reasons.push(Reason::Named(name_of(name)));
        // `const _` acts through the `impl` blocks in it.
        if name == "_" {
            item.reasons = Expansion::of(&[], item.code).reasons;
            item.reasons.push(Reason::ModuleInUse);
        }
        self.definitions.entry(name_of(name)).or_default().push(id);
    }

    /// Cuts the code of `id` off at the `brace` that opens the items within it.
    fn keep_head(&mut self, id: usize, brace: &syn::token::Brace) {
        let head = self.items[id].bytes.start..brace.span.open().byte_range().end;
        self.items[id].code = self.tokens.within(&head);
    }

    pub(super) fn add_item(&mut self, syntax: &'a syn::Item, module: usize) {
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
                return self.items[id].reasons.push(Reason::ModuleInUse);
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
            self.items[id].reasons = vec![Reason::MacroNamed(name_of(name))];
            // What its body names is needed only where the macro is called.
            self.items[id].code =
                self.tokens.within(&(bytes_of(syntax).start..bytes_of(name).start));
            return;
        }
        let id = self.add(Kind::MacroCall, syntax, module);
        let arguments = self.tokens.within(&syntax.mac.delimiter.span().join().byte_range());
        let Expansion { reasons, types, names } =
            Expansion::of(arguments, &self.expand(&self.items[id]));
        (self.items[id].reasons, self.items[id].subjects) = (reasons, owned(&names));
        types.into_iter().for_each(|name| self.types.entry(name.into()).or_default().push(id));
    }

    fn add_trait(&mut self, syntax: &ItemTrait, module: usize) {
        let (id, name) = (self.add(Kind::Definition, syntax, module), name_of(&syntax.ident));
        self.define(id, &syntax.ident, &syntax.vis);
        self.types.entry(name.clone()).or_default().push(id);
        self.items[id].subjects.push(name.clone());
        let pairs = self.expand(&self.items[id]).into_iter().tuple_windows();
        let methods = pairs.filter(|(word, _)| ["fn", "const"].contains(word)).map(|it| it.1);
        for method in methods {
            self.items[id].reasons.push(Reason::MemberNamed(method.into()));
            self.methods.entry(name.clone()).or_default().push(method);
        }
        self.keep_head(id, &syntax.brace_token);
        for member in &syntax.items {
            let (name, body) = match member {
                TraitItem::Fn(it) => (Some(&it.sig.ident), it.default.as_ref()),
                TraitItem::Const(it) => (Some(&it.ident), None),
                _ => (None, None),
            };
            self.add_member(member, id, name, body, Reason::WithParent);
        }
    }

    fn add_impl(&mut self, block: &ItemImpl, module: usize) {
        let is_inherent = block.trait_.is_none();
        let id =
            self.add(if is_inherent { Kind::InherentImpl } else { Kind::TraitImpl }, block, module);
        self.keep_head(id, &block.brace_token);
        let header = Header::of(self.items[id].code);
        self.items[id].subjects = owned(&header.names);
        let needed =
            |member| Reason::Impl { header: header.clone(), arguments: Vec::new(), member };
        self.items[id].reasons.extend((!is_inherent).then(|| needed(None)));
        for member in &block.items {
            let (name, body) = match member {
                ImplItem::Fn(it) => (Some(&it.sig.ident), Some(&it.block)),
                ImplItem::Const(it) => (Some(&it.ident), None),
                _ => (None, None),
            };
            let reason = if is_inherent { needed(name.map(name_of)) } else { Reason::WithParent };
            self.add_member(member, id, name, body, reason);
        }
    }

    fn add_member(
        &mut self,
        syntax: &impl Spanned,
        parent: usize,
        name: Option<&Ident>,
        body: Option<&syn::Block>,
        reason: Reason<'a>,
    ) {
        let id = self.add(Kind::Member, syntax, parent);
        self.items[id].subjects = self.items[parent].subjects.clone();
        let item = &mut self.items[id];
        (item.name, item.name_at) =
            name.map(|it| (name_of(it), bytes_of(it).start)).unwrap_or_default();
        (item.reasons, item.body) = (vec![reason], body.map(inside));
    }

    fn add_import(&mut self, import: &'a ItemUse, module: usize) {
        for Leaf { path, binding, at: place } in leaves(&import.tree, &[]) {
            let id = self.add(Kind::Import(import), import, module);
            // After `use sum_macro as sum`, a call of `sum!` leads to the body of `sum_macro`.
            let renamed = path.last().filter(|&it| Some(it) != binding.as_ref());
            if let Some((opens, name)) =
                renamed.and_then(|it| self.macros.get(it)).cloned().zip(binding.clone())
            {
                self.macros.entry(name).or_default().extend(opens);
            }
            let item = &mut self.items[id];
            item.reasons = match (&binding, &path[..]) {
                (Some(name), [head, .., target] | [head @ target]) if !is_std(head) => {
                    vec![Reason::Named(name.clone()), Reason::MayBeTraitInUse(target.clone())]
                }
                // Only a trait can be in use without its name.
                (Some(name), _) if name.starts_with(char::is_lowercase) => {
                    vec![Reason::Named(name.clone())]
                }
                _ => vec![Reason::ModuleInUse],
            };
            (item.name_at, item.visible_in) = (place, visible_in(&import.vis, module));
            (item.name, item.path) = (binding.unwrap_or_default(), path);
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
