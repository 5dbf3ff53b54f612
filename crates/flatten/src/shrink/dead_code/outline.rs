//! The parts of the libraries that can be removed. Fields and variants are not among them.

use std::collections::HashSet;
use std::ops::Range;

use syn::{Attribute, Ident, ImplItem, Item, ItemImpl, ItemMod, TraitItem, Visibility};

use crate::text::{bytes_of, name_of, Tokens};

#[derive(Default)]
pub struct Outline<'a> {
    libraries: Vec<Range<usize>>,
    /// Where each `cfg` stands.
    conditions: Vec<usize>,
    pub definitions: Vec<Definition>,
    pub impls: Vec<Impl>,
    pub imports: Vec<Import<'a>>,
    pub names_in_impl_headers: HashSet<&'a str>,
}

pub struct Definition {
    pub kind: Kind,
    /// Its name, and then those of a trait's members, by which a trait is used.
    pub names: Vec<String>,
    pub name_at: usize,
    pub after_attributes: usize,
    pub bytes: Range<usize>,
}

pub enum Kind {
    Item,
    /// A `type` or a `const`.
    Alias,
    Macro,
    EmptyModule,
}

pub struct Impl {
    /// The trait and the type.
    pub header: Range<usize>,
    /// It has no trait and no members.
    pub is_empty: bool,
    pub bytes: Range<usize>,
}

pub struct Import<'a> {
    pub item: &'a syn::ItemUse,
    /// If it is, then no code for another machine can be using it.
    pub is_unconditional_and_private: bool,
}

impl<'a> Outline<'a> {
    pub fn of(libraries: &[&'a ItemMod], tokens: &Tokens<'a>) -> Self {
        let conditions = tokens.splits().filter(|(.., it)| it.starts_with(&["[", "cfg"]));
        let mut outline = Self {
            libraries: libraries.iter().map(bytes_of).collect(),
            conditions: conditions.map(|(index, ..)| tokens.range(index).start).collect(),
            ..Self::default()
        };
        libraries.iter().for_each(|library| outline.add_members(library));
        let headers = outline.impls.iter().flat_map(|block| tokens.within(&block.header));
        outline.names_in_impl_headers.extend(headers);
        outline
    }

    pub fn covers(&self, at: usize) -> bool {
        self.libraries.iter().any(|library| library.contains(&at))
    }

    fn add_members(&mut self, module: &'a ItemMod) {
        let Some((braces, items)) = &module.content else { return };
        let body = braces.span.join().byte_range();
        let is_unconditional = !self.conditions.iter().any(|at| body.contains(at));
        for item in items {
            let (kind, name, attributes) = match item {
                Item::Fn(it) => (Kind::Item, &it.sig.ident, &it.attrs),
                Item::Struct(it) => (Kind::Item, &it.ident, &it.attrs),
                Item::Enum(it) => (Kind::Item, &it.ident, &it.attrs),
                Item::Union(it) => (Kind::Item, &it.ident, &it.attrs),
                Item::Static(it) => (Kind::Item, &it.ident, &it.attrs),
                Item::Trait(it) => (Kind::Item, &it.ident, &it.attrs),
                Item::Type(it) => (Kind::Alias, &it.ident, &it.attrs),
                Item::Const(it) => (Kind::Alias, &it.ident, &it.attrs),
                Item::Macro(syn::ItemMacro { ident: Some(name), attrs, .. }) => {
                    (Kind::Macro, name, attrs)
                }
                Item::Mod(it) if is_empty(it) => (Kind::EmptyModule, &it.ident, &it.attrs),
                _ => {
                    match item {
                        Item::Mod(inner) => self.add_members(inner),
                        Item::Impl(block) => self.add_impl(block),
                        Item::Use(item) => {
                            let is_unconditional_and_private =
                                is_unconditional && is_private(&item.vis);
                            self.imports.push(Import { item, is_unconditional_and_private });
                        }
                        _ => {}
                    }
                    continue;
                }
            };
            let mut definition = Definition::new(kind, name, attributes, bytes_of(item));
            if let Item::Trait(it) = item {
                definition.names.extend(it.items.iter().filter_map(name_of_member));
            }
            self.definitions.push(definition);
        }
    }

    fn add_impl(&mut self, block: &ItemImpl) {
        let own_type = bytes_of(&block.self_ty);
        let start = block.trait_.as_ref().map_or(own_type.start, |it| bytes_of(&it.1).start);
        let is_empty = block.trait_.is_none() && block.items.is_empty();
        self.impls.push(Impl { header: start..own_type.end, is_empty, bytes: bytes_of(block) });
        for member in block.items.iter().filter(|_| block.trait_.is_none()) {
            let (name, attributes) = match member {
                ImplItem::Fn(it) => (&it.sig.ident, &it.attrs),
                ImplItem::Const(it) => (&it.ident, &it.attrs),
                _ => continue,
            };
            self.definitions.push(Definition::new(Kind::Item, name, attributes, bytes_of(member)));
        }
    }
}

fn is_private(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Inherited)
}

fn is_empty(module: &ItemMod) -> bool {
    let mut items = module.content.iter().flat_map(|(_, items)| items);
    items.all(|item| matches!(item, Item::Use(import) if is_private(&import.vis)))
}

fn name_of_member(member: &TraitItem) -> Option<String> {
    match member {
        TraitItem::Fn(it) => Some(it.sig.ident.to_string()),
        TraitItem::Const(it) => Some(it.ident.to_string()),
        _ => None,
    }
}

impl Definition {
    fn new(kind: Kind, name: &Ident, attributes: &[Attribute], bytes: Range<usize>) -> Self {
        let name_at = bytes_of(name).start;
        let ends =
            attributes.iter().filter(|it| !it.path().is_ident("doc")).map(|it| bytes_of(it).end);
        let after_attributes = ends.filter(|&end| end <= name_at).max().unwrap_or(bytes.start);
        let names = vec![name_of(name)];
        Self { kind, names, name_at, after_attributes, bytes }
    }

    pub fn is_among(&self, names: &HashSet<&str>) -> bool {
        self.names.iter().any(|name| names.contains(name.as_str()))
    }
}
