//! Explains, by file and line, why a bundle will not do for a judge.
//!
//! These checks come after the unreachable code is gone, as that code may do anything.

use anyhow::{bail, Result};
use itertools::Itertools;

use crate::origins::Origins;
use crate::rustc::Rustc;
use crate::text::{is_name, Tokens};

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

/// The place of the first error in `text`. If `unavailable` crates are the cause, it names them all.
pub fn locate_fault(
    text: &str,
    rustc: &Rustc,
    unavailable: &[(String, String)],
    origins: &Origins,
) -> Result<String> {
    // An import that fails hides the errors behind it, so the crates are looked for in the text.
    let (tokens, errors) = (Tokens::of(text)?, rustc.check(text)?);
    let uses = tokens.splits().filter_map(|(index, behind, ahead)| {
        let is_head = match (behind, ahead) {
            ([.., before, "::"], _) if is_name(before) || *before == "crate" => false,
            ([.., "use" | "crate"], _) | (_, [_, "::", ..]) => true,
            _ => false,
        };
        let (_, package) = unavailable.iter().find(|(name, _)| is_head && name == ahead[0])?;
        Some((tokens.range(index).start, package))
    });
    let uses = uses.unique_by(|&(_, package)| package).collect_vec();
    let is_unresolved = errors.iter().any(|it| ["E0432", "E0433", "E0463"].contains(&&*it.code));
    if is_unresolved && !uses.is_empty() {
        let places = uses.iter().map(|&(at, package)| {
            format!("{}: cannot inline `{package}`", origins.place(text, at))
        });
        let packages = uses.iter().map(|(_, package)| package).collect_vec();
        bail!(
            "{}\nA registry crate or a procedural macro must come from the judge. If yours has \
             these, pass --provided {}, or set `provided = {packages:?}` in \
             [package.metadata.judge]. If not, do without them.",
            places.format("\n"),
            packages.iter().format(","),
        );
    }
    let Some(first) = errors.iter().find(|it| it.is_error) else {
        bail!(
            "the solution needs a part of a library that does not compile as one file, such as an \
             `impl` that uses a registry crate or `include_str!`"
        );
    };
    Ok(origins.place(text, first.site.start))
}
