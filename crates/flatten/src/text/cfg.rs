//! Finds conditions in a list of tokens, and tells their values.
//!
//! A *condition* is what stands in `#[cfg(…)]`, `#[cfg_attr(…, …)]` or `cfg!(…)`.

use std::iter::once;
use std::ops::Range;

use itertools::Itertools;

use super::{is_name, Tokens};

/// These hold only while a tool other than the compiler reads the code, or while tests are built.
const TOOL_CONDITIONS: [&str; 7] =
    ["test", "doctest", "doc", "docsrs", "clippy", "miri", "rustfmt"];

impl Tokens<'_> {
    /// If a `cfg` of any form starts at `index`, the indices of the tokens of its conditions.
    pub fn condition_at(&self, index: usize) -> Vec<usize> {
        let first_argument = |open| self.arguments(open).into_iter().take(1).flatten().collect();
        match self.words[index..] {
            ["cfg" | "cfg_attr", "(", ..] => first_argument(index + 1),
            ["cfg", "!", "(" | "[" | "{", ..] => first_argument(index + 2),
            ["cfg_select", "!", "(" | "[" | "{", ..] => self.conditions_within(index + 2),
            _ => Vec::new(),
        }
    }

    /// The tokens that may be conditions in the macro call whose bracket is at `open`. They stand
    /// directly in that bracket, or within `all`, `any` and `not`.
    pub fn conditions_within(&self, open: usize) -> Vec<usize> {
        let is_operator = |bracket: usize| ["all", "any", "not"].contains(&self.words[bracket - 1]);
        let may_be_condition = |&index: &usize| {
            self.brackets_around(index).take_while(|&bracket| bracket != open).all(is_operator)
        };
        (open + 1..self.partner(open)).filter(may_be_condition).collect()
    }

    /// The value of the `condition` that has these tokens, or `None` if it depends on the judge.
    pub fn value_of(&self, condition: &Range<usize>) -> Option<bool> {
        let operands = || {
            let arguments = self.arguments(condition.start + 1);
            arguments.iter().map(|operand| self.value_of(operand)).collect_vec()
        };
        match self.words[condition.clone()] {
            [name] if TOOL_CONDITIONS.contains(&name) => Some(false),
            ["false"] => Some(false),
            ["true"] => Some(true),
            ["not", "(", ..] => operands().first()?.map(|holds| !holds),
            ["all", "(", ..] => combine(&operands(), false),
            ["any", "(", ..] => combine(&operands(), true),
            _ => None,
        }
    }

    /// The value of the condition of the `#[cfg]` or `#[cfg_attr]` whose `[` is at `open`.
    pub fn value_of_attribute(&self, open: usize) -> Option<bool> {
        self.value_of(self.arguments(open + 2).first()?)
    }

    /// Whether a `#[cfg]` that is false on every judge leads the statement around `index`, or any
    /// statement further out. Loading removes most such code, but not that within a macro.
    pub fn is_switched_off(&self, index: usize) -> bool {
        let is_false_cfg = |open: usize| {
            self.words[open..].starts_with(&["[", "cfg", "("])
                && self.value_of_attribute(open) == Some(false)
        };
        let mut levels = once(index).chain(self.brackets_around(index));
        levels.any(|level| self.statement_before(level).any(is_false_cfg))
    }

    /// The tokens of the same statement and the same bracket before `index`, the nearest first.
    fn statement_before(&self, index: usize) -> impl Iterator<Item = usize> + '_ {
        let parent = self.enclosing(index);
        let first = parent.map_or(0, |open| open + 1);
        (first..index)
            .rev()
            .filter(move |&earlier| self.enclosing(earlier) == parent)
            .take_while(|&earlier| ![";", ",", "}"].contains(&self.words[earlier]))
    }
}

/// The value of `all` or `any`. One operand with the `decisive` value settles it, even if other
/// operands are unknown. That value is false for `all`, and true for `any`.
fn combine(operands: &[Option<bool>], decisive: bool) -> Option<bool> {
    if operands.contains(&Some(decisive)) {
        Some(decisive)
    } else if operands.contains(&None) {
        None
    } else {
        Some(!decisive)
    }
}

/// Whether `word` names a condition that only the flag `--cfg` sets, such as `local`.
pub fn is_custom(word: &str) -> bool {
    const OPERATORS: [&str; 3] = ["all", "any", "not"];
    const BUILT_IN: [&str; 5] = ["feature", "unix", "windows", "debug_assertions", "panic"];
    is_name(word)
        && !word.starts_with("target_")
        && !OPERATORS.contains(&word)
        && !BUILT_IN.contains(&word)
        && !TOOL_CONDITIONS.contains(&word)
}
