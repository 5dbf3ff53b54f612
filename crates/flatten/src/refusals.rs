//! Explains, by file and line, why a bundle will not do for a judge.
//!
//! These checks come after the unreachable code is gone, as that code may do anything.

use anyhow::{bail, Result};

use crate::origins::{line_at, words, Origins};
use crate::rustc::Rustc;
use crate::text::Tokens;

/// Refuses the macros that read a file or a variable, which a judge would not have.
pub fn refuse_outside_data(text: &str, origins: &Origins) -> Result<()> {
    let tokens = Tokens::of(text)?;
    for (index, _, ahead) in tokens.splits() {
        let [name, "!", "(" | "[" | "{", argument, ..] = *ahead else { continue };
        let is_cargos = name == "option_env" && argument.starts_with("\"CARGO");
        if is_cargos || ["env", "include", "include_str", "include_bytes"].contains(&name) {
            let place = origins.place(text, tokens.range(index).start);
            bail!("{place}: cannot flatten `{name}!`; write the value in place");
        }
    }
    Ok(())
}

/// The place of the first error in `text`. If an `unavailable` crate is the cause, it says so.
pub fn locate_fault(
    text: &str,
    rustc: &Rustc,
    unavailable: &[(String, String)],
    origins: &Origins,
) -> Result<Option<String>> {
    let errors: Vec<_> = rustc.findings(text)?.into_iter().filter(|it| it.is_error).collect();
    for error in errors.iter().filter(|it| ["E0432", "E0433", "E0463"].contains(&&*it.code)) {
        let line = line_at(text, error.bytes.start);
        let is_named = |(name, _): &&(String, String)| words(line).any(|word| word == name);
        if let Some((_, package)) = unavailable.iter().find(is_named) {
            bail!(
                "{}: cannot inline `{package}`, which is a registry crate or a procedural macro. \
                 If your judge has it, pass --provided {package}. If not, do without it.",
                origins.place(text, error.bytes.start),
            );
        }
    }
    Ok(errors.first().map(|error| origins.place(text, error.bytes.start)))
}
