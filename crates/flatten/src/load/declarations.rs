//! Finds each `mod name;` of a file, and the file that holds its body, by the rules of rustc.

use std::path::PathBuf;

use anyhow::{anyhow, ensure, Result};
use itertools::Itertools;
use syn::visit::{self, Visit};
use syn::{Expr, ExprLit, ItemMod, Lit};

use super::file::SourceFile;
use crate::text::{bytes_of, name_of};

/// Where a module is on disk.
pub struct Location {
    pub file: PathBuf,
    /// The folder that holds the files of the module's own modules.
    folder: PathBuf,
}

impl Location {
    /// The location of a crate's root, or of a file that `#[path]` names.
    pub fn beside_its_modules(file: PathBuf) -> Self {
        Self { folder: file.with_file_name(""), file }
    }
}

/// A `mod name;`, whose body is in another file.
pub struct Declaration<'ast> {
    pub module: &'ast ItemMod,
    /// What its `#[path]` leads to, or else the folder `name`.
    path: PathBuf,
}

/// The declarations in the file at `location`, also those within modules such as `mod a { mod b; }`.
pub fn find<'ast>(syntax: &'ast syn::File, location: &Location) -> Vec<Declaration<'ast>> {
    let mut finder = Finder { location, inline_folders: Vec::new(), found: Vec::new() };
    finder.visit_file(syntax);
    finder.found
}

impl Declaration<'_> {
    /// Where the module's body is. The declaration stands in `file`.
    pub fn locate(&self, file: &SourceFile) -> Result<Location> {
        ensure!(
            !self.has_conditional_path(file),
            "cannot flatten a `path` under a condition; declare the module once for each `#[cfg]`"
        );
        if let Some(path) = path_attribute(self.module) {
            ensure!(self.path.is_file(), "cannot find {path}");
            return Ok(Location::beside_its_modules(self.path.clone()));
        }

        let candidates = [self.path.with_extension("rs"), self.path.join("mod.rs")];
        let found = candidates.into_iter().filter(|path| path.is_file()).exactly_one();
        let name = name_of(&self.module.ident);
        let file = found.map_err(|_| anyhow!("expected one of {name}.rs and {name}/mod.rs"))?;
        Ok(Location { file, folder: self.path.clone() })
    }

    /// Whether it has a `#[cfg_attr(…, path = "…")]` whose condition only the judge can decide.
    fn has_conditional_path(&self, file: &SourceFile) -> bool {
        self.module.attrs.iter().any(|attribute| {
            let bytes = bytes_of(attribute);
            let is_undecided =
                attribute.path().is_ident("cfg_attr") && !file.edits.covers(bytes.start);
            is_undecided && file.tokens.within(&bytes).windows(2).any(|pair| pair == ["path", "="])
        })
    }
}

/// The value of the module's `#[path = "…"]`.
fn path_attribute(module: &ItemMod) -> Option<String> {
    let attribute = module.attrs.iter().find(|attribute| attribute.path().is_ident("path"))?;
    match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(ExprLit { lit: Lit::Str(path), .. }) => Some(path.value()),
        _ => None,
    }
}

struct Finder<'a, 'ast> {
    /// The file that is searched.
    location: &'a Location,
    /// The folder of each `mod name { … }` that is being visited, the innermost last.
    inline_folders: Vec<PathBuf>,
    found: Vec<Declaration<'ast>>,
}

impl<'ast> Visit<'ast> for Finder<'_, 'ast> {
    fn visit_item_mod(&mut self, module: &'ast ItemMod) {
        let path = match (self.inline_folders.last(), path_attribute(module)) {
            (Some(folder), Some(path)) => folder.join(path),
            (Some(folder), None) => folder.join(name_of(&module.ident)),
            (None, Some(path)) => self.location.file.with_file_name("").join(path),
            (None, None) => self.location.folder.join(name_of(&module.ident)),
        };

        if module.content.is_none() {
            self.found.push(Declaration { module, path });
        } else {
            self.inline_folders.push(path);
            visit::visit_item_mod(self, module);
            self.inline_folders.pop();
        }
    }
}
