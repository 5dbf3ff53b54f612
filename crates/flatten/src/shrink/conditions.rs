//! Finds the conditions in a text, such as `cfg(all(unix, target_arch = "x86"))`.
//!
//! Loading has decided those about features, tests and the judge. The rest depend on the judge's
//! machine or on its flags.

use std::ops::Range;

use crate::text::{is_name, Tokens};

/// These words in a condition are no options, or are options that no judge sets.
const FIXED_WORDS: [&str; 7] = ["all", "any", "not", "test", "doctest", "doc", "docsrs"];

/// A `cfg` of any form, or an `option_env!`.
pub struct Condition {
    /// The first byte.
    pub at: usize,
    pub options: Vec<CfgOption>,
    /// Whether it also depends on something that no build can set, such as a macro's argument.
    is_opaque: bool,
}

/// What Rust calls a configuration option.
pub struct CfgOption {
    /// As `rustc --print cfg` spells it: `unix`, or `target_arch="x86"`.
    pub name: String,
    pub bytes: Range<usize>,
}

impl Condition {
    /// The conditions in `tokens` whose value may differ on a judge.
    pub fn all_in(tokens: &Tokens) -> Vec<Self> {
        let mut conditions = Vec::new();
        for (index, &word) in tokens.words.iter().enumerate() {
            if !word.starts_with("cfg") && word != "option_env" {
                continue;
            }
            let indices = tokens.condition_at(index);
            let condition = Self {
                at: tokens.range(index).start,
                options: indices.iter().filter_map(|&index| option_at(tokens, index)).collect(),
                is_opaque: word == "option_env"
                    || indices.iter().any(|&index| tokens.words[index] == "$"),
            };
            if condition.is_opaque || !condition.options.is_empty() {
                conditions.push(condition);
            }
        }
        conditions
    }

    /// Whether the condition depends on nothing but these `options`.
    pub fn is_decided_by(&self, options: &[String]) -> bool {
        !self.is_opaque && self.options.iter().all(|option| options.contains(&option.name))
    }

    pub fn option_names(&self) -> impl Iterator<Item = String> + '_ {
        self.options.iter().map(|option| option.name.clone())
    }
}

fn option_at(tokens: &Tokens, index: usize) -> Option<CfgOption> {
    let word = tokens.words[index];
    if FIXED_WORDS.contains(&word) || tokens.words[index - 1] == "$" || !is_name(word) {
        return None;
    }
    let last = match tokens.words[index + 1..] {
        ["=", "$", ..] => return None,
        ["=", value, ..] if value.starts_with('"') => index + 2,
        _ => index,
    };
    Some(CfgOption { name: tokens.words[index..=last].concat(), bytes: tokens.span(index, last) })
}
