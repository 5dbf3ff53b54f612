//! Handles what Cargo or a build script tells the compiler, and a judge does not.

use anyhow::Result;

use super::file::SourceFile;
use crate::source::Crate;
use crate::text::is_custom;

/// Fills in the package's name and version, and refuses code that depends on a build script.
pub fn fill_in(file: &mut SourceFile, source: &Crate) -> Result<()> {
    if source.has_build_script {
        refuse_build_conditions(file)?;
    }

    let tokens = file.tokens;
    for (index, _, ahead) in tokens.splits() {
        let ["env", "!", "(" | "[" | "{", variable, ..] = *ahead else { continue };
        let value = match variable.trim_matches('"') {
            "CARGO_PKG_NAME" => &source.package,
            "CARGO_PKG_VERSION" => &source.version,
            _ => continue,
        };
        // The call may have a path, as in `std::env!`. With another macro of `std` in the place of
        // `env`, that path can stay.
        let call = tokens.span(index, tokens.partner(index + 2));
        file.edits.replace(call, format!("concat!({value:?})"));
    }
    Ok(())
}

/// A build script can set any custom condition and any variable. No judge runs the script, so such
/// code would compile there, and then do something else.
fn refuse_build_conditions(file: &SourceFile) -> Result<()> {
    let tokens = file.tokens;
    for (index, _, ahead) in tokens.splits() {
        let reads_a_variable = ahead.starts_with(&["option_env", "!"]);
        let has_custom_condition =
            tokens.condition_at(index).into_iter().any(|part| is_custom(tokens.words[part]));
        let at = tokens.range(index).start;
        if (reads_a_variable || has_custom_condition) && !file.edits.covers(at) {
            let construct = "a condition that a build script may set";
            return Err(file.refuse(at, construct, "use a Cargo feature"));
        }
    }
    Ok(())
}
