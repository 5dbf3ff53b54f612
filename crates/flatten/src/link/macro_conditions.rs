//! Decides the conditions that loading had to leave, as they depend on who calls a macro.

use anyhow::{Context, Result};
use itertools::Itertools;

use super::parsed::{ask_callers, Parsed};
use crate::load::replace_features;
use crate::text::Edits;

/// Decides the features in exported macros. Each of the `crates` has its own `edits`.
pub fn decide(crates: &[Parsed], edits: &mut [Edits]) -> Result<()> {
    for (parsed, edits) in crates.iter().zip(edits) {
        let tokens = &parsed.tokens;
        for index in tokens.words.iter().positions(|word| word.starts_with("cfg")) {
            if let Some(exported) = parsed.exported_macro_at(index) {
                let is_on = |feature: &str| is_on_for_callers(crates, exported.name, feature);
                replace_features(tokens, &tokens.condition_at(index), edits, is_on)?;
            }
        }
    }
    Ok(())
}

/// Whether `feature` is on in the crates that call the exported macro `name`.
fn is_on_for_callers(crates: &[Parsed], name: &str, feature: &str) -> Result<bool> {
    ask_callers(crates, name, |caller| caller.source.features.contains(feature)).with_context(
        || {
            format!(
                "cannot flatten the macro `{name}`, as its callers differ in the feature \
             `{feature}`; put the `cfg` on the macro itself"
            )
        },
    )
}
