//! Fills the index from the syntax tree, and gives each item its reasons to be needed.

use std::ops::Range;

use itertools::Itertools;
use syn::spanned::Spanned;
use syn::{
    Attribute, Block, Ident, ImplItem, ItemImpl, ItemMacro, ItemMod, ItemTrait, ItemUse, TraitItem,
    Visibility,
};

use super::made::Made;
use super::{is_std, Header, Index, Item, Kind, Reason, ROOT};
use crate::shrink::imports::{leaves, Leaf};
use crate::text::{bytes_of, name_of};

/// With one of these attributes, an item acts although no code names it.
const ACTS_UNNAMED: [&str; 4] = ["used", "no_mangle", "export_name", "global_allocator"];

impl<'a> Index<'a> {
    /// Adds the item `syntax` to `module`, with all the items within it.
    pub(super) fn add_item(&mut self, syntax: &'a syn::Item, module: usize) {
        let (name, visibility) = match syntax {
            syn::Item::Mod(inner) => return self.add_module(inner, module),
            syn::Item::Use(import) => return self.add_import(import, module),
            syn::Item::Impl(block) => return self.add_impl(block, module),
            syn::Item::Trait(definition) => return self.add_trait(definition, module),
            syn::Item::Macro(definition_or_call) => {
                return self.add_macro(definition_or_call, module)
            }
            syn::Item::Struct(item) => (&item.ident, &item.vis),
            syn::Item::Enum(item) => (&item.ident, &item.vis),
            syn::Item::Union(item) => (&item.ident, &item.vis),
            syn::Item::Type(item) => (&item.ident, &item.vis),
            syn::Item::Fn(item) => (&item.sig.ident, &item.vis),
            syn::Item::Const(item) => (&item.ident, &item.vis),
            syn::Item::Static(item) => (&item.ident, &item.vis),
            _ => {
                let id = self.add(Kind::Definition, syntax, module);
                return self.items[id].reasons.push(Reason::ModuleInUse);
            }
        };

        let id = self.add(Kind::Definition, syntax, module);
        self.define(id, name, visibility);
        if self.before_name(&self.items[id]).iter().any(|word| ACTS_UNNAMED.contains(word)) {
            self.items[id].reasons.push(Reason::Always);
        }
        match syntax {
            syn::Item::Struct(_) | syn::Item::Enum(_) | syn::Item::Union(_) => {
                self.types.entry(name_of(name)).or_default().push(id);
            }
            syn::Item::Fn(function) => self.items[id].body = Some(inside(&function.block)),
            // `const _` acts through the `impl` blocks in it.
            syn::Item::Const(_) if name == "_" => {
                self.items[id].reasons = Made::of(self.items[id].code).reasons;
            }
            _ => {}
        }
    }

    /// Adds `syntax` as one item that has no name and no reason yet, and returns its id.
    fn add(&mut self, kind: Kind<'a>, syntax: &impl Spanned, parent: usize) -> usize {
        let around = &self.items[parent];
        let module = if matches!(around.kind, Kind::Module) { parent } else { around.module };
        let bytes = bytes_of(syntax);
        let code = self.tokens.within(&bytes);
        self.items.push(Item { kind, parent, module, code, bytes, ..Item::default() });
        self.items.len() - 1
    }

    /// Gives the item `id` a `name` in its module.
    fn define(&mut self, id: usize, name: &Ident, visibility: &Visibility) {
        let item = &mut self.items[id];
        item.name = name_of(name);
        item.name_at = bytes_of(name).start;
        item.visible_in = visible_in(visibility, item.module);
        item.reasons.push(Reason::Named(name_of(name)));
        self.definitions.entry(name_of(name)).or_default().push(id);
    }

    /// Cuts the code of the item `id` off at the `brace` that opens the items within it.
    fn keep_only_head(&mut self, id: usize, brace: &syn::token::Brace) {
        let head = self.items[id].bytes.start..brace.span.open().byte_range().end;
        self.items[id].code = self.tokens.within(&head);
    }

    fn add_module(&mut self, syntax: &'a ItemMod, parent: usize) {
        let id = self.add(Kind::Module, syntax, parent);
        self.define(id, &syntax.ident, &syntax.vis);
        let Some((brace, items)) = &syntax.content else { return };
        self.keep_only_head(id, brace);

        let first_inner = self.items.len();
        for item in items {
            self.add_item(item, id);
        }
        if has_attribute(&syntax.attrs, "macro_use") {
            for inner in &mut self.items[first_inner..] {
                if inner.visible_in == id && matches!(inner.reasons[..], [Reason::MacroNamed(_)]) {
                    inner.visible_in = parent;
                }
            }
        }
    }

    fn add_macro(&mut self, syntax: &ItemMacro, module: usize) {
        let Some(name) = &syntax.ident else {
            // A call gets its reasons later, from its expansion.
            self.add(Kind::MacroCall, syntax, module);
            return;
        };
        let id = self.add(Kind::Definition, syntax, module);
        self.define(id, name, &Visibility::Inherited);

        let item = &mut self.items[id];
        item.reasons = vec![Reason::MacroNamed(name_of(name))];
        if has_attribute(&syntax.attrs, "macro_export") {
            item.visible_in = ROOT;
        }
        // What the body names is needed only where the macro is called.
        item.code = self.tokens.within(&(item.bytes.start..item.name_at));
    }

