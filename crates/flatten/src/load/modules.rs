//! Joins the files of one crate into one text.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure, Context, Result};

use super::declarations::{self, Location};
use super::file::SourceFile;
use super::{attributes, conditions, disabled, doctests, variables};
use crate::source::Crate;
use crate::text::{bytes_of, Edits, Text, Tokens};

/// Reads the files of the crate `source`.
pub struct Loader<'a> {
    source: &'a Crate,
    /// Messages show paths from this folder.
    base: &'a Path,
    /// The files that have been read.
    files: &'a mut Vec<PathBuf>,
    /// The canonical path of the file of each module that is being loaded, the innermost last.
    unfinished: Vec<PathBuf>,
}

impl<'a> Loader<'a> {
    pub fn new(source: &'a Crate, base: &'a Path, files: &'a mut Vec<PathBuf>) -> Self {
        Self { source, base, files, unfinished: Vec::new() }
    }

    /// The crate's root file, with all its modules.
    pub fn load_crate(&mut self) -> Result<Text> {
        let root = Location::beside_its_modules(self.source.root.clone());
        Ok(self.load_file(&root)?.unwrap_or_default())
    }

    /// Like `load_file`, for a module that is declared at this `place`.
    fn load_module(&mut self, location: &Location, place: &str) -> Result<Option<Text>> {
        let file = location.file.canonicalize()?;
        ensure!(!self.unfinished.contains(&file), "{place}: this module contains itself");

        self.unfinished.push(file);
        let body = self.load_file(location);
        self.unfinished.pop();
        body
    }

    /// A file with its modules. It is `None` if the whole file is switched off.
    fn load_file(&mut self, location: &Location) -> Result<Option<Text>> {
        let text = self.read(&location.file)?;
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
        let moved_modules = self.expand_modules(&mut file, location)?;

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
    fn expand_modules(&mut self, file: &mut SourceFile, location: &Location) -> Result<Text> {
        let mut moved = Text::default();
        for declaration in declarations::find(file.syntax, location) {
            let module = declaration.module;
            let at = bytes_of(&module.ident).start;
            if file.edits.covers(at) {
                continue;
            }

            let place = file.edits.text.place(at);
            let body_location =
                declaration.locate(file).map_err(|error| anyhow!("{place}: {error}"))?;
            let Some(body) = self.load_module(&body_location, &place)? else {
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
