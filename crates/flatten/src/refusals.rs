//! Explains, by file and line, why a bundle will not do for a judge.
//!
//! These checks come after the unreachable code is gone, as that code may do anything.

use std::collections::HashSet;

use anyhow::{bail, Result};
use itertools::Itertools;

use crate::origins::Origins;
use crate::rustc::Rustc;
use crate::source::Bundle;
use crate::text::{bytes_of, is_macro_call, is_name, Tokens};

/// Refuses code that compiles as one file, but would not do on a judge what it does under Cargo.
pub fn refuse_changes(bundle: &Bundle, origins: &Origins) -> Result<()> {
    refuse_outside_data(&bundle.text, origins)?;
    let (text, tokens) = (&bundle.text, Tokens::of(&bundle.text)?);
    let quoting = tokens.macros_that_use("stringify");
    for (index, _, ahead) in tokens.splits() {
        let place = || origins.place(text, tokens.range(index).start);
        if !is_macro_call(ahead) {
            continue;
        }
        let is_rewritten = |it: &[&str]| {
            it[..2] == ["crate", "::"]
                && bundle.libraries.iter().chain(&bundle.own_library).any(|name| name == it[2])
        };
        if quoting.contains(&ahead[0]) && tokens.inside(index + 2).windows(3).any(is_rewritten) {
            bail!(
                "{}: cannot flatten a path into a library that `{}!` turns into text; import the \
                 name with `use`, and pass it alone",
                place(),
                ahead[0]
            );
        }
    }
    // Linking has narrowed each `pub(crate)` of a library, unless its macro has several callers.
    let is_open = |open| tokens.inside(open).windows(4).any(|it| it == ["pub", "(", "crate", ")"]);
    for (name, open) in tokens.macros().filter(|&(_, open)| is_open(open)) {
        let syntax = syn::parse_file(text)?;
        let mut libraries =
            bundle.libraries_in(&syntax).into_iter().map(|it| tokens.within(&bytes_of(it)));
        if libraries.any(|code| code.windows(3).any(|call| call[0] == name && is_macro_call(call)))
        {
            let place = origins.place(text, tokens.range(open).start);
            bail!("{place}: cannot flatten `pub(crate)` in `{name}!`, which several crates call; write `pub`");
        }
    }
    Ok(())
}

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
    bundle: &Bundle,
    rustc: &Rustc,
    unavailable: &[(String, String)],
    origins: &Origins,
) -> Result<Option<String>> {
    let text = &bundle.text;
    // An import that fails hides the errors behind it, so the crates are looked for in the text.
    let (tokens, errors) = (Tokens::of(text)?, rustc.check(text, &[])?);
    let uses = tokens.splits().filter_map(|(index, behind, ahead)| {
        let is_head = match (behind, ahead) {
            ([.., before, "::"], _) if is_name(before) || *before == "crate" => false,
            ([.., "use" | "crate"], _) | (_, [_, "::", ..]) => true,
            _ => false,
        };
        let (_, package) = unavailable.iter().find(|(name, _)| is_head && name == ahead[0])?;
        Some((index, package))
    });
    // A library's prelude passes on many crates. Those whose names nothing uses are likely not needed.
    let libraries =
        bundle.libraries_in(&syn::parse_file(text)?).into_iter().map(bytes_of).collect_vec();
    let starts = tokens.words.iter().positions(|&word| word == "use");
    let imports = starts.map(|at| at..at + tokens.statement(at).len()).collect_vec();
    let import_at = |index| imports.iter().find(|it| it.contains(&index));
    let used: HashSet<&str> =
        tokens.splits().filter(|it| import_at(it.0).is_none()).map(|it| it.2[0]).collect();
    let is_sure = |&(index, _): &(usize, _)| {
        let is_in_library = libraries.iter().any(|it| it.contains(&tokens.range(index).start));
        let is_used = |word: &&str| is_name(word) && used.contains(word);
        import_at(index)
            .filter(|_| is_in_library)
            .is_none_or(|it| tokens.words[index + 1..it.end].iter().any(is_used))
    };
    let uses = uses.max_set_by_key(is_sure).into_iter().unique_by(|it| it.1).collect_vec();
    let is_unresolved = errors.iter().any(|it| ["E0432", "E0433", "E0463"].contains(&&*it.code));
    if is_unresolved && !uses.is_empty() {
        let places = uses.iter().map(|&(at, package)| {
            format!("{}: cannot inline `{package}`", origins.place(text, tokens.range(at).start))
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
    Ok(errors.iter().find(|it| it.is_error).map(|first| origins.place(text, first.site.start)))
}
