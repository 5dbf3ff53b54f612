//! Joins the files of one crate into one text.

use std::fs;
use std::path::Path;

use anyhow::{anyhow, Context, Error, Result};
use cargo_metadata::Package;
use proc_macro2::{Ident, Span};

use super::cfg::is_test_only;
use super::edits::Edits;
use super::items::edit_items;
use super::paths::rewrite_paths;
use crate::workspace::Workspace;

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
    pub path: &'a Path,
}

/// The text of a module, and the `#[macro_export]` macros in or below it.
pub struct Inlined {
    pub text: String,
    pub macros: Vec<String>,
}

impl Crate<'_> {
    /// The module that `name` stands for, if it names a crate here.
    pub fn library(&self, name: &Ident) -> Option<&str> {
        self.libraries.iter().find(|(known, _)| name == known).map(|(_, module)| module.as_str())
    }

    pub fn inline(&self, root: &Path) -> Result<String> {
        let file = SourceFile { owner: self, path: root };
        let inlined = file.inline(root.parent().context("a source file is in a folder")?)?;
        Ok(inlined.map_or(String::new(), |inlined| inlined.text))
    }
}

impl SourceFile<'_> {
    /// The files of its modules are in `folder`. It is `None` if the whole file is for tests.
    pub fn inline(&self, folder: &Path) -> Result<Option<Inlined>> {
        let shown = self.owner.workspace.shorten(self.path).display();
        let text = fs::read_to_string(self.path).with_context(|| format!("cannot read {shown}"))?;
        let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n") + "\n";
        let syntax: syn::File = syn::parse_str(&text)
            .map_err(|error| anyhow!("{}: {error}", self.place(error.span())))?;
        if is_test_only(&syntax.attrs) {
            return Ok(None);
        }

        let mut edits = Edits::new(&text);
        let macros = edit_items(self, folder, &syntax, &mut edits)?;
        rewrite_paths(self, text.parse().expect("it parsed before"), &mut edits)?;
        Ok(Some(Inlined { text: edits.apply().trim_end().to_owned() + "\n", macros }))
    }

    pub fn place(&self, span: Span) -> String {
        format!("{}:{}", self.owner.workspace.shorten(self.path).display(), span.start().line)
    }

    pub fn refuse(&self, span: Span, construct: &str, advice: &str) -> Error {
        anyhow!("{}: cannot flatten {construct}; {advice}", self.place(span))
    }
}
