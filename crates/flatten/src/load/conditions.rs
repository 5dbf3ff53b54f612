//! Decides the conditions that are the same on every judge.
//!
//! Two kinds of condition are replaced by a constant, wherever a `cfg` of any form has them:
//!
//! - A judge knows no Cargo feature, so `feature = "…"` gets the value that it has under Cargo.
//! - Code asks whether it is on a judge with `ONLINE_JUDGE` or `atcoder`. Most judges set neither,
//!   but the file only ever runs on a judge, so both are true.
//!
//! A condition on the judge's machine, such as `windows`, stays for the judge's compiler to decide.

use std::collections::BTreeSet;

use anyhow::Result;
use itertools::Itertools;

use crate::text::{Edits, Text, Tokens};

/// A condition that always holds. Compilers before 1.88 have no `cfg(true)`.
const TRUE: &str = "all()";
/// A condition that never holds.
const FALSE: &str = "any()";

/// Codeforces is reported to pass the first of these to `--cfg`, and AtCoder passes the second.
const JUDGE_CONDITIONS: [&str; 2] = ["ONLINE_JUDGE", "atcoder"];

/// Other judges set a variable instead, which `option_env!` reads while the file is compiled.
const JUDGE_VARIABLES: [&str; 2] = ["ONLINE_JUDGE", "ATCODER"];

/// The text with each feature and each test for a judge replaced by its value, and each true
/// `cfg_attr` by its attributes.
pub fn decide(text: &Text, features: &BTreeSet<String>) -> Result<Text> {
    // Most files have nothing to decide, and searching is much faster than making tokens.
    let mut clues = ["feature", "cfg_attr", "option_env"].into_iter().chain(JUDGE_CONDITIONS);
    if !clues.any(|clue| text.contains(clue)) {
        return Ok(text.clone());
    }

    let tokens = Tokens::of(text)?;
    let mut edits = Edits::new(text);
    let exported = tokens.exported_macros();
    for index in tokens.words.iter().positions(|word| word.starts_with("cfg")) {
        let condition = tokens.condition_at(index);
        replace_judges(&tokens, &condition, &mut edits);
        // An exported macro sees the features of the crate that calls it. Linking decides those.
        if !exported.iter().any(|definition| definition.contains(index)) {
            replace_features(&tokens, &condition, &mut edits, |name| Ok(features.contains(name)))?;
        }
        expand_true_cfg_attr(&tokens, index, &mut edits);
    }
    replace_judge_variables(&tokens, &mut edits);

    if edits.is_empty() {
        return Ok(text.clone());
    }
    // One change can make another possible, as when a `cfg_attr` depends on a feature.
    decide(&edits.apply(), features)
}

/// Replaces each `feature = "…"` among the tokens of a `condition` by its value.
pub fn replace_features(
    tokens: &Tokens,
    condition: &[usize],
    edits: &mut Edits,
    is_on: impl Fn(&str) -> Result<bool>,
) -> Result<()> {
    for &index in condition {
        let ["feature", "=", literal, ..] = tokens.words[index..] else { continue };
        let Ok(name) = syn::parse_str::<syn::LitStr>(literal) else { continue };
        let constant = if is_on(&name.value())? { TRUE } else { FALSE };
        edits.replace(tokens.span(index, index + 2), constant);
    }
    Ok(())
}

/// Makes each judge's name true among the tokens of a `condition`. Returns whether there was one.
pub fn replace_judges(tokens: &Tokens, condition: &[usize], edits: &mut Edits) -> bool {
    let mut has_replaced = false;
    for &index in condition {
        // The name must stand alone, and not as in `$atcoder`, `atcoder = "2"` or `atcoder::run()`.
        let starts_alone = matches!(tokens.words[index - 1], "(" | "[" | "{" | "}" | "," | ";");
        let ends_alone =
            matches!(tokens.words[index + 1..], [")" | "]" | "}" | "," | ";", ..] | ["=", ">", ..]);
        if JUDGE_CONDITIONS.contains(&tokens.words[index]) && starts_alone && ends_alone {
            edits.replace(tokens.range(index), TRUE);
            has_replaced = true;
        }
    }
    has_replaced
}

/// Replaces `option_env!` of a judge's variable by the value that says it is set.
fn replace_judge_variables(tokens: &Tokens, edits: &mut Edits) {
    for (index, behind, ahead) in tokens.splits() {
        let ["option_env", "!", "(" | "[" | "{", variable, ..] = *ahead else { continue };
        if !JUDGE_VARIABLES.contains(&variable.trim_matches('"')) {
            continue;
        }
        let path_length = match behind {
            [.., "::", "std" | "core", "::"] => 3,
            [.., "std" | "core", "::"] => 2,
            _ => 0,
        };
        edits.replace(tokens.span(index - path_length, tokens.partner(index + 2)), "Some(\"1\")");
    }
}

/// If a `cfg_attr` with a true condition stands at `index`, turns `#[cfg_attr(all(), a, b)]` into
/// `#[a] #[b]`. The later steps then see these attributes like any others.
fn expand_true_cfg_attr(tokens: &Tokens, index: usize, edits: &mut Edits) {
    let (behind, ahead) = tokens.words.split_at(index);
    if !behind.ends_with(&["["]) || !ahead.starts_with(&["cfg_attr", "("]) {
        return;
    }
    let open = index + 1;
    let arguments = tokens.arguments(open);
    let [condition, attributes @ ..] = &arguments[..] else { return };
    if attributes.is_empty()
        || tokens.is_in_macro(index)
        || tokens.value_of(condition) != Some(true)
    {
        return;
    }

    let is_inner = behind.ends_with(&["!", "["]);
    let separator = if is_inner { "] #![" } else { "] #[" };
    let expanded = attributes
        .iter()
        .map(|attribute| &edits.text[tokens.span(attribute.start, attribute.end - 1)])
        .join(separator);
    edits.replace(tokens.span(index, tokens.partner(open)), expanded);
}