    fn add_trait(&mut self, syntax: &ItemTrait, module: usize) {
        let id = self.add(Kind::Definition, syntax, module);
        self.define(id, &syntax.ident, &syntax.vis);
        self.keep_only_head(id, &syntax.brace_token);
        self.items[id].trait_name = Some(name_of(&syntax.ident));
        self.types.entry(name_of(&syntax.ident)).or_default().push(id);

        for member in &syntax.items {
            let (name, body) = match member {
                TraitItem::Fn(method) => (Some(&method.sig.ident), method.default.as_ref()),
                TraitItem::Const(constant) => (Some(&constant.ident), None),
                _ => (None, None),
            };
            self.add_member(member, id, name, body, Reason::WithParent);
        }
    }

    /// An `impl` of a trait is needed as a whole. In any other `impl`, each member is needed by itself.
    fn add_impl(&mut self, block: &ItemImpl, module: usize) {
        let has_trait = block.trait_.is_some();
        let kind = if has_trait { Kind::TraitImpl } else { Kind::InherentImpl };
        let id = self.add(kind, block, module);
        self.keep_only_head(id, &block.brace_token);

        let item = &mut self.items[id];
        let header = Header::of(item.code);
        item.subjects = header.names.clone();
        item.trait_name = header.trait_name.map(String::from);
        if has_trait {
            item.reasons.push(Reason::Impl { header: header.clone(), member: None });
        }

        for member in &block.items {
            let (name, body) = match member {
                ImplItem::Fn(method) => (Some(&method.sig.ident), Some(&method.block)),
                ImplItem::Const(constant) => (Some(&constant.ident), None),
                ImplItem::Macro(call) if !has_trait => {
                    self.add(Kind::MacroCall, call, id);
                    continue;
                }
                _ => (None, None),
            };
            let reason = if has_trait {
                Reason::WithParent
            } else {
                Reason::Impl { header: header.clone(), member: name.map(name_of) }
            };
            self.add_member(member, id, name, body, reason);
        }
    }

    fn add_member(
        &mut self,
        syntax: &impl Spanned,
        parent: usize,
        name: Option<&Ident>,
        body: Option<&Block>,
        reason: Reason<'a>,
    ) {
        let id = self.add(Kind::Member, syntax, parent);
        self.items[id].subjects = self.items[parent].subjects.clone();
        self.items[id].trait_name = self.items[parent].trait_name.clone();

        let member = &mut self.items[id];
        member.reasons.push(reason);
        member.body = body.map(inside);
        if let Some(name) = name {
            member.name = name_of(name);
            member.name_at = bytes_of(name).start;
        }
    }

    fn add_import(&mut self, import: &'a ItemUse, module: usize) {
        for leaf in leaves(&import.tree, &[]) {
            let id = self.add(Kind::Import(import), import, module);
            let item = &mut self.items[id];
            item.reasons = reasons_of_import(&leaf);
            item.visible_in = visible_in(&import.vis, module);
            item.name = leaf.binding.unwrap_or_default();
            item.name_at = leaf.at;
            item.path = leaf.path;
        }
    }

    /// Lets the `Way` of `use Road as Way` or of `type Way = Road` stand for the types behind it.
    pub(super) fn add_aliases(&mut self) {
        for item in &self.items {
            let is_type_alias = matches!(item.kind, Kind::Definition)
                && self.before_name(item).ends_with(&["type"]);
            let targets = match item.path.last() {
                Some(original) if *original != item.name => &[original.as_str()],
                _ if is_type_alias => item.code,
                _ => continue,
            };
            let definitions = targets.iter().filter_map(|&target| self.types.get(target));
            let ids = definitions.flatten().copied().unique().collect_vec();
            if !ids.is_empty() {
                self.types.entry(item.name.clone()).or_default().extend(ids);
            }
        }
    }
}

/// An import is needed if code has its name. Only a trait can be in use without that, and the
/// traits of `std` are told from its functions and modules by their capital letter.
fn reasons_of_import(leaf: &Leaf) -> Vec<Reason<'static>> {
    let (Some(name), Some(target)) = (&leaf.binding, leaf.path.last()) else {
        return vec![Reason::ModuleInUse];
    };
    if !is_std(&leaf.path[0]) {
        vec![Reason::Named(name.clone()), Reason::MayBeTraitInUse(target.clone())]
    } else if name.starts_with(char::is_lowercase) {
        vec![Reason::Named(name.clone())]
    } else {
        vec![Reason::ModuleInUse]
    }
}

/// The bytes between the braces of `block`.
pub fn inside(block: &Block) -> Range<usize> {
    let braces = block.brace_token.span.join().byte_range();
    braces.start + 1..braces.end - 1
}

fn has_attribute(attributes: &[Attribute], name: &str) -> bool {
    attributes.iter().any(|attribute| attribute.path().is_ident(name))
}

/// Any kind of `pub` is taken to reach the whole bundle.
fn visible_in(visibility: &Visibility, module: usize) -> usize {
    match visibility {
        Visibility::Inherited => module,
        _ => ROOT,
    }
}
