//! Joins the files of one crate into one text.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, Context, Result};
use itertools::Itertools;
use syn::visit::{self, Visit};
use syn::ItemMod;

use super::file::SourceFile;
use super::{attributes, conditions, disabled, doctests, variables};
use crate::source::Crate;
use crate::text::{bytes_of, name_of, Edits, Text, Tokens};

/// Reads the files of the crate `source`.
pub struct Loader<'a> {
    pub source: &'a Crate,
    /// Messages show paths from this folder.
    pub base: &'a Path,
    /// The files that have been read.
    pub files: &'a mut Vec<PathBuf>,
}

impl Loader<'_> {
    /// The crate's root file, with all its modules.
    pub fn load_crate(&mut self) -> Result<Text> {
        let root = &self.source.root;
        let folder = root.parent().context("a source file is in a folder")?;
        Ok(self.load_file(root, folder)?.unwrap_or_default())
    }

    /// The file at `path` with its modules, whose files are in `folder`. It is `None` if the whole
    /// file is switched off.
    fn load_file(&mut self, path: &Path, folder: &Path) -> Result<Option<Text>> {
        let text = self.read(path)?;
        // Deciding fails if the text has no valid tokens. The parser then reports the line.
        let text = conditions::decide(&text, &self.source.features).unwrap_or(text);
        let syntax = syn::parse_str(&text)
            .map_err(|error| anyhow!("{}: {error}", text.place(error.span().byte_range().start)))?;
        let tokens = Tokens::of(&text)?;
        let mut file = SourceFile { syntax: &syntax, tokens: &tokens, edits: Edits::new(&text) };

        let is_enabled = disabled::remove(&mut file);
        if !is_enabled {
            return Ok(None);
        }
        doctests::remove(&mut file, self.source.is_own);
        attributes::adapt(&mut file, self.source)?;
        variables::fill_in(&mut file, self.source)?;
        let moved_modules = self.expand_modules(&mut file, folder)?;

        Ok(Some(trimmed(&file.edits.apply()) + "\n" + moved_modules))
    }

    /// The contents of a file as rustc sees them: with no byte order mark, CRLF or shebang.
    fn read(&mut self, path: &Path) -> Result<Text> {
        let name = path.strip_prefix(self.base).unwrap_or(path).display().to_string();
        let contents = fs::read_to_string(path).with_context(|| format!("cannot read {name}"))?;
        self.files.push(path.into());

        let contents = contents.trim_start_matches('\u{FEFF}').replace("\r\n", "\n") + "\n";
        Ok(Text::of_file(&name, without_shebang(&contents).into()))
    }

    /// Gives each `mod name;` its body. Returns the modules that move to the end of the file, so
    /// that a reader comes to the file's own code first.
    fn expand_modules(&mut self, file: &mut SourceFile, folder: &Path) -> Result<Text> {
        let mut finder = DeclarationFinder { folder: folder.into(), found: Vec::new() };
        finder.visit_file(file.syntax);

        let mut moved = Text::default();
        for declaration in finder.found {
            let module = declaration.module;
            let at = bytes_of(&module.ident).start;
            if file.edits.covers(at) {
                continue;
            }

            let path = declaration.file(file.edits.text)?;
            let Some(body) = self.load_file(&path, &declaration.folder)? else {
                file.edits.remove(bytes_of(module));
                continue;
            };

            let is_at_top = file.tokens.enclosing(file.tokens.index_at(at)).is_none();
            let can_move = is_at_top && !order_matters(file, &body);
            file.edits.replace(bytes_of(&module.semi), Text::from(" {\n") + body + "}");
            if can_move {
                moved = moved + "\n" + trimmed(&file.edits.take(bytes_of(module))) + "\n";
            }
        }
        Ok(moved)
    }
}

/// Whether a module with this `body` must keep its place in `file`. Items may stand in any order,
/// except that a macro is seen only below its definition.
fn order_matters(file: &SourceFile, body: &str) -> bool {
    let has_macros =
        file.tokens.words.iter().any(|word| ["macro_rules", "macro_use"].contains(word));
    has_macros || body.contains("#![macro_use]")
}

fn trimmed(text: &Text) -> Text {
    let end = text.trim_end().len();
    let start = end - text.trim().len();
    text.slice(start..end)
}

/// Drops a first line such as `#!/usr/bin/env cargo`. Its end stays, so lines keep their numbers.
fn without_shebang(text: &str) -> &str {
    let Some(rest) = text.strip_prefix("#!") else { return text };
    let is_attribute = rest.trim_start().starts_with('[');
    match text.find('\n') {
        Some(line_end) if !is_attribute => &text[line_end..],
        _ => text,
    }
}

/// A `mod name;`, whose body is in another file.
struct Declaration<'ast> {
    module: &'ast ItemMod,
    /// The folder `name`, which holds the files of the module's own modules.
    folder: PathBuf,
}

impl Declaration<'_> {
    /// The file that holds the module's body. The declaration stands in `text`.
    fn file(&self, text: &Text) -> Result<PathBuf> {
        let candidates = [self.folder.with_extension("rs"), self.folder.join("mod.rs")];
        candidates.into_iter().filter(|path| path.is_file()).exactly_one().map_err(|_| {
            let place = text.place(bytes_of(&self.module.ident).start);
            let name = name_of(&self.module.ident);
            anyhow!("{place}: expected one of {name}.rs and {name}/mod.rs")
        })
    }
}

/// Finds the declarations of a file, also within modules such as `mod a { mod b; }`.
struct DeclarationFinder<'ast> {
    /// The folder of the module that is being visited.
    folder: PathBuf,
    found: Vec<Declaration<'ast>>,
}

impl<'ast> Visit<'ast> for DeclarationFinder<'ast> {
    fn visit_item_mod(&mut self, module: &'ast ItemMod) {
        self.folder.push(name_of(&module.ident));
        if module.content.is_none() {
            self.found.push(Declaration { module, folder: self.folder.clone() });
        }
        visit::visit_item_mod(self, module);
        self.folder.pop();
    }
}
