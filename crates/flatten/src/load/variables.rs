//! Fills in the package's name and version, and refuses the conditions of a build script.

use anyhow::Result;

use super::file::SourceFile;
use crate::source::Crate;
use crate::text::is_name;

pub fn fill_in(file: &mut SourceFile, source: &Crate) -> Result<()> {
    let tokens = file.tokens;
    for (index, _, ahead) in tokens.splits() {
        match ahead {
            ["cfg", "(", ..] | ["cfg", "!", "(" | "[" | "{", ..] if source.has_build_script => {
                let condition = tokens.inside(index + 1 + usize::from(ahead[1] == "!"));
                let is_custom = |word: &&str| is_name(word) && !is_built_in(word);
                let at = tokens.range(index).start;
                if condition.iter().any(is_custom) && !file.edits.covers(at) {
                    let construct = "a condition that a build script may set";
                    return Err(file.refuse(at, construct, "use a Cargo feature"));
                }
            }
            ["env", "!", "(" | "[" | "{", variable, ..] => {
                let value = match variable.trim_matches('"') {
                    "CARGO_PKG_NAME" => &source.package,
                    "CARGO_PKG_VERSION" => &source.version,
                    _ => continue,
                };
                // `concat!` keeps it a macro of `std`, whatever path leads to it.
                let call = tokens.span(index, tokens.partner(index + 2));
                file.edits.replace(call, format!("concat!({value:?})"));
            }
            _ => {}
        }
    }
    Ok(())
}

fn is_built_in(name: &str) -> bool {
    const NAMES: &str = "all any not feature unix windows debug_assertions panic test doc";
    name.starts_with("target_") || NAMES.split(' ').any(|it| it == name)
}
