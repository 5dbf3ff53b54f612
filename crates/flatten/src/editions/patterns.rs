//! The changes between editions that the order of calls does not show.
//!
//! Some change only a constant, and are found by their tokens. Others are in a function that could
//! not be compared. For those, rustc's own lints serve, although they raise false alarms.

use super::changes::Change;
use crate::text::{is_macro_call, Tokens};

/// The two editions that are compared.
#[derive(Clone, Copy)]
pub struct EditionPair<'a> {
    pub older: &'a str,
    newer: &'a str,
}

impl<'a> EditionPair<'a> {
    pub fn of(one: &'a str, other: &'a str) -> Self {
        Self { older: one.min(other), newer: one.max(other) }
    }

    /// Whether the newer edition has the changes that came with `edition`, and the older has not.
    fn differ_by(self, edition: &str) -> bool {
        self.older < edition && edition <= self.newer
    }
}

/// A lint of rustc that finds code whose meaning an edition has changed.
pub struct Lint {
    pub name: &'static str,
    /// What has changed.
    pub what: &'static str,
    edition: &'static str,
}

const IF_LET: &str = "how long a temporary of this `if let` lives";

const LINTS: [Lint; 5] = [
    Lint { edition: "2021", name: "array_into_iter", what: "`into_iter` of an array" },
    Lint {
        edition: "2021",
        name: "rust_2021_incompatible_closure_captures",
        what: "what this closure captures",
    },
    Lint { edition: "2024", name: "boxed_slice_into_iter", what: "`into_iter` of a boxed slice" },
    Lint { edition: "2024", name: "if_let_rescope", what: IF_LET },
    Lint {
        edition: "2024",
        name: "tail_expr_drop_order",
        what: "how long a temporary of this last expression lives",
    },
];

/// The lints for the changes between the two `editions`.
pub fn lints(editions: EditionPair) -> Vec<Lint> {
    LINTS.into_iter().filter(|lint| editions.differ_by(lint.edition)).collect()
}

/// The changes that are found by their tokens. `is_compared` tells whether a byte is in a function
/// whose calls were compared.
pub fn in_text(
    tokens: &Tokens,
    editions: EditionPair,
    is_compared: impl Fn(usize) -> bool,
) -> Vec<Change> {
    let mut changes = Vec::new();
    for index in 0..tokens.words.len() {
        let at = tokens.range(index).start;
        let mut report = |what: &str| changes.push(Change { at, what: what.into() });

        if editions.differ_by("2021") {
            if is_panic_with_lone_braces(tokens, index) {
                report("what this message makes of its braces");
            }
            if may_pick_another_rule(tokens, index, "pat", is_or_pattern) {
                report("what `pat` matches");
            }
        }
        if editions.differ_by("2024") {
            if may_pick_another_rule(tokens, index, "expr", is_new_expression) {
                report("what `expr` matches");
            }
            if is_if_let_borrowing_into_else(tokens, index) && !is_compared(at) {
                report(IF_LET);
            }
        }
    }
    changes
}

/// Whether a call such as `panic!("{count}")` is at `index`: its message has braces, and no
/// arguments follow. Before edition 2021, such a message is no format string.
fn is_panic_with_lone_braces(tokens: &Tokens, index: usize) -> bool {
    let arguments_before_message = match tokens.words[index] {
        "panic" | "unreachable" => 0,
        "assert" | "debug_assert" => 1,
        _ => return false,
    };
    if !is_macro_call(&tokens.words[index..]) {
        return false;
    }

    let arguments = tokens.arguments(index + 2);
    let Some([message]) = arguments.get(arguments_before_message..) else { return false };
    let [literal] = tokens.words[message.clone()] else { return false };
    let is_string = literal.ends_with(['"', '#']);
    // The braces of an escape such as `\u{41}` mean the same in every edition.
    is_string && literal.replace("\\u{", "").contains('{')
}

/// Tells whether a macro's argument at an index is one that a fragment matches in only one edition.
type IsAffected = fn(&Tokens, usize) -> bool;

/// From edition 2021 on, the fragment `pat` matches all of `A | B`, and not only `A`.
fn is_or_pattern(tokens: &Tokens, index: usize) -> bool {
    tokens.words[index] == "|"
}

/// From edition 2024 on, the fragment `expr` also matches `const { … }` and a lone `_`.
fn is_new_expression(tokens: &Tokens, index: usize) -> bool {
    const SEPARATORS: [&str; 10] = ["(", "[", "{", ",", ";", ">", "=", ")", "]", "}"];
    match tokens.words[index - 1..] {
        [_, "const", "{", ..] => true,
        [before, "_", after, ..] => SEPARATORS.contains(&before) && SEPARATORS.contains(&after),
        _ => false,
    }
}

/// Whether a macro's pattern has this kind of `fragment` at `index`, and some call of the macro may
/// match another rule in the other edition. If the macro has only one rule, the call would not
/// compile there, so no change could go unnoticed.
fn may_pick_another_rule(
    tokens: &Tokens,
    index: usize,
    fragment: &str,
    is_affected: IsAffected,
) -> bool {
    if !tokens.words[index..].starts_with(&[":", fragment]) {
        return false;
    }
    let around = tokens.macro_definitions().filter(|definition| definition.contains(index));
    let Some(innermost) = around.last() else { return false };

    // Each rule has one `=>`.
    let rules = tokens.children(innermost.open).filter(|&child| tokens.words[child] == ">").count();
    if rules < 2 {
        return false;
    }

    tokens.splits().any(|(call, _, ahead)| {
        let is_call = ahead[0] == innermost.name && is_macro_call(ahead);
        is_call && tokens.children(call + 2).any(|argument| is_affected(tokens, argument))
    })
}

/// Whether `index` is the `let` of an `if let` that borrows a `RefCell` and has an `else`. From
/// edition 2024 on, the borrow ends before the `else`. The lint `if_let_rescope` misses this case.
fn is_if_let_borrowing_into_else(tokens: &Tokens, index: usize) -> bool {
    let (behind, ahead) = tokens.words.split_at(index);
    if ahead[0] != "let" || !behind.ends_with(&["if"]) {
        return false;
    }

    // The pattern may have braces too, so the block is the first one after the `=`.
    let block = (index..tokens.words.len())
        .filter(|&later| tokens.enclosing(later) == tokens.enclosing(index))
        .skip_while(|&later| tokens.words[later] != "=")
        .find(|&later| tokens.words[later] == "{");
    let Some(open) = block else { return false };

    let borrows = tokens.words[index..open].iter().any(|word| word.contains("borrow"));
    let has_else = tokens.words.get(tokens.partner(open) + 1) == Some(&"else");
    borrows && has_else
}
