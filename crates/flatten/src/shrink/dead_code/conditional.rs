//! What code under a `#[cfg]` may need. The compiler sees only the code for this machine.

use std::collections::HashSet;

use crate::text::{names_in, Tokens};

/// Every name in conditional code, and those that it leads to through macros and renamed imports.
pub fn mentions<'a>(tokens: &Tokens<'a>) -> HashSet<&'a str> {
    let mut names = HashSet::new();
    let mut leads: Vec<(&str, &[&str])> =
        tokens.macros().map(|(name, open)| (name, tokens.inside(open))).collect();
    for (index, _, ahead) in tokens.splits() {
        let code = match ahead {
            ["#", "[", "cfg" | "cfg_attr", ..] => tokens.statement(index),
            // All of the module that it stands in.
            ["#", "!", "[", "cfg", ..] => {
                tokens.enclosing(index).map_or(ahead, |open| tokens.inside(open))
            }
            ["use", ..] => {
                let renames = tokens.statement(index).windows(3).filter(|it| it[1] == "as");
                leads.extend(renames.map(|rename| (rename[2], &rename[..1])));
                continue;
            }
            _ => continue,
        };
        names.extend(code.iter().flat_map(|word| names_in(word)));
    }
    while let Some(index) = leads.iter().position(|(name, _)| names.contains(name)) {
        names.extend(leads.swap_remove(index).1.iter().flat_map(|word| names_in(word)));
    }
    names
}
