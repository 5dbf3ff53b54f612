//! Joins the files of one crate into one text, without its tests.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure, Context, Error, Result};
use cargo_metadata::Package;
use proc_macro2::Span;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{AttrStyle, Attribute, Expr, Item, ItemMacro, ItemMod, Meta, UseTree, Visibility};

use super::cfg::{is_test_only, names_a_feature, operands};
use super::doctests::remove_doctests;
use super::edits::Edits;
use super::paths::rewrite_paths;
use crate::workspace::Workspace;

/// Attributes that mean something only at the root of a crate.
const ROOT_ONLY: [&str; 5] = ["no_std", "feature", "recursion_limit", "crate_name", "crate_type"];

pub struct Crate<'a> {
    pub workspace: &'a Workspace,
    pub package: &'a Package,
    /// The module that it becomes. A binary stays at the root.
    pub module: Option<String>,
    /// The crates that it may name: each name, and the module that it stands for.
    pub libraries: Vec<(String, String)>,
}

pub struct SourceFile<'a> {
    pub owner: &'a Crate<'a>,
    path: &'a Path,
}

/// The text of a module, and the `#[macro_export]` macros in or below it.
struct Inlined {
    text: String,
    macros: Vec<String>,
}

impl Crate<'_> {
    pub fn inline(&self, root: &Path) -> Result<String> {
        let file = SourceFile { owner: self, path: root };
        let inlined = file.inline(root.parent().context("a source file is in a folder")?)?;
        Ok(inlined.map_or(String::new(), |inlined| inlined.text))
    }
}

impl SourceFile<'_> {
    /// The files of its modules are in `folder`. It is `None` if the whole file is for tests.
    fn inline(&self, folder: &Path) -> Result<Option<Inlined>> {
        let shown = self.owner.workspace.shorten(self.path).display();
        let text = fs::read_to_string(self.path).with_context(|| format!("cannot read {shown}"))?;
        let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n") + "\n";
        let syntax: syn::File = syn::parse_str(&text)
            .map_err(|error| anyhow!("{}: {error}", self.place(error.span())))?;
        if is_test_only(&syntax.attrs) {
            return Ok(None);
        }

        let mut visitor = Inliner {
            file: self,
            folder: folder.to_owned(),
            edits: Edits::new(&text),
            doc_comments: Vec::new(),
            macros: Vec::new(),
            error: None,
        };
        visitor.visit_file(&syntax);
        let Inliner { mut edits, mut doc_comments, macros, error, .. } = visitor;
        error.map_or(Ok(()), Err)?;
        doc_comments.sort_by_key(|comment| comment.start);
        remove_doctests(&doc_comments, &mut edits);
        rewrite_paths(self, text.parse().expect("it parsed before"), &mut edits)?;
        Ok(Some(Inlined { text: edits.apply().trim_end().to_owned() + "\n", macros }))
    }

    fn place(&self, span: Span) -> String {
        format!("{}:{}", self.owner.workspace.shorten(self.path).display(), span.start().line)
    }

    pub fn refuse(&self, span: Span, construct: &str, advice: &str) -> Error {
        anyhow!("{}: cannot flatten {construct}; {advice}", self.place(span))
    }
}

struct Inliner<'a> {
    file: &'a SourceFile<'a>,
    /// Where the files of the current module's modules are.
    folder: PathBuf,
    edits: Edits<'a>,
    doc_comments: Vec<Range<usize>>,
    /// The exported macros found so far in the current module.
    macros: Vec<String>,
    error: Option<Error>,
}

impl Inliner<'_> {
    fn refuse(&mut self, span: Span, construct: &str, advice: &str) {
        self.error.get_or_insert(self.file.refuse(span, construct, advice));
    }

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

impl<'ast> Visit<'ast> for Inliner<'_> {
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

    /// Once paths start at `crate`, importing a library by its own name is useless or a clash.
    fn visit_item_use(&mut self, item: &'ast syn::ItemUse) {
        let is_library = |name| self.file.owner.libraries.iter().any(|(known, _)| name == known);
        let is_self = |tree: &UseTree| matches!(tree, UseTree::Name(it) if it.ident == "self");
        let useless = match (&item.vis, &item.tree) {
            (Visibility::Inherited, UseTree::Name(it)) if is_library(&it.ident) => {
                Some(item.span())
            }
            (Visibility::Inherited, UseTree::Path(it)) if is_library(&it.ident) => {
                match &*it.tree {
                    UseTree::Group(group) => {
                        group.items.pairs().find(|it| is_self(it.value())).map(|it| it.span())
                    }
                    _ => None,
                }
            }
            _ => None,
        };
        if let Some(span) = useless {
            self.edits.remove(span.byte_range());
        }
        visit::visit_item_use(self, item);
    }

    fn visit_item_extern_crate(&mut self, item: &'ast syn::ItemExternCrate) {
        if !["std", "core", "alloc"].iter().any(|name| item.ident == name) {
            self.refuse(item.ident.span(), "`extern crate`", "import what you need with `use`");
        }
    }

    fn visit_attribute(&mut self, attribute: &'ast Attribute) {
        let Some(name) = attribute.path().get_ident().map(ToString::to_string) else { return };
        let (span, is_inner) = (attribute.span(), matches!(attribute.style, AttrStyle::Inner(_)));
        match (name.as_str(), &attribute.meta) {
            ("doc", Meta::NameValue(doc)) if matches!(doc.value, Expr::Lit(_)) => {
                self.doc_comments.push(span.byte_range());
            }
            // Settings for rustdoc, or an included README.
            ("doc", _) => self.edits.remove(span.byte_range()),
            // At the root it would now bind the libraries too, and they could not opt out.
            ("forbid", meta) if is_inner => {
                self.edits.replace(meta.path().span().byte_range(), "deny")
            }
            ("path", _) => self.refuse(span, "`#[path]`", "put the file where `mod` looks for it"),
            ("cfg" | "cfg_attr", meta) if operands(meta).first().is_some_and(names_a_feature) => {
                self.refuse(span, "a Cargo feature", "a judge has no Cargo");
            }
            (name, _)
                if is_inner && self.file.owner.module.is_some() && ROOT_ONLY.contains(&name) =>
            {
                self.refuse(span, &format!("`#![{name}]` in a library"), "remove it");
            }
            _ => {}
        }
    }
}
