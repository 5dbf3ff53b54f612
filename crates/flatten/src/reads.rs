//! Tells whether a Rust source reads some other file, so that a command does not overwrite that file.

use std::fs;
use std::path::Path;

use crate::text::Tokens;

/// Whether the Rust file `source` reads `file`, under any condition: as a module, by `#[path]`, or by
/// a macro such as `include_str!`. Both paths are canonical, and so is the folder of their `package`.
pub fn reads(source: &Path, file: &Path, package: &Path) -> bool {
    let text = fs::read_to_string(source).unwrap_or_default();
    let Ok(tokens) = Tokens::of(text.trim_start_matches('\u{FEFF}')) else { return false };
    let leads_to_file = |word: &&str| is_path_to(file, word, source, package);

    let mut splits = tokens.splits();
    splits.any(|(index, _, ahead)| match ahead {
        ["mod", name, ";", ..] => may_be_module(file, name, source),
        ["path", "=", path, ..] => leads_to_file(path),
        ["include" | "include_str" | "include_bytes", "!", _, ..] => {
            tokens.inside(index + 2).iter().any(leads_to_file)
        }
        _ => false,
    })
}

/// Whether `mod name;` in `source` may stand for `file`.
fn may_be_module(file: &Path, name: &str, source: &Path) -> bool {
    let module =
        if file.ends_with("mod.rs") { file.with_file_name("") } else { file.with_extension("") };

    file.extension() == source.extension()
        && module.starts_with(source.with_file_name(""))
        && module.ends_with(name.trim_start_matches("r#"))
}

/// Whether the token `word` of `source` is a string that leads to `file`.
fn is_path_to(file: &Path, word: &str, source: &Path, package: &Path) -> bool {
    let Ok(literal) = syn::parse_str::<syn::LitStr>(word) else { return false };
    let from_source = source.with_file_name("").join(literal.value());
    // A path that starts with `/` may follow `env!("CARGO_MANIFEST_DIR")`.
    let from_package = package.join(format!(".{}", literal.value()));

    [from_source, from_package].iter().flat_map(|path| path.canonicalize()).any(|path| path == file)
}
