//! Joins the files of one crate into one text.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure, Context, Result};
use syn::visit::{self, Visit};
use syn::ItemMod;

use super::file::SourceFile;
use super::{attributes, conditions, doctests, variables};
use crate::source::Crate;
use crate::text::{bytes_of, name_of, Edits, Text, Tokens};

pub struct Loader<'a> {
    pub source: &'a Crate,
    /// Messages show paths from this folder.
    pub base: &'a Path,
    /// The files that have been read.
    pub files: &'a mut Vec<PathBuf>,
}

impl Loader<'_> {
    /// The file at `path` with its modules, whose files are in `folder`. It is `None` if the whole
    /// file is switched off.
    pub fn load(&mut self, path: &Path, folder: &Path) -> Result<Option<Text>> {
        let name = &path.strip_prefix(self.base).unwrap_or(path).display().to_string();
        let text = fs::read_to_string(path).with_context(|| format!("cannot read {name}"))?;
        let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n") + "\n";
        let text = Text::of_file(name, without_shebang(&text).into());
        // If the text has no valid tokens, the parser below reports the line.
        let text = &conditions::apply_features(&text, &self.source.features).unwrap_or(text);
        let syntax: &syn::File = &syn::parse_str(text)
            .map_err(|error| anyhow!("{}: {error}", text.place(error.span().byte_range().start)))?;
        self.files.push(path.into());

        let tokens = &Tokens::of(text)?;
        let mut file = SourceFile { syntax, tokens, edits: Edits::new(text) };
        if !conditions::remove_disabled(&mut file) {
            return Ok(None);
        }
        doctests::remove(&mut file, self.source.is_own);
        attributes::adapt(&mut file, self.source)?;
        variables::fill_in(&mut file, self.source)?;
        let moved = self.expand_modules(&mut file, folder)?;
        Ok(Some(trimmed(&file.edits.apply()) + "\n" + moved))
    }

    /// Gives each `mod name;` its body. Returns those modules that move to the end of the file,
    /// so that a reader comes to the file's own code first.
    fn expand_modules(&mut self, file: &mut SourceFile, folder: &Path) -> Result<Text> {
        let mut declared = Declared { folder: folder.into(), modules: Vec::new() };
        declared.visit_file(file.syntax);
        let mut moved = Text::default();
        for (module, folder) in declared.modules {
            let (at, name) = (bytes_of(&module.ident).start, name_of(&module.ident));
            if file.edits.covers(at) {
                continue;
            }
            let candidates = [folder.with_extension("rs"), folder.join("mod.rs")];
            let found: Vec<_> = candidates.iter().filter(|path| path.is_file()).collect();
            let place = file.edits.text.place(at);
            ensure!(found.len() == 1, "{place}: expected one of {name}.rs and {name}/mod.rs");
            let Some(body) = self.load(found[0], &folder)? else {
                file.edits.remove(bytes_of(module));
                continue;
            };
            let is_at_top = file.tokens.enclosing(file.tokens.index_at(at)).is_none();
            let moves = is_at_top && can_move(file) && !body.contains("#![macro_use]");
            file.edits.replace(bytes_of(&module.semi), Text::from(" {\n") + body + "}");
            if moves {
                moved = moved + "\n" + trimmed(&file.edits.take(bytes_of(module))) + "\n";
            }
        }
        Ok(moved)
    }
}

/// Whether the order of the file's items is free. A macro is seen only below its definition.
fn can_move(file: &SourceFile) -> bool {
    !file.tokens.words.iter().any(|word| ["macro_rules", "macro_use"].contains(word))
}

fn trimmed(text: &Text) -> Text {
    let end = text.trim_end().len();
    text.slice(end - text.trim().len()..end)
}

/// Drops a first line such as `#!/usr/bin/env cargo`. Its end stays, so lines keep their numbers.
fn without_shebang(text: &str) -> &str {
    let has_one = text.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('['));
    &text[text.find('\n').filter(|_| has_one).unwrap_or(0)..]
}

/// Finds each `mod name;`, and the folder of that name.
struct Declared<'ast> {
    folder: PathBuf,
    modules: Vec<(&'ast ItemMod, PathBuf)>,
}

impl<'ast> Visit<'ast> for Declared<'ast> {
    fn visit_item_mod(&mut self, module: &'ast ItemMod) {
        self.folder.push(name_of(&module.ident));
        if module.content.is_none() {
            self.modules.push((module, self.folder.clone()));
        }
        visit::visit_item_mod(self, module);
        self.folder.pop();
    }
}
