//! What the passes work on: a file, then a crate, then the bundle of all crates.

use std::ops::Range;

use anyhow::{anyhow, Error};
use syn::spanned::Spanned;

use super::edits::Edits;

pub struct SourceFile<'a> {
    /// Its path, as messages show it.
    pub name: String,
    pub syntax: &'a syn::File,
    pub edits: Edits<'a>,
}

impl SourceFile<'_> {
    /// The file and line of the byte `at`.
    pub fn place(&self, at: usize) -> String {
        format!("{}:{}", self.name, 1 + self.edits.text[..at].matches('\n').count())
    }

    pub fn refuse(&self, at: usize, construct: &str, advice: &str) -> Error {
        anyhow!("{}: cannot flatten {construct}; {advice}", self.place(at))
    }
}

/// A crate whose files are joined.
pub struct Crate {
    /// It is `None` for the binary, which stays at the root of the bundle.
    pub library: Option<String>,
    /// Whether it is the problem's own code, which is kept whole.
    pub is_own: bool,
    /// Each name that it may call a library by, and that library's own name.
    pub dependencies: Vec<(String, String)>,
    pub text: String,
}

/// All crates in one text.
pub struct Bundle {
    pub text: String,
    /// The top-level modules that are not the problem's own code.
    pub libraries: Vec<String>,
}

impl Bundle {
    /// The modules of `libraries`, given the `syntax` of the text.
    pub fn libraries_in<'a>(&self, syntax: &'a syn::File) -> Vec<&'a syn::ItemMod> {
        let modules = syntax.items.iter().filter_map(|item| match item {
            syn::Item::Mod(module) => Some(module),
            _ => None,
        });
        modules.filter(|module| self.libraries.contains(&module.ident.to_string())).collect()
    }
}

pub fn bytes_of(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}
