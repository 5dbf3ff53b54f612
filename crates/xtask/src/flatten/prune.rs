//! Leaves out the top-level modules and the methods of a library that nothing mentions.
//!
//! It goes by names, not by types, so it may keep too much. That costs only bytes.

use std::collections::HashSet;
use std::ops::Range;

use anyhow::Result;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Item, Type, UseTree};

use super::edits::Edits;
use super::mentions::Mentions;

/// A top-level module, with the imports that bring its items to the library's root.
#[derive(Default)]
struct Module {
    name: String,
    ranges: Vec<Range<usize>>,
    /// Any of these names in kept code keeps the module.
    provides: HashSet<String>,
    /// It has a glob import or a macro call, so what it provides is unknown.
    is_opaque: bool,
}

/// `library` without what neither `users` nor the rest of it needs.
pub fn prune(library: &str, users: &str) -> Result<String> {
    let library = prune_modules(library, users)?;
    let mut methods = MethodPruner { mentions: Mentions::default(), edits: Edits::new(&library) };
    methods.mentions.scan(users)?;
    methods.mentions.scan(&library)?;
    methods.visit_file(&syn::parse_str(&library)?);
    Ok(methods.edits.apply())
}

struct MethodPruner<'a> {
    mentions: Mentions,
    edits: Edits<'a>,
}

impl Visit<'_> for MethodPruner<'_> {
    fn visit_item_impl(&mut self, block: &syn::ItemImpl) {
        for item in block.items.iter().filter(|_| block.trait_.is_none()) {
            let syn::ImplItem::Fn(method) = item else { continue };
            // Its definition is one mention.
            if self.mentions.anywhere[&method.sig.ident.to_string()] == 1 {
                self.edits.remove(method.span().byte_range());
            }
        }
    }
}

fn prune_modules(library: &str, users: &str) -> Result<String> {
    let items = syn::parse_str::<syn::File>(library)?.items;
    let mut unused: Vec<Module> = items.iter().filter_map(Module::of).collect();
    let mut mentions = Mentions::default();
    mentions.scan(users)?;
    for item in items.iter().filter(|item| !matches!(item, Item::Mod(_))) {
        let import = imported_from(item);
        let source = unused.iter_mut().find(|it| import.is_some_and(|path| path.ident == it.name));
        match source.zip(import) {
            Some((module, import)) => {
                module.ranges.push(item.span().byte_range());
                module.provide_imports(&import.tree);
            }
            None => mentions.scan(&library[item.span().byte_range()])?,
        }
    }

    while let Some(index) = unused.iter().position(|module| module.is_needed(&mentions)) {
        mentions.scan(&library[unused.remove(index).ranges[0].clone()])?;
    }
    let mut edits = Edits::new(library);
    unused.into_iter().flat_map(|module| module.ranges).for_each(|range| edits.remove(range));
    Ok(edits.apply())
}

/// The path of `use a::…`, after any `self::`.
fn imported_from(item: &Item) -> Option<&syn::UsePath> {
    let Item::Use(syn::ItemUse { tree: UseTree::Path(path), .. }) = item else { return None };
    match &*path.tree {
        UseTree::Path(inner) if path.ident == "self" => Some(inner),
        _ => Some(path),
    }
}

impl Module {
    fn of(item: &Item) -> Option<Self> {
        let Item::Mod(source) = item else { return None };
        let ranges = vec![source.span().byte_range()];
        let mut module = Self { name: source.ident.to_string(), ranges, ..Self::default() };
        module.visit_item_mod(source);
        Some(module)
    }

    fn provide_imports(&mut self, tree: &UseTree) {
        match tree {
            UseTree::Path(path) => self.provide_imports(&path.tree),
            UseTree::Group(group) => group.items.iter().for_each(|it| self.provide_imports(it)),
            UseTree::Name(name) => drop(self.provides.insert(name.ident.to_string())),
            UseTree::Rename(name) => drop(self.provides.insert(name.rename.to_string())),
            UseTree::Glob(_) => self.is_opaque = true,
        }
    }

    fn is_needed(&self, mentions: &Mentions) -> bool {
        self.is_opaque
            || mentions.in_paths.contains(&self.name)
            || self.provides.iter().any(|name| mentions.anywhere.contains_key(name))
    }
}

/// Finds what a module provides without an import.
impl Visit<'_> for Module {
    fn visit_item_impl(&mut self, block: &syn::ItemImpl) {
        match &*block.self_ty {
            Type::Path(it) => {
                self.provides.extend(it.path.segments.last().map(|it| it.ident.to_string()))
            }
            _ => self.is_opaque = true,
        }
    }

    fn visit_item_trait(&mut self, item: &syn::ItemTrait) {
        // After a glob import, a trait is used by its methods alone.
        self.provides.extend(item.items.iter().filter_map(|item| match item {
            syn::TraitItem::Fn(method) => Some(method.sig.ident.to_string()),
            _ => None,
        }));
        visit::visit_item_trait(self, item);
    }

    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        self.is_opaque |= item.ident.is_none();
        self.provides.extend(item.ident.iter().map(ToString::to_string));
    }
}
