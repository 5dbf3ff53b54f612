//! Gives a path to each call of an exported macro that would no longer find it by name alone.

use anyhow::Result;
use itertools::Itertools;

use crate::source::Unit;
use crate::text::{is_macro_call, Edits, Tokens};

/// The attributes whose names a macro is likely to have.
pub const BUILT_IN_ATTRIBUTES: [&str; 11] = [
    "allow", "cold", "deny", "doc", "expect", "forbid", "ignore", "inline", "link", "path", "warn",
];

pub fn qualify(units: &mut [Unit]) -> Result<()> {
    let all_tokens: Vec<Tokens> = units.iter().map(|it| Tokens::of(&it.text)).try_collect()?;
    let exports_of = |library: &str| {
        let position = units.iter().position(|unit| unit.library() == Some(library));
        position.map_or(Vec::new(), |it| all_tokens[it].exported_macros())
    };
    let mut texts = Vec::new();
    for (unit, tokens) in units.iter().zip(&all_tokens) {
        let (own, exported) = (tokens.macros().collect_vec(), tokens.exported_macros());
        // Each macro that `#[macro_use] extern crate` brings into scope, and the crate's name.
        let mut imported = Vec::new();
        for (index, behind, ahead) in tokens.splits() {
            let ([.., "]"], ["extern", "crate", name, ..]) = (behind, ahead) else { continue };
            let Some((_, library)) = unit.dependencies.iter().find(|it| it.0 == *name) else {
                continue;
            };
            if tokens.words[index - 2] == "macro_use" {
                imported.extend(exports_of(library).into_iter().map(|(it, _)| (it, name)));
            }
        }
        let has_local_inner_macros = |body: usize| {
            let mark = tokens.words[..body].iter().rposition(|&word| word == "macro_export");
            mark.is_some_and(|mark| tokens.words[mark + 2] == "local_inner_macros")
        };

        let mut edits = Edits::new(&unit.text);
        for (index, behind, ahead) in tokens.splits() {
            if !is_macro_call(ahead) || matches!(behind, [.., "::" | "$"]) {
                continue;
            }
            let (name, at) = (ahead[0], tokens.range(index).start);
            let around = exported.iter().find(|(_, body)| body.contains(&index));
            let is_renamed =
                BUILT_IN_ATTRIBUTES.contains(&name) && exported.iter().any(|it| it.0 == name);
            match (around, imported.iter().find(|it| it.0 == name)) {
                _ if unit.library().is_some() && is_renamed => {
                    edits.insert(at, if around.is_some() { "$crate::" } else { "crate::" })
                }
                (Some((_, body)), _)
                    if unit.library().is_some() && has_local_inner_macros(body.start) =>
                {
                    edits.insert(at, "$crate::")
                }
                (_, Some((_, library)))
                    if !own.iter().any(|&(it, open)| it == name && open < index) =>
                {
                    edits.insert(at, format!("::{library}::"));
                }
                _ => {}
            }
        }
        texts.push(edits.apply());
    }
    units.iter_mut().zip(texts).for_each(|(unit, text)| unit.text = text);
    Ok(())
}
