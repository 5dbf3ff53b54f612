//! What the stages work on. A [`Crate`] is on disk. Loading makes a [`Unit`] of it, which is one
//! text. Linking joins the units into a [`Bundle`].

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::PathBuf;

use crate::text::{Text, Tokens};

/// A binary or a library, as Cargo would build it.
#[derive(Default)]
pub struct Crate {
    /// A library's name in Rust code. It is `None` for the binary.
    pub library: Option<String>,
    /// The name of its package.
    pub package: String,
    /// The version of its package.
    pub version: String,
    /// Its `main.rs` or `lib.rs`.
    pub root: PathBuf,
    /// Such as `2021`.
    pub edition: String,
    /// The Cargo features that are on.
    pub features: BTreeSet<String>,
    /// The lints that its manifest allows.
    pub allowed_lints: Vec<String>,
    /// Whether its package has a `build.rs`.
    pub has_build_script: bool,
    /// Whether it is the problem's own code, which is kept whole.
    pub is_own: bool,
    /// The libraries that it may use. Each key is an *alias*, the name that this crate's code has
    /// for a library. The value is the library's own name, which differs if the manifest renames it.
    pub dependencies: BTreeMap<String, String>,
}

/// A crate whose files are joined into one text.
pub(crate) struct Unit<'a> {
    pub source: &'a Crate,
    /// The dependencies of `source` that were loaded. Linking adds the aliases of `extern crate`.
    pub dependencies: BTreeMap<String, String>,
    pub text: Text,
}

impl<'a> Unit<'a> {
    /// The library's name, or `None` for the binary.
    pub fn library(&self) -> Option<&'a str> {
        self.source.library.as_deref()
    }
}

/// All crates in one text: the binary, with each library as a top-level module.
#[derive(Clone)]
pub(crate) struct Bundle {
    pub text: Text,
    /// The top-level modules that are not the problem's own code.
    pub libraries: Vec<String>,
    /// The top-level module of the problem's own library, if it has one.
    pub own_library: Option<String>,
}

impl Bundle {
    /// The same bundle, after a change to its text.
    pub fn with_text(&self, text: Text) -> Self {
        Self { text, libraries: self.libraries.clone(), own_library: self.own_library.clone() }
    }

    /// The bytes of the module of each of the `libraries`, given the `tokens` of the text.
    pub fn libraries_in(&self, tokens: &Tokens) -> Vec<Range<usize>> {
        let mut modules = Vec::new();
        for (index, _, ahead) in tokens.splits() {
            let ["mod", name, "{", ..] = *ahead else { continue };
            let is_at_top = tokens.enclosing(index).is_none();
            if is_at_top && self.libraries.iter().any(|library| library == name) {
                modules.push(tokens.span(index, tokens.partner(index + 2)));
            }
        }
        modules
    }
}
