//! Points paths and visibilities at the modules that the crates have become.

use std::iter::successors;
use std::ops::Range;

use anyhow::{anyhow, Result};
use itertools::Itertools;

use super::layout::{passed_to_macros, Layout};
use crate::load::replace_features;
use crate::source::Unit;
use crate::text::{is_name, Edits, Tokens};

struct Parsed<'a> {
    unit: &'a Unit<'a>,
    tokens: Tokens<'a>,
    exported: Vec<(&'a str, Range<usize>)>,
}

impl Parsed<'_> {
    fn exported_macro_at(&self, index: usize) -> Option<&str> {
        self.exported.iter().find(|(_, body)| body.contains(&index)).map(|it| it.0)
    }
}

pub fn rewrite(units: &mut [Unit], layout: &Layout) -> Result<()> {
    let mut all = Vec::new();
    for unit in &*units {
        let tokens = Tokens::of(&unit.text)?;
        all.push(Parsed { unit, exported: tokens.exported_macros(), tokens });
    }
    let quoting = all.iter().flat_map(|it| it.tokens.macros_that_use("stringify")).collect_vec();
    let texts: Vec<String> =
        all.iter().map(|it| rewritten(it, &all, layout, &quoting)).try_collect()?;
    units.iter_mut().zip(texts).for_each(|(unit, text)| unit.text = text);
    Ok(())
}

/// The `quoting` macros turn their arguments into text.
fn rewritten(parsed: &Parsed, all: &[Parsed], layout: &Layout, quoting: &[&str]) -> Result<String> {
    let Parsed { unit, tokens, .. } = parsed;
    let own_path = layout.path(unit.library());
    let everyones = all.iter().flat_map(|it| &it.unit.dependencies).collect_vec();
    let mut edits = Edits::new(&unit.text);
    // The macro may need a bare name. A glob brings that in, and yields to any other of the name.
    for (name, call) in passed_to_macros(unit, tokens).into_iter().unique() {
        edits.insert(call, format!("pub use crate::{}::*;\n", layout.top(name)));
    }
    for (index, behind, ahead) in tokens.splits() {
        let (word, range) = (ahead[0], tokens.range(index));
        if !["crate", "cfg", "cfg_attr", "cfg_select"].contains(&word)
            && !everyones.iter().any(|it| it.0 == word)
        {
            continue;
        }
        // An exported macro means by `crate`, by a feature and by a library what its caller does.
        let in_macro = parsed.exported_macro_at(index);
        match (behind, ahead, in_macro) {
            (_, ["cfg" | "cfg_attr" | "cfg_select", ..], Some(name)) => {
                replace_features(tokens, index, &mut edits, |feature| {
                    let is_on = for_callers(name, all, |it| it.source.features.contains(feature));
                    is_on.ok_or_else(|| anyhow!("cannot flatten the macro `{name}`, as its callers differ in the feature `{feature}`; put the `cfg` on the macro itself"))
                })?
            }
            ([.., "extern"], ..) => {}
            _ if word == "crate" && unit.library().is_none() => {}
            ([.., "$"], ["crate", ..], _) => edits.replace(range, &own_path),
            ([.., "pub", "("], ["crate", ")", ..], Some(name)) => {
                if let Some(library @ Some(_)) =
                    for_callers(name, all, |it| it.library().map(String::from))
                {
                    edits.replace(range, format!("in {}", layout.path(library.as_deref())));
                }
            }
            (_, ["crate", ..], Some(name)) => {
                let path = for_callers(name, all, |it| layout.path(it.library()));
                edits.replace(range, path.ok_or_else(|| anyhow!("cannot flatten `crate` in the macro `{name}`, which several crates call; write `$crate`"))?);
            }
            // What was private to the library stays so, or it could hide a method of the user's.
            ([.., "pub", "("], ["crate", ")", ..], _) => {
                edits.replace(range, format!("in {own_path}"))
            }
            (_, ["crate", ..], _) => edits.replace(range, &own_path),
            _ => {}
        }

        let callers = everyones.iter().copied().filter(|_| in_macro.is_some());
        let Some((name, library)) = unit.dependencies.iter().chain(callers).find(|it| it.0 == word)
        else {
            continue;
        };
        let clashes = layout.clashing.contains(name);
        let start = match (behind, ahead) {
            (_, [_, "::", "<", ..]) | ([.., "$" | "."], _) => continue,
            ([.., before, "::"], _) if continues_a_path(before) => continue,
            ([.., "::"], _) => tokens.range(index - 1).start,
            // Only the compiler can tell what such a name means here.
            _ if clashes => continue,
            ([.., "use"], _) | (_, [_, "::", ..]) => tokens.range(index).start,
            _ => continue,
        };
        // At the binary's root the path works as it is, and a macro that prints it needs it so.
        let mut around = successors(tokens.enclosing(index), |&open| tokens.enclosing(open));
        let is_quoted = around
            .clone()
            .any(|open| matches!(tokens.words[..open], [.., name, "!"] if quoting.contains(&name)));
        let is_at_root = unit.library().is_none()
            && !around
                .any(|open| matches!(tokens.words[..open], [.., "mod" | "!", name] if name != "!"));
        if is_quoted && is_at_root && name == library && start == tokens.range(index).start {
            continue;
        }
        let path = layout.path(Some(if clashes { name } else { library }));
        edits.replace(start..tokens.range(index).end, path);
    }
    Ok(edits.apply())
}

/// Whether a `::` after `word` is within a path, and not at its head as in `use ::a`.
fn continues_a_path(word: &str) -> bool {
    is_name(word) || ["crate", "self", "super", "Self"].contains(&word)
}

/// What `ask` says of the crates in which the exported macro `name` is expanded, if they agree.
/// If there is none, it is what it says of the binary.
fn for_callers<T: PartialEq>(name: &str, all: &[Parsed], ask: impl Fn(&Unit) -> T) -> Option<T> {
    let (mut macros, mut done, mut answers) = (vec![name], 0, Vec::new());
    while let Some(&name) = macros.get(done) {
        for parsed in all {
            for call in parsed.tokens.words.windows(2).positions(|pair| pair == [name, "!"]) {
                match parsed.exported_macro_at(call) {
                    Some(outer) => macros.extend((!macros.contains(&outer)).then_some(outer)),
                    None => answers.push(ask(parsed.unit)),
                }
            }
        }
        done += 1;
    }
    answers.iter().all_equal().then(|| answers.pop().unwrap_or_else(|| ask(all[0].unit)))
}
