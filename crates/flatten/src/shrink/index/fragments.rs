//! Token trees as a macro sees them, and how many of them a fragment such as `$x:expr` takes.
//!
//! This does not parse Rust. It relies on the rule that only a few tokens may follow a fragment in a
//! macro's pattern. A wrong answer only spoils a guess, which the compiler then corrects.

use std::ops::Range;
use std::rc::Rc;

use crate::text::{is_name, Tokens};

/// The operators of several characters. Each is one token to a macro, but several to [`Tokens`].
const OPERATORS: [&str; 23] = [
    "<<=", ">>=", "..=", "...", "..", "->", "=>", "==", "!=", "<=", ">=", "&&", "||", "<<", ">>",
    "+=", "-=", "*=", "/=", "%=", "^=", "&=", "|=",
];

const AFTER_TYPE: [&str; 12] = [",", ";", "=>", "@", "=", "|", ":", ">", ">>", "{", "as", "where"];
const AFTER_PATTERN: [&str; 6] = [",", ";", "=>", "=", "if", "in"];
const AFTER_EXPRESSION: [&str; 4] = [",", ";", "=>", "@"];

#[derive(Clone)]
pub enum Tree<'a> {
    /// One token to a macro, with the `words` that [`Tokens`] splits it into.
    Token { text: &'a str, words: &'a [&'a str] },
    /// A pair of brackets, and what is between them.
    Group { open: &'a str, inside: Rc<[Tree<'a>]>, close: &'a str },
    /// What an outer macro has matched as a type or an expression. An inner macro sees one tree.
    Fragment(Rc<[Tree<'a>]>),
}

impl<'a> Tree<'a> {
    /// The trees that the tokens at these `indices` form. `text` is what the `tokens` were made of.
    pub fn all_of(text: &'a str, tokens: &'a Tokens<'a>, indices: Range<usize>) -> Vec<Self> {
        let mut trees = Vec::new();
        let mut index = indices.start;
        while index < indices.end {
            let partner = tokens.partner(index);
            if partner > index {
                let inside = Self::all_of(text, tokens, index + 1..partner).into();
                let open = tokens.words[index];
                trees.push(Self::Group { open, inside, close: tokens.words[partner] });
                index = partner + 1;
                continue;
            }

            let ahead = &text[tokens.range(index).start..];
            let operator = OPERATORS.iter().find(|&operator| ahead.starts_with(operator));
            let is_lifetime = tokens.words[index] == "'";
            let length =
                if is_lifetime { 2 } else { operator.map_or(1, |operator| operator.len()) };
            let end = indices.end.min(index + length);
            let words = &tokens.words[index..end];
            trees.push(Self::Token { text: &text[tokens.span(index, end - 1)], words });
            index = end;
        }
        trees
    }

    /// The token, or the opening bracket of a group. A fragment has no text.
    pub fn text(&self) -> &'a str {
        match self {
            Self::Token { text, .. } => text,
            Self::Group { open, .. } => open,
            Self::Fragment(_) => "",
        }
    }

    /// Adds all tokens of this tree to `output`.
    pub fn write(&self, output: &mut Vec<&'a str>) {
        match self {
            Self::Token { words, .. } => output.extend(*words),
            Self::Group { open, inside, close } => {
                output.push(open);
                Self::Fragment(Rc::clone(inside)).write(output);
                output.push(close);
            }
            Self::Fragment(inside) => {
                for tree in inside.iter() {
                    tree.write(output);
                }
            }
        }
    }

    fn is_literal(&self) -> bool {
        let text = self.text();
        text.starts_with(|first: char| first.is_ascii_digit())
            || text.ends_with(['"', '\''])
            || matches!(text, "true" | "false")
    }

    /// Whether this is a keyword or a name, which are both identifiers to a macro.
    fn is_identifier(&self) -> bool {
        let text = self.text();
        text != "_"
            && text.starts_with(|first: char| first.is_alphabetic() || first == '_')
            && !text.ends_with(['"', '\''])
    }

    /// Whether this tree is a whole type or a whole expression.
    fn is_operand(&self) -> bool {
        matches!(self, Self::Fragment(_)) || self.is_literal() || is_name(self.text())
    }
}

/// How many trees at the start of `input` make a fragment of this `kind`, such as `expr`.
pub fn fragment_length(kind: &str, input: &[Tree]) -> Option<usize> {
    let text_at = |position: usize| input.get(position).map(Tree::text);
    if kind == "vis" {
        return Some(match input.first() {
            Some(Tree::Fragment(inside)) if fragment_length(kind, inside) == Some(inside.len()) => {
                1
            }
            _ if text_at(0) != Some("pub") => 0,
            _ if text_at(1) == Some("(") => 2,
            _ => 1,
        });
    }

    let first = input.first()?;
    let is_fragment = matches!(first, Tree::Fragment(_));
    let length = match kind {
        "tt" => 1,
        "ident" if first.is_identifier() => 1,
        "lifetime" if first.text().starts_with('\'') => 1,
        "literal" if first.text() == "-" && input.len() > 1 => 2,
        "literal" if first.is_literal() || is_fragment => 1,
        "block" if first.text() == "{" || is_fragment => 1,
        "item" if is_fragment => 1,
        "item" => item_length(input)?,
        "ty" | "path" if !first.is_literal() => length_before(&AFTER_TYPE, input, true),
        "pat" | "pat_param" => length_before(&AFTER_PATTERN, input, false),
        "expr" | "expr_2021" | "stmt" | "meta" => length_before(&AFTER_EXPRESSION, input, false),
        _ => 0,
    };
    (length > 0).then_some(length)
}

/// An item ends with a `;` or with a block, or with both, as `const A: B = B { … };` does.
fn item_length(input: &[Tree]) -> Option<usize> {
    let last = input.iter().position(|tree| matches!(tree.text(), ";" | "{"))?;
    let has_semicolon_too = input.get(last + 1).is_some_and(|tree| tree.text() == ";");
    Some(last + 1 + usize::from(has_semicolon_too))
}

/// The number of trees before the first of the `followers`, or before a second operand, as in `u8 u16`.
/// Neither counts between `<` and `>`, or among the parameters of a closure.
fn length_before(followers: &[&str], input: &[Tree], is_type: bool) -> usize {
    let mut open_angles: usize = 0;
    let mut is_in_parameters = false;
    let mut follows_operand = false;
    for (position, tree) in input.iter().enumerate() {
        let text = tree.text();
        let is_operand = tree.is_operand();
        let is_nested = open_angles > 0 || is_in_parameters;
        if !is_nested && (followers.contains(&text) || (follows_operand && is_operand)) {
            return position;
        }

        let closes_angle = open_angles > 0 && matches!(text, ">" | ">>");
        match text {
            // In an expression, a `<` after an operand compares.
            "<" | "<<" if is_type || is_nested || !follows_operand => open_angles += text.len(),
            "|" if is_in_parameters || !follows_operand => is_in_parameters = !is_in_parameters,
            _ if closes_angle => open_angles = open_angles.saturating_sub(text.len()),
            _ => {}
        }
        follows_operand = is_operand || closes_angle || matches!(text, "(" | "[" | "self" | "?");
    }
    input.len()
}
