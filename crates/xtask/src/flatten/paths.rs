//! Points paths and visibilities at the modules that the crates have become.

use std::ops::Range;

use anyhow::{ensure, Result};
use itertools::Itertools;

use super::edits::Edits;
use super::homes::Homes;
use super::source::Crate;
use super::tokens::{is_name, Tokens};

pub fn rewrite(crates: &mut [Crate], homes: &Homes) -> Result<()> {
    let texts: Vec<String> = crates.iter().map(|it| rewritten(it, crates, homes)).try_collect()?;
    crates.iter_mut().zip(texts).for_each(|(unit, text)| unit.text = text);
    Ok(())
}

fn rewritten(unit: &Crate, crates: &[Crate], homes: &Homes) -> Result<String> {
    let tokens = Tokens::of(&unit.text)?;
    let exported = exported_macros(&tokens);
    let home = homes.path(unit.library.as_deref());
    let mut edits = Edits::new(&unit.text);
    for (index, behind, ahead) in tokens.splits() {
        let range = tokens.range(index);
        let in_macro = exported.iter().find(|(_, body)| body.contains(&index));
        match (behind, ahead, in_macro) {
            _ if ahead[0] == "crate" && unit.library.is_none() => {}
            ([.., "$"], ["crate", ..], _) => edits.replace(range, &home),
            // In an exported macro, a plain `crate` is that of the caller.
            ([.., "pub", "("], ["crate", ")", ..], Some(_)) => {}
            (_, ["crate", ..], Some((name, _))) => {
                edits.replace(range, homes.path(only_caller(name, crates)?));
            }
            // What was private to the library stays so, or it could hide a method of the user's.
            ([.., "pub", "("], ["crate", ")", ..], _) => edits.replace(range, format!("in {home}")),
            (_, ["crate", ..], _) => edits.replace(range, &home),
            _ => {}
        }

        let Some((name, library)) = unit.dependencies.iter().find(|it| it.0 == ahead[0]) else {
            continue;
        };
        let is_contested = homes.contested.contains(name);
        let start = match (behind, ahead) {
            (_, [_, "::", "<", ..]) | ([.., "$" | "."], _) => continue,
            ([.., before, "::"], _) if continues_a_path(before) => continue,
            ([.., "::"], _) => tokens.range(index - 1).start,
            // Only the compiler can tell what such a name means here.
            _ if is_contested => continue,
            ([.., "use"], _) | (_, [_, "::", ..]) => tokens.range(index).start,
            _ => continue,
        };
        let path = homes.path(Some(if is_contested { name } else { library }));
        edits.replace(start..tokens.range(index).end, path);
    }
    Ok(edits.apply())
}

/// Whether a `::` after `word` is within a path, and not at its head as in `use ::a`.
fn continues_a_path(word: &str) -> bool {
    is_name(word) || ["crate", "self", "super", "Self"].contains(&word)
}

/// The name and the tokens of each `#[macro_export]` macro.
fn exported_macros<'a>(tokens: &Tokens<'a>) -> Vec<(&'a str, Range<usize>)> {
    let marks = tokens.words.iter().positions(|&word| word == "macro_export");
    let marked = marks.filter_map(|mark| tokens.macros().find(|&(_, open)| open > mark));
    marked.map(|(name, open)| (name, open..tokens.partner(open))).collect()
}

fn only_caller<'a>(name: &str, crates: &'a [Crate]) -> Result<Option<&'a str>> {
    let calls = |unit: &&Crate| Tokens::of(&unit.text).is_ok_and(|it| it.calls_macro(name));
    let callers = crates.iter().filter(calls).collect_vec();
    ensure!(
        callers.len() <= 1,
        "cannot flatten `crate` in the macro `{name}`, which several crates call; write `$crate`",
    );
    Ok(callers.first().and_then(|caller| caller.library.as_deref()))
}
