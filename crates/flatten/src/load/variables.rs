//! Fills in the package's name and version, and refuses the conditions of a build script.

use anyhow::Result;

use super::file::SourceFile;
use crate::source::Crate;
use crate::text::is_name;

pub fn fill_in(file: &mut SourceFile, source: &Crate) -> Result<()> {
    let tokens = file.tokens;
    for (index, _, ahead) in tokens.splits() {
        let has_custom =
            || tokens.condition_at(index).iter().any(|&at| is_custom(tokens.words[at]));
        let may_be_set = || ahead.starts_with(&["option_env", "!"]) || has_custom();
        let at = tokens.range(index).start;
        match ahead {
            _ if source.has_build_script && may_be_set() && !file.edits.covers(at) => {
                let construct = "a condition that a build script may set";
                return Err(file.refuse(at, construct, "use a Cargo feature"));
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

/// Whether `word` names a condition that only `--cfg` sets, such as `ONLINE_JUDGE`.
pub fn is_custom(word: &str) -> bool {
    const BUILT_IN: &str =
        "all any not feature unix windows debug_assertions panic test doc docsrs";
    is_name(word) && !word.starts_with("target_") && !BUILT_IN.split(' ').any(|it| it == word)
}
