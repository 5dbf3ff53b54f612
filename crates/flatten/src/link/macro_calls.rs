//! Gives a path to each call of an exported macro that would no longer find it by name alone.

use anyhow::Result;
use itertools::{izip, Itertools};

use super::exports::needs_another_name;
use crate::source::Unit;
use crate::text::{is_macro_call, Edits, Tokens};

pub fn qualify(units: &mut [Unit], for_2015: bool) -> Result<()> {
    let all_tokens: Vec<Tokens> = units.iter().map(|it| Tokens::of(&it.text)).try_collect()?;
    let exports_of = |library: &str| {
        let position = units.iter().position(|unit| unit.library() == Some(library));
        position.map_or(Vec::new(), |it| all_tokens[it].exported_macros())
    };
    // For each crate, the macros that `#[macro_use] extern crate` brings in, with that crate's name.
    let mut all_imported = vec![Vec::new(); units.len()];
    for (unit, tokens, imported) in izip!(&*units, &all_tokens, &mut all_imported) {
        for (index, _, ahead) in tokens.splits() {
            let ["extern", "crate", name, ..] = *ahead else { continue };
            let Some((_, list)) = tokens.macro_use_before(index) else { continue };
            let library = unit.dependencies.iter().find(|it| it.0 == name);
            let macros = library.into_iter().flat_map(|it| exports_of(&it.1)).map(|it| it.0);
            imported.extend(
                macros.filter(|it| list.is_empty() || list.contains(it)).map(|it| (it, name)),
            );
        }
    }
    let mut texts = Vec::new();
    for (unit, tokens, imported) in izip!(&*units, &all_tokens, &all_imported) {
        let (own, exported) = (tokens.macros().collect_vec(), tokens.exported_macros());
        let has_local_inner_macros = |body: usize| {
            let mark = tokens.words[..body].iter().rposition(|&word| word == "macro_export");
            mark.is_some_and(|mark| tokens.words[mark + 2] == "local_inner_macros")
        };

        let mut edits = Edits::new(&unit.text);
        for (index, behind, ahead) in tokens.splits() {
            // In a macro's pattern, `$name:ident !(…)` only looks like a call.
            let is_fragment =
                matches!((behind, ahead), ([.., "$", _, ":"], ["ident" | "path" | "tt", ..]));
            if !is_macro_call(ahead) || matches!(behind, [.., "::" | "$"]) || is_fragment {
                continue;
            }
            let (name, at) = (ahead[0], tokens.range(index).start);
            let around = exported.iter().find(|(_, body)| body.contains(&index));
            let is_renamed =
                needs_another_name(name, for_2015) && exported.iter().any(|it| it.0 == name);
            // An exported macro finds a name where it is called, so also among its caller's imports.
            let callers = all_imported.iter().flatten().filter(|_| around.is_some());
            let is_hidden =
                around.is_none() && own.iter().any(|&(it, open)| it == name && open < index);
            match (around, imported.iter().chain(callers).find(|it| it.0 == name)) {
                _ if unit.library().is_some() && is_renamed => {
                    edits.insert(at, if around.is_some() { "$crate::" } else { "crate::" })
                }
                (Some((_, body)), _)
                    if unit.library().is_some() && has_local_inner_macros(body.start) =>
                {
                    edits.insert(at, "$crate::")
                }
                (_, Some((_, library))) if !is_hidden => edits.insert(at, format!("::{library}::")),
                _ => {}
            }
        }
        texts.push(edits.apply());
    }
    units.iter_mut().zip(texts).for_each(|(unit, text)| unit.text = text);
    Ok(())
}
