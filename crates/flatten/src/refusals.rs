//! Explains, by file and line, why a bundle will not do for a judge.
//!
//! These checks come after pruning, because code that has been removed may do whatever it likes.

use std::collections::HashSet;

use anyhow::{bail, ensure, Result};
use itertools::Itertools;

use crate::link::path_start;
use crate::rustc::Diagnostic;
use crate::source::Bundle;
use crate::text::{calls_macro, is_macro_call, is_name, MacroDefinition, Text, Tokens};

/// The macros that read a file or an environment variable while the code is compiled.
const READING_MACROS: [&str; 4] = ["env", "include", "include_str", "include_bytes"];

/// Refuses code that compiles as one file, but would not do on a judge what it does under Cargo.
pub fn refuse_changes(bundle: &Bundle) -> Result<()> {
    let tokens = Tokens::of(&bundle.text)?;
    refuse_outside_data(&bundle.text, &tokens)?;
    refuse_quoted_paths(bundle, &tokens)?;
    refuse_shared_pub_crate(bundle, &tokens)
}

/// Refuses the macros that read a file or a variable, which a judge would not have.
fn refuse_outside_data(text: &Text, tokens: &Tokens) -> Result<()> {
    for (index, _, ahead) in tokens.splits() {
        let [name, "!", "(" | "[" | "{", argument, ..] = *ahead else { continue };
        let asks_cargo = name == "option_env" && argument.starts_with("\"CARGO");
        if (asks_cargo || READING_MACROS.contains(&name)) && !tokens.is_switched_off(index) {
            let place = text.place(tokens.range(index).start);
            bail!("{place}: cannot flatten `{name}!`; write the value in place");
        }
    }
    Ok(())
}

/// Linking has turned `algo::gcd` into `crate::algo::gcd`, and `stringify!` would show the change.
fn refuse_quoted_paths(bundle: &Bundle, tokens: &Tokens) -> Result<()> {
    let quoting_macros = tokens.macros_that_use("stringify");
    let libraries = bundle.libraries.iter().chain(&bundle.own_library).collect_vec();
    let is_rewritten_path = |words: &[&str]| {
        words[..2] == ["crate", "::"] && libraries.iter().any(|&library| library == words[2])
    };

    for (index, _, ahead) in tokens.splits() {
        let name = ahead[0];
        if quoting_macros.contains(&name)
            && is_macro_call(ahead)
            && tokens.inside(index + 2).windows(3).any(is_rewritten_path)
            && !tokens.is_switched_off(index)
        {
            bail!(
                "{}: cannot flatten a path into a library that `{name}!` turns into text; import \
                 the name with `use`, and pass it alone",
                bundle.text.place(tokens.range(index).start),
            );
        }
    }
    Ok(())
}

/// Linking narrows each `pub(crate)` of a library to that library's module. It cannot do so in a
/// macro that several crates call, because the right module then differs from call to call.
fn refuse_shared_pub_crate(bundle: &Bundle, tokens: &Tokens) -> Result<()> {
    for MacroDefinition { name, open, .. } in tokens.macro_definitions() {
        if !tokens.inside(open).windows(4).any(|words| words == ["pub", "(", "crate", ")"]) {
            continue;
        }
        let libraries = bundle.libraries_in(tokens);
        ensure!(
            !libraries.iter().any(|library| calls_macro(tokens.within(library), name)),
            "{}: cannot flatten `pub(crate)` in `{name}!`, which several crates call; write `pub`",
            bundle.text.place(tokens.range(open).start)
        );
    }
    Ok(())
}

/// Refuses a `bundle` that does not compile, if the cause of its `errors` is that a judge lacks a file,
/// a variable or one of the `unavailable` crates.
pub fn refuse_what_judges_lack(
    bundle: &Bundle,
    errors: &[Diagnostic],
    unavailable: &[(String, String)],
) -> Result<()> {
    let tokens = Tokens::of(&bundle.text)?;
    refuse_outside_data(&bundle.text, &tokens)?;
    if errors.iter().any(Diagnostic::is_unresolved) {
        refuse_crates(&bundle.text, &needed_crates(bundle, &tokens, unavailable))?;
    }
    Ok(())
}

/// A path that starts with the name of a crate that the judge lacks.
struct CrateMention<'a> {
    /// The first byte of the name.
    at: usize,
    package: &'a str,
    /// Whether the path is in a library's `use` item, none of whose names any other code has.
    is_idle_import: bool,
}

/// The first mention of each `unavailable` crate that the code needs. The compiler's errors do not
/// name all of these crates, because an import that fails hides the errors behind it.
fn needed_crates<'a>(
    bundle: &Bundle,
    tokens: &Tokens,
    unavailable: &'a [(String, String)],
) -> Vec<CrateMention<'a>> {
    let libraries = bundle.libraries_in(tokens);
    let imports = (tokens.words.iter().positions(|&word| word == "use"))
        .map(|first| first..first + tokens.import_at(first).len())
        .collect_vec();
    let import_around = |index: usize| imports.iter().find(|import| import.contains(&index));
    let names_in_use: HashSet<&str> = (tokens.words.iter().enumerate())
        .filter(|&(index, word)| import_around(index).is_none() && is_name(word))
        .map(|(_, &word)| word)
        .collect();

    let mut mentions = Vec::new();
    for (index, behind, ahead) in tokens.splits() {
        let Some((_, package)) = unavailable.iter().find(|(name, _)| name == ahead[0]) else {
            continue;
        };
        let starts_a_path = behind.ends_with(&["crate"]) || path_start(tokens, index).is_some();
        if !starts_a_path || tokens.is_switched_off(index) {
            continue;
        }
        let at = tokens.range(index).start;
        let is_idle_import = libraries.iter().any(|library| library.contains(&at))
            && import_around(index).is_some_and(|import| {
                !tokens.words[index + 1..import.end].iter().any(|word| names_in_use.contains(word))
            });
        mentions.push(CrateMention { at, package, is_idle_import });
    }

    // A library's prelude may import from many crates, of which the solution needs few.
    if mentions.iter().any(|mention| !mention.is_idle_import) {
        mentions.retain(|mention| !mention.is_idle_import);
    }
    mentions.into_iter().unique_by(|mention| mention.package).collect()
}

fn refuse_crates(text: &Text, needed: &[CrateMention]) -> Result<()> {
    if needed.is_empty() {
        return Ok(());
    }
    let places = needed
        .iter()
        .map(|mention| format!("{}: cannot inline `{}`", text.place(mention.at), mention.package));
    let packages = needed.iter().map(|mention| mention.package).collect_vec();
    bail!(
        "{}\nA registry crate or a procedural macro must come from the judge. If yours has these, \
         pass --provided {}, or set `provided = {packages:?}` in [package.metadata.judge]. If not, \
         do without them.",
        places.format("\n"),
        packages.join(","),
    )
}
