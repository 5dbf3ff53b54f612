//! Walks one file's items: takes out tests, puts in modules, and moves exported macros.

use std::path::{Path, PathBuf};

use anyhow::{ensure, Error, Result};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Item, ItemMacro, ItemMod};

use super::attributes::edit_attributes;
use super::cfg::is_test_only;
use super::edits::Edits;
use super::inline::{Inlined, SourceFile};
use super::paths::useless_import;

/// Returns the `#[macro_export]` macros in or below the file, whose modules are in `folder`.
pub fn edit_items(
    file: &SourceFile,
    folder: &Path,
    syntax: &syn::File,
    edits: &mut Edits,
) -> Result<Vec<String>> {
    let folder = folder.to_owned();
    let mut inliner =
        Inliner { file, folder, edits, attributes: vec![], macros: vec![], error: None };
    inliner.visit_file(syntax);
    // An attribute such as `#[path]` is the cause of any module not found, so it is reported first.
    edit_attributes(file, &inliner.attributes, inliner.edits)?;
    inliner.error.map_or(Ok(inliner.macros), Err)
}

struct Inliner<'a, 'text> {
    file: &'a SourceFile<'a>,
    /// Where the files of the current module's modules are.
    folder: PathBuf,
    edits: &'a mut Edits<'text>,
    /// Those of the code that stays.
    attributes: Vec<Attribute>,
    /// The exported macros found so far in the current module.
    macros: Vec<String>,
    error: Option<Error>,
}

impl Inliner<'_, '_> {
    /// Removes `node` if it is only for tests, and says whether it stays.
    fn keeps(&mut self, node: &impl Spanned) -> bool {
        let range = node.span().byte_range();
        let leading_attributes = |input: syn::parse::ParseStream| {
            let attributes = input.call(Attribute::parse_outer)?;
            input.parse::<proc_macro2::TokenStream>().map(|_| attributes)
        };
        let attributes =
            syn::parse::Parser::parse_str(leading_attributes, &self.edits.text[range.clone()]);
        let is_test = attributes.is_ok_and(|attributes| is_test_only(&attributes));
        if is_test {
            self.edits.remove(range);
        }
        !is_test
    }

    /// Replaces the `;` of `mod name;` with the module's file, and returns its exported macros.
    fn load(&mut self, module: &ItemMod) -> Result<Vec<String>> {
        let name = module.ident.unraw().to_string();
        let folder = self.folder.join(&name);
        let candidates = [self.folder.join(format!("{name}.rs")), folder.join("mod.rs")];
        let found: Vec<_> = candidates.iter().filter(|path| path.is_file()).collect();
        let place = self.file.place(module.ident.span());
        ensure!(found.len() == 1, "{place}: expected one of {name}.rs and {name}/mod.rs");

        let file = SourceFile { owner: self.file.owner, path: found[0] };
        let Some(Inlined { text, macros }) = file.inline(&folder)? else {
            self.edits.remove(module.span().byte_range());
            return Ok(Vec::new());
        };
        self.edits.replace(module.semi.span().byte_range(), format!(" {{\n{text}}}"));
        Ok(macros)
    }

    /// An exported macro belongs at its library's root, which is now a module. So each module on
    /// the way up imports it from the one below.
    fn pass_up(&mut self, item: &impl Spanned, prefix: &str, macros: Vec<String>) {
        for name in &macros {
            let import = format!("\npub(crate) use {prefix}{name};");
            self.edits.insert(item.span().byte_range().end, import);
        }
        self.macros.extend(macros);
    }
}

impl<'ast> Visit<'ast> for Inliner<'_, '_> {
    fn visit_item(&mut self, item: &'ast Item) {
        if self.keeps(item) {
            visit::visit_item(self, item);
        }
    }

    fn visit_impl_item(&mut self, item: &'ast syn::ImplItem) {
        if self.keeps(item) {
            visit::visit_impl_item(self, item);
        }
    }

    fn visit_trait_item(&mut self, item: &'ast syn::TraitItem) {
        if self.keeps(item) {
            visit::visit_trait_item(self, item);
        }
    }

    fn visit_stmt(&mut self, statement: &'ast syn::Stmt) {
        if self.keeps(statement) {
            visit::visit_stmt(self, statement);
        }
    }

    fn visit_item_mod(&mut self, module: &'ast ItemMod) {
        // `keeps` sees only the attributes before an item, so not `mod a { #![cfg(test)] }`.
        if is_test_only(&module.attrs) {
            return self.edits.remove(module.span().byte_range());
        }
        let outer_macros = std::mem::take(&mut self.macros);
        self.folder.push(module.ident.unraw().to_string());
        visit::visit_item_mod(self, module);
        self.folder.pop();
        let mut macros = std::mem::replace(&mut self.macros, outer_macros);
        if module.content.is_none() && self.error.is_none() {
            match self.load(module) {
                Ok(found) => macros = found,
                Err(error) => self.error = Some(error),
            }
        }
        self.pass_up(module, &format!("self::{}::", module.ident), macros);
    }

    fn visit_item_macro(&mut self, item: &'ast ItemMacro) {
        let export = item.attrs.iter().find(|attribute| attribute.path().is_ident("macro_export"));
        if let (Some(export), Some(name), Some(_)) = (export, &item.ident, &self.file.owner.module)
        {
            self.edits.remove(export.span().byte_range());
            self.pass_up(item, "", vec![name.to_string()]);
        }
        visit::visit_item_macro(self, item);
    }

    fn visit_item_use(&mut self, item: &'ast syn::ItemUse) {
        if let Some(span) = useless_import(self.file, item) {
            self.edits.remove(span.byte_range());
        }
        visit::visit_item_use(self, item);
    }

    fn visit_item_extern_crate(&mut self, item: &'ast syn::ItemExternCrate) {
        if !["std", "core", "alloc"].iter().any(|name| item.ident == name) {
            let advice = "import what you need with `use`";
            self.error.get_or_insert(self.file.refuse(item.ident.span(), "`extern crate`", advice));
        }
    }

    fn visit_attribute(&mut self, attribute: &'ast Attribute) {
        self.attributes.push(attribute.clone());
    }
}
