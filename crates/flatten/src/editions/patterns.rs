//! The changes between editions that the order of calls does not show.
//!
//! Some change only a constant. Others are in a function that only one of the two listings has, as
//! its caller does not compile in the other edition.

use std::ops::Range;

use super::Change;
use crate::text::{is_macro_call, Tokens};

/// The edition that changed a meaning, the lint that finds the places, and what changed.
const LINTS: [(&str, &str, &str); 5] = [
    ("2021", "array_into_iter", "`into_iter` of an array"),
    ("2021", "rust_2021_incompatible_closure_captures", "what this closure captures"),
    ("2024", "boxed_slice_into_iter", "`into_iter` of a boxed slice"),
    ("2024", "if_let_rescope", IF_LET),
    ("2024", "tail_expr_drop_order", "how long a temporary of this last expression lives"),
];

const IF_LET: &str = "how long a temporary of this `if let` lives";

/// Whether a change that came with `edition` lies between the two `editions`.
fn lies_between(editions: &Range<&str>, edition: &str) -> bool {
    editions.start < edition && edition <= editions.end
}

/// Each lint for a function that was not compared, and what it finds. They work in the older edition.
pub fn lints(editions: &Range<&str>) -> Vec<(&'static str, &'static str)> {
    LINTS.iter().filter(|it| lies_between(editions, it.0)).map(|it| (it.1, it.2)).collect()
}

/// What no lint finds without false alarms. `is_seen` tells the bytes that were compared.
pub fn in_text(
    tokens: &Tokens,
    editions: &Range<&str>,
    is_seen: impl Fn(usize) -> bool,
) -> Vec<Change> {
    let [in_2021, in_2024] = ["2021", "2024"].map(|it| lies_between(editions, it));
    let changes = tokens.splits().filter_map(|(index, behind, ahead)| {
        let at = tokens.range(index).start;
        let what = match ahead {
            ["panic" | "unreachable" | "assert" | "debug_assert", "!", ..]
                if in_2021 && is_macro_call(ahead) && has_lone_braces(tokens, index) =>
            {
                "what this message makes of its braces"
            }
            [":", "pat", ..]
                if in_2021 && may_match_otherwise(tokens, index, |it| it[1] == "|") =>
            {
                "what `pat` matches"
            }
            [":", "expr", ..]
                if in_2024 && may_match_otherwise(tokens, index, is_new_expression) =>
            {
                "what `expr` matches"
            }
            ["let", ..]
                if in_2024
                    && behind.ends_with(&["if"])
                    && borrows_into_else(tokens, index)
                    && !is_seen(at) =>
            {
                IF_LET
            }
            _ => return None,
        };
        Some((at, what.to_owned()))
    });
    changes.collect()
}

/// Whether the macro at `call` has a message with braces and no arguments. Before edition 2021, that
/// is no format string.
fn has_lone_braces(tokens: &Tokens, call: usize) -> bool {
    let conditions = usize::from(tokens.words[call].ends_with("assert"));
    let arguments = tokens.arguments(call + 2);
    let Some([message]) = arguments.get(conditions..) else { return false };
    matches!(&tokens.words[message.clone()], [text] if text.ends_with(['"', '#']) && text.replace("\\u{", "").contains('{'))
}

/// Whether three tokens have in their middle what `expr` matches only from edition 2024 on.
fn is_new_expression(words: &[&str]) -> bool {
    let ends = ["(", "[", "{", ",", ";", ">", "=", ")", "]", "}"];
    words[1..] == ["const", "{"]
        || (words[1] == "_" && ends.contains(&words[0]) && ends.contains(&words[2]))
}

/// Whether the fragment at `index` is in a macro with another rule to fall to, and a call of it has
/// three tokens that `is_affected` accepts. With one rule, a change would not compile.
fn may_match_otherwise(tokens: &Tokens, index: usize, is_affected: fn(&[&str]) -> bool) -> bool {
    let around = tokens.macros().filter(|&(_, open)| (open..tokens.partner(open)).contains(&index));
    around.last().is_some_and(|(name, open)| {
        let is_arrow = |&at: &usize| tokens.words[at] == ">" && tokens.enclosing(at) == Some(open);
        let mut calls =
            tokens.splits().filter(|(.., ahead)| ahead[0] == name && is_macro_call(ahead));
        (open..tokens.partner(open)).filter(is_arrow).count() > 1
            && calls.any(|(call, ..)| {
                let mut middles = call + 3..tokens.partner(call + 2);
                middles.any(|at| {
                    tokens.enclosing(at) == Some(call + 2)
                        && is_affected(&tokens.words[at - 1..=at + 1])
                })
            })
    })
}

/// Whether the `if let` at `index` borrows a `RefCell` and has an `else`. The lint misses that.
fn borrows_into_else(tokens: &Tokens, index: usize) -> bool {
    let mut own =
        (index..tokens.words.len()).filter(|&at| tokens.enclosing(at) == tokens.enclosing(index));
    let block = own
        .find(|&at| tokens.words[at] == "=")
        .and_then(|_| own.find(|&at| tokens.words[at] == "{"));
    block.is_some_and(|open| {
        tokens.words[index..open].iter().any(|word| word.contains("borrow"))
            && tokens.words.get(tokens.partner(open) + 1) == Some(&"else")
    })
}
