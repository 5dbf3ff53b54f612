//! Searches source code by its tokens, so that no comment and no string is taken for code.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::text::{Text, Tokens};
use crate::{load, Crate};

/// The code of some crates, without their tests.
pub struct Code(Text);

impl Code {
    /// Reads the crates that have these `roots`. Places are shown from the folder `base`.
    pub fn read<'a>(roots: impl Iterator<Item = &'a Path>, base: &Path) -> Result<Self> {
        let mut text = Text::default();
        for root in roots {
            let source = [Crate { root: root.into(), is_own: true, ..Crate::default() }];
            text = text + load::load(&source, base)?.0.remove(0).text;
        }
        Ok(Self(text))
    }

    /// The `file:line` at which the earliest listed of these `phrases` of tokens first stands.
    pub fn find(&self, phrases: &[&[&str]]) -> Option<String> {
        let tokens = Tokens::of(&self.0).ok()?;
        let find =
            |phrase: &&[&str]| tokens.words.windows(phrase.len()).position(|it| it == *phrase);
        Some(self.0.place(tokens.range(phrases.iter().find_map(find)?).start))
    }
}

/// Whether the Rust file `source` reads `file`, under any condition: as a module, by `#[path]`, or by
/// a macro such as `include_str!`. Both paths are canonical, and so is that of their `package`.
pub fn reads(source: &Path, file: &Path, package: &Path) -> bool {
    let module =
        if file.ends_with("mod.rs") { file.with_file_name("") } else { file.with_extension("") };
    let (text, folder) =
        (fs::read_to_string(source).unwrap_or_default(), source.with_file_name(""));
    let Ok(tokens) = Tokens::of(text.trim_start_matches('\u{FEFF}')) else { return false };
    let leads_to_file = |word: &&str| {
        let Ok(path) = syn::parse_str::<syn::LitStr>(word).map(|it| it.value()) else {
            return false;
        };
        // A path that starts with `/` may follow `env!("CARGO_MANIFEST_DIR")`.
        let paths = [folder.join(&path), package.join(format!(".{path}"))];
        paths.iter().any(|it| it.canonicalize().is_ok_and(|it| it == file))
    };
    let mut splits = tokens.splits();
    splits.any(|(index, _, ahead)| match ahead {
        ["mod", name, ";", ..] if file.extension() == source.extension() => {
            module.starts_with(&folder) && module.ends_with(name.trim_start_matches("r#"))
        }
        ["path", "=", path, ..] => leads_to_file(path),
        ["include" | "include_str" | "include_bytes", "!", _, ..] => {
            tokens.inside(index + 2).iter().any(leads_to_file)
        }
        _ => false,
    })
}
