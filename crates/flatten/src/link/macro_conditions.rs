//! Decides the conditions that loading had to leave, as they depend on who calls a macro.
//!
//! There are two kinds. A feature in an exported macro is a feature of the macro's caller. And the
//! argument in `when!(ONLINE_JUDGE, …)` is a condition if the macro puts it in one, as `#[cfg($c)]`.

use std::collections::HashSet;

use anyhow::{Context, Result};

use super::parsed::{ask_callers, Parsed};
use crate::load::{replace_features, replace_judges};
use crate::text::{is_macro_call, Edits, MacroDefinition, Tokens};

/// Each of the `crates` has its own `edits`.
pub fn decide(crates: &[Parsed], edits: &mut [Edits]) -> Result<()> {
    let takes_conditions = macros_that_take_conditions(crates);
    let mut called_with_judge_condition = HashSet::new();

    for (parsed, edits) in crates.iter().zip(&mut *edits) {
        let tokens = &parsed.tokens;
        for (index, _, ahead) in tokens.splits() {
            let condition = if is_macro_call(ahead) && takes_conditions.contains(ahead[0]) {
                tokens.conditions_within(index + 2)
            } else {
                tokens.condition_at(index)
            };
            let is_on = |feature: &str| is_on_at(crates, parsed, index, feature);
            replace_features(tokens, &condition, edits, is_on)?;
            if replace_judges(tokens, &condition, edits) {
                called_with_judge_condition.insert(ahead[0]);
            }
        }
    }

    for (parsed, edits) in crates.iter().zip(edits) {
        for definition in parsed.tokens.macro_definitions() {
            if called_with_judge_condition.contains(definition.name) {
                accept_any_condition(&parsed.tokens, definition, edits);
            }
        }
    }
    Ok(())
}

/// Whether `feature` is on for the token at `index` of the crate `parsed`.
fn is_on_at(crates: &[Parsed], parsed: &Parsed, index: usize, feature: &str) -> Result<bool> {
    let Some(MacroDefinition { name, .. }) = parsed.exported_macro_at(index) else {
        return Ok(parsed.unit.source.features.contains(feature));
    };
    ask_callers(crates, name, |caller| caller.source.features.contains(feature)).with_context(
        || {
            format!(
                "cannot flatten the macro `{name}`, as its callers differ in the feature \
             `{feature}`; put the `cfg` on the macro itself"
            )
        },
    )
}

fn macros_that_take_conditions<'a>(crates: &[Parsed<'a>]) -> HashSet<&'a str> {
    let mut names = HashSet::new();
    for Parsed { tokens, .. } in crates {
        for definition in tokens.macro_definitions() {
            if !condition_variables(tokens, definition).is_empty() {
                names.insert(definition.name);
            }
        }
    }
    names
}

/// The names of the macro's variables that stand in a condition, as `c` does in `#[cfg(not($c))]`.
fn condition_variables<'a>(tokens: &Tokens<'a>, definition: MacroDefinition) -> Vec<&'a str> {
    (definition.open..definition.close)
        .flat_map(|index| tokens.condition_at(index))
        .filter(|&index| tokens.words[index] == "$")
        .map(|dollar| tokens.words[dollar + 1])
        .collect()
}

/// A judge's name has become `all()`, which a pattern such as `$c:ident` would no longer match.
/// This widens such a pattern to `$c:meta`.
fn accept_any_condition(tokens: &Tokens, definition: MacroDefinition, edits: &mut Edits) {
    let variables = condition_variables(tokens, definition);
    for index in definition.open..definition.close {
        let variable = match tokens.words[index..] {
            // `$($c:tt)*` takes any number of tokens already.
            ["$", _, ":", "tt", ")", "*" | "+", ..] => continue,
            ["$", variable, ":", "ident" | "tt", ..] => variable,
            _ => continue,
        };
        if variables.contains(&variable) {
            edits.replace(tokens.range(index + 3), "meta");
        }
    }
}
