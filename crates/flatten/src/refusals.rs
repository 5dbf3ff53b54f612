//! Explains, by file and line, why a bundle will not do for a judge.
//!
//! These checks come after the unreachable code is gone, as that code may do anything.

use std::collections::HashSet;

use anyhow::{bail, ensure, Result};
use itertools::Itertools;

use crate::link::path_start;
use crate::rustc::{Finding, Rustc};
use crate::source::Bundle;
use crate::text::{calls_macro, is_macro_call, is_name, Text, Tokens};

/// Refuses code that compiles as one file, but would not do on a judge what it does under Cargo.
pub fn refuse_changes(bundle: &Bundle) -> Result<()> {
    let (text, tokens) = (&bundle.text, Tokens::of(&bundle.text)?);
    refuse_outside_data(text, &tokens)?;
    let (quoting, place) =
        (tokens.macros_that_use("stringify"), |index| text.place(tokens.range(index).start));
    let is_library =
        |name: &str| bundle.libraries.iter().chain(&bundle.own_library).any(|it| it == name);
    for (index, _, ahead) in tokens.splits().filter(|it| quoting.contains(&it.2[0])) {
        let is_rewritten = |it: &[&str]| it[..2] == ["crate", "::"] && is_library(it[2]);
        ensure!(
            !(is_macro_call(ahead) && tokens.inside(index + 2).windows(3).any(is_rewritten)),
            "{}: cannot flatten a path into a library that `{}!` turns into text; import the name \
             with `use`, and pass it alone",
            place(index),
            ahead[0]
        );
    }
    // Linking has narrowed each `pub(crate)` of a library, unless its macro has several callers.
    let is_open = |open| tokens.inside(open).windows(4).any(|it| it == ["pub", "(", "crate", ")"]);
    for (name, open) in tokens.macros().filter(|&(_, open)| is_open(open)) {
        ensure!(
            !bundle.libraries_in(&tokens).iter().any(|it| calls_macro(tokens.within(it), name)),
            "{}: cannot flatten `pub(crate)` in `{name}!`, which several crates call; write `pub`",
            place(open)
        );
    }
    Ok(())
}

/// Refuses the macros that read a file or a variable, which a judge would not have.
fn refuse_outside_data(text: &Text, tokens: &Tokens) -> Result<()> {
    for (index, _, ahead) in tokens.splits() {
        let [name, "!", "(" | "[" | "{", argument, ..] = *ahead else { continue };
        let is_cargos = name == "option_env" && argument.starts_with("\"CARGO");
        if is_cargos || ["env", "include", "include_str", "include_bytes"].contains(&name) {
            let place = text.place(tokens.range(index).start);
            bail!("{place}: cannot flatten `{name}!`; write the value in place");
        }
    }
    Ok(())
}

/// The place of the first error in `bundle`. It is refused if the cause is that a judge lacks a
/// file, a variable or one of the `unavailable` crates.
pub fn locate_fault(
    bundle: &Bundle,
    rustc: &Rustc,
    unavailable: &[(String, String)],
) -> Result<Option<String>> {
    let (text, tokens) = (&bundle.text, Tokens::of(&bundle.text)?);
    refuse_outside_data(text, &tokens)?;
    let errors = rustc.check(text, &[])?;
    if errors.iter().any(Finding::is_unresolved) {
        refuse_crates(text, &tokens, &needed_crates(bundle, &tokens, unavailable))?;
    }
    Ok(errors.iter().find(|it| it.is_error).map(|first| text.place(first.site.start)))
}

/// The package of each of these `crates` that the code needs, with the first token that names it.
/// The errors do not tell, as an import that fails hides those behind it.
fn needed_crates<'a>(
    bundle: &Bundle,
    tokens: &Tokens,
    crates: &'a [(String, String)],
) -> Vec<(usize, &'a String)> {
    let mentions = tokens.splits().filter_map(|(index, behind, ahead)| {
        let (_, package) = crates.iter().find(|(name, _)| name == ahead[0])?;
        let is_head = behind.ends_with(&["crate"]) || path_start(tokens, index).is_some();
        is_head.then_some((index, package))
    });
    // A library's prelude may import from many crates. An import counts only if other code has one
    // of its names, or if no mention is better.
    let starts = tokens.words.iter().positions(|&word| word == "use");
    let imports = starts.map(|at| at..at + tokens.import_at(at).len()).collect_vec();
    let import_at = |index| imports.iter().find(|it| it.contains(&index));
    let outside = tokens.splits().filter(|it| import_at(it.0).is_none()).map(|it| it.2[0]);
    let used: HashSet<&str> = outside.filter(|word| is_name(word)).collect();
    let libraries = bundle.libraries_in(tokens);
    let counts = |&(index, _): &(usize, _)| {
        let is_in_library = libraries.iter().any(|it| it.contains(&tokens.range(index).start));
        let import = import_at(index).filter(|_| is_in_library);
        import.is_none_or(|it| tokens.words[index + 1..it.end].iter().any(|it| used.contains(it)))
    };
    mentions.max_set_by_key(counts).into_iter().unique_by(|it| it.1).collect()
}

fn refuse_crates(text: &Text, tokens: &Tokens, needed: &[(usize, &String)]) -> Result<()> {
    let places = needed.iter().map(|&(index, package)| {
        format!("{}: cannot inline `{package}`", text.place(tokens.range(index).start))
    });
    let packages = needed.iter().map(|(_, package)| package).collect_vec();
    ensure!(
        needed.is_empty(),
        "{}\nA registry crate or a procedural macro must come from the judge. If yours has these, \
         pass --provided {}, or set `provided = {packages:?}` in [package.metadata.judge]. If not, \
         do without them.",
        places.format("\n"),
        packages.iter().format(","),
    );
    Ok(())
}
