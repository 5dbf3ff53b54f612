//! What the stages work on: a crate on disk, then its text, then the text of all crates.

use std::collections::BTreeSet;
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
    /// Each name that it may call a library by, and that library's own name.
    pub dependencies: Vec<(String, String)>,
}

/// A crate whose files are joined into one text.
pub(crate) struct Unit<'a> {
    pub source: &'a Crate,
    /// Those of `source` that are needed, and the names that `extern crate` adds.
    pub dependencies: Vec<(String, String)>,
    pub text: Text,
}

impl<'a> Unit<'a> {
    pub fn library(&self) -> Option<&'a str> {
        self.source.library.as_deref()
    }
}

/// All crates in one text.
#[derive(Clone)]
pub(crate) struct Bundle {
    pub text: Text,
    /// The top-level modules that are not the problem's own code.
    pub libraries: Vec<String>,
    /// The top-level module of the problem's own library, if it has one.
    pub own_library: Option<String>,
}

impl Bundle {
    pub fn with_text(&self, text: Text) -> Self {
        Self { text, libraries: self.libraries.clone(), own_library: self.own_library.clone() }
    }

    /// The bytes of the modules of `libraries`, given the `tokens` of the text.
    pub fn libraries_in(&self, tokens: &Tokens) -> Vec<Range<usize>> {
        let modules = tokens.splits().filter(|&(index, _, ahead)| {
            matches!(ahead, ["mod", name, "{", ..] if self.libraries.iter().any(|it| it == name))
                && tokens.enclosing(index).is_none()
        });
        modules.map(|(index, ..)| tokens.span(index, tokens.partner(index + 2))).collect()
    }
}
