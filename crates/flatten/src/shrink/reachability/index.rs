//! The modules and items of the libraries, each with the condition under which it is needed.

use std::collections::{HashMap, HashSet};
use std::iter::successors;
use std::ops::Range;

use itertools::Itertools;
use syn::{ImplItem, ItemImpl, ItemMod, ItemUse, Visibility};

use super::condition::{impl_header, is_std, Condition, Expansion};
use crate::shrink::imports::{leaves, Leaf};
use crate::text::{bytes_of, name_of, Tokens};

/// The module of the whole bundle.
pub const ROOT: usize = 0;

#[derive(Default)]
pub struct Module {
    pub name: String,
    pub parent: usize,
    /// The module outside which it cannot be named.
    pub visible_in: usize,
    pub bytes: Range<usize>,
    /// The names that it imports from the standard library.
    pub from_std: HashSet<String>,
}

pub struct Item<'a> {
    pub module: usize,
    /// The module outside which it cannot be named.
    pub visible_in: usize,
    /// It is needed if any of these holds.
    pub conditions: Vec<Condition<'a>>,
    /// The tokens that name what it needs in turn.
    pub code: Vec<&'a str>,
    pub removal: Removal,
}

struct Macro<'a> {
    body: &'a [&'a str],
    /// The last byte of the block that it is defined in.
    block_end: Option<usize>,
}

impl Macro<'_> {
    fn is_in(&self, module: &Module) -> bool {
        self.block_end == Some(module.bytes.end)
    }
}

pub enum Removal {
    Bytes(Range<usize>),
    /// The path of a `use` item at this byte.
    Import(usize),
}

#[derive(Default)]
pub struct Index<'a> {
    pub modules: Vec<Module>,
    pub items: Vec<Item<'a>>,
    /// Each `use` item, and its module.
    pub imports: Vec<(&'a ItemUse, usize)>,
    /// The bytes of each `impl` without a trait, and the indices of its members.
    pub inherent_impls: Vec<(Range<usize>, Range<usize>)>,
    /// The items that define each type or trait.
    pub types: HashMap<String, Vec<usize>>,
    /// The names that `type` or `as` gives to something else.
    pub aliases: HashSet<String>,
    /// For each name that a library defines, the methods that an import of it makes callable.
    pub members: HashMap<String, Vec<&'a str>>,
    macros: HashMap<&'a str, Vec<Macro<'a>>>,
}

impl<'a> Index<'a> {
    pub fn of(libraries: &[&'a ItemMod], tokens: &'a Tokens<'a>) -> Self {
        let definition = |(name, open)| {
            let block_end = tokens.enclosing(open).map(|it| tokens.range(tokens.partner(it)).end);
            (name, Macro { body: tokens.inside(open), block_end })
        };
        let macros = tokens.macros().map(definition).into_group_map();
        let mut index = Self { modules: vec![Module::default()], macros, ..Self::default() };
        libraries.iter().for_each(|library| index.add_module(library, ROOT, tokens));
        index
    }

    /// `module`, and each module around it.
    pub fn ancestors(&self, module: usize) -> impl Iterator<Item = usize> + '_ {
        successors(Some(module), |&it| (it != ROOT).then(|| self.modules[it].parent))
    }

    /// Whether `module` itself defines a macro of that `name`.
    pub fn has_macro(&self, module: usize, name: &str) -> bool {
        self.macros.get(name).into_iter().flatten().any(|it| it.is_in(&self.modules[module]))
    }

    /// `code`, followed by the body of each macro that it leads to from `module`.
    pub fn expand(&self, module: usize, code: &[&'a str]) -> Vec<&'a str> {
        let (mut all, mut seen, mut position) = (code.to_vec(), HashSet::new(), 0);
        while let [name, next, ..] = all[position..] {
            if ["!", "as"].contains(&next) && seen.insert(name) {
                // A macro of the module itself hides the others of its name.
                let is_here = |it: &&Macro| it.is_in(&self.modules[module]);
                let definitions = self.macros.get(name).into_iter().flatten();
                all.extend(definitions.max_set_by_key(is_here).into_iter().flat_map(|it| it.body));
            }
            position += 1;
        }
        all
    }

    fn add_module(&mut self, syntax: &'a ItemMod, parent: usize, tokens: &'a Tokens<'a>) {
        let (module, name) = (self.modules.len(), name_of(&syntax.ident));
        let visible_in = visible_in(&syntax.vis, parent);
        self.members.entry(name.clone()).or_default();
        self.modules.push(Module {
            name,
            parent,
            visible_in,
            bytes: bytes_of(syntax),
            ..Module::default()
        });
        for item in syntax.content.iter().flat_map(|(_, items)| items) {
            match item {
                syn::Item::Mod(inner) => self.add_module(inner, module, tokens),
                syn::Item::Impl(block) if block.trait_.is_none() => {
                    self.add_members(block, module, tokens)
                }
                syn::Item::Use(import) => self.add_import(import, module, tokens),
                _ => self.add_item(item, module, tokens),
            }
        }
    }

    fn add_item(&mut self, syntax: &syn::Item, module: usize, tokens: &'a Tokens<'a>) {
        let (id, bytes) = (self.items.len(), bytes_of(syntax));
        let code = tokens.within(&bytes);
        let mut item = Item {
            module,
            visible_in: ROOT,
            conditions: Vec::new(),
            code: code.to_vec(),
            removal: Removal::Bytes(bytes),
        };
        match (syntax, definition(syntax)) {
            _ if code.windows(2).any(|it| {
                matches!(it, ["[" | "(", "global_allocator" | "no_mangle" | "link_section"])
            }) =>
            {
                item.conditions.push(Condition::Always);
            }
            (syn::Item::Macro(syn::ItemMacro { ident: Some(name), .. }), _) => {
                // Its body counts where it is called.
                item.code.clear();
                item.conditions.push(Condition::MacroNamed(name_of(name)));
                self.members.entry(name_of(name)).or_default();
            }
            (syn::Item::Macro(call), _) => {
                let arguments = tokens.within(&call.mac.delimiter.span().join().byte_range());
                let Expansion { conditions, types } =
                    Expansion::of(arguments, &self.expand(module, code));
                item.conditions = conditions;
                for name in types {
                    self.types.entry(name.into()).or_default().push(id);
                    self.members.entry(name.into()).or_default();
                }
            }
            (syn::Item::Impl(_), _) => {
                item.conditions.push(Condition::Impl {
                    header: impl_header(code).0,
                    arguments: Vec::new(),
                    member: None,
                });
            }
            (_, Some((name, visibility))) if name != "_" => {
                let name = name_of(name);
                item.visible_in = visible_in(visibility, module);
                let mut members = Vec::new();
                match syntax {
                    syn::Item::Type(_) => self.aliases.extend([name.clone()]),
                    syn::Item::Fn(_) | syn::Item::Const(_) | syn::Item::Static(_) => {}
                    _ => self.types.entry(name.clone()).or_default().push(id),
                }
                if let syn::Item::Trait(it) = syntax {
                    let pairs = self.expand(module, code).into_iter().tuple_windows();
                    members.extend(
                        pairs.filter(|(word, _)| ["fn", "const"].contains(word)).map(|it| it.1),
                    );
                    // A macro may take the names of the methods as arguments.
                    let calls = it.items.iter().filter(|it| matches!(it, syn::TraitItem::Macro(_)));
                    members.extend(calls.flat_map(|call| tokens.within(&bytes_of(call))));
                }
                self.members.entry(name.clone()).or_default().extend(&members);
                item.conditions
                    .extend(members.into_iter().map(|it| Condition::MemberNamed(it.into())));
                item.conditions.push(Condition::Named(name));
            }
            _ => item.conditions.push(Condition::ModuleInUse),
        }
        self.items.push(item);
    }

    fn add_members(&mut self, block: &ItemImpl, module: usize, tokens: &'a Tokens<'a>) {
        let (first, whole) = (self.items.len(), bytes_of(block));
        let head = tokens.within(&(whole.start..block.brace_token.span.open().byte_range().end));
        for syntax in &block.items {
            let member = match syntax {
                ImplItem::Fn(it) => Some(name_of(&it.sig.ident)),
                ImplItem::Const(it) => Some(name_of(&it.ident)),
                _ => None,
            };
            let conditions = vec![Condition::Impl {
                header: impl_header(head).0,
                arguments: Vec::new(),
                member,
            }];
            let bytes = bytes_of(syntax);
            let code = [head, tokens.within(&bytes)].concat();
            self.items.push(Item {
                module,
                visible_in: ROOT,
                conditions,
                code,
                removal: Removal::Bytes(bytes),
            });
        }
        self.inherent_impls.push((whole, first..self.items.len()));
    }

    fn add_import(&mut self, import: &'a ItemUse, module: usize, tokens: &'a Tokens<'a>) {
        self.imports.push((import, module));
        let (words, visible_in) =
            (tokens.within(&bytes_of(&import.tree)), visible_in(&import.vis, module));
        for Leaf { path, binding, place } in leaves(&import.tree, &[]) {
            let is_in_path = |word: &&str| {
                *word == "as" || path.iter().any(|it| it == word.trim_start_matches("r#"))
            };
            let code = words.iter().copied().filter(is_in_path).collect();
            let conditions = match (binding, path.last()) {
                (Some(name), _) if is_std(&path[0]) => {
                    self.modules[module].from_std.insert(name);
                    vec![Condition::ModuleInUse]
                }
                (Some(name), Some(target)) => {
                    self.aliases.extend((name != *target).then(|| name.clone()));
                    vec![Condition::Named(name), Condition::MayBeTraitInUse(target.clone())]
                }
                _ => vec![Condition::ModuleInUse],
            };
            self.items.push(Item {
                module,
                visible_in,
                conditions,
                code,
                removal: Removal::Import(place),
            });
        }
    }
}

fn definition(item: &syn::Item) -> Option<(&syn::Ident, &Visibility)> {
    Some(match item {
        syn::Item::Fn(it) => (&it.sig.ident, &it.vis),
        syn::Item::Struct(it) => (&it.ident, &it.vis),
        syn::Item::Enum(it) => (&it.ident, &it.vis),
        syn::Item::Union(it) => (&it.ident, &it.vis),
        syn::Item::Trait(it) => (&it.ident, &it.vis),
        syn::Item::Type(it) => (&it.ident, &it.vis),
        syn::Item::Const(it) => (&it.ident, &it.vis),
        syn::Item::Static(it) => (&it.ident, &it.vis),
        _ => return None,
    })
}

fn visible_in(visibility: &Visibility, module: usize) -> usize {
    if matches!(visibility, Visibility::Inherited) {
        module
    } else {
        ROOT
    }
}
