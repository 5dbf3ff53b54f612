//! Expands one call of a `macro_rules!` macro, so that the index can see which items the call makes.
//!
//! The expansion is only read, and never becomes a part of the file. So it need not care for hygiene.

use std::collections::HashMap;
use std::rc::Rc;

use super::fragments::{fragment_length, Tree};

/// The rules of one macro.
pub struct Rules<'a> {
    rules: Vec<Rule<'a>>,
}

/// `(pattern) => { template }`
struct Rule<'a> {
    pattern: Vec<Part<'a>>,
    template: Vec<Part<'a>>,
}

/// A part of a pattern or of a template.
enum Part<'a> {
    Token(Tree<'a>),
    Group {
        open: &'a str,
        parts: Vec<Part<'a>>,
        close: &'a str,
    },
    /// `$name:kind` in a pattern, and `$name` in a template.
    Variable {
        name: &'a str,
        kind: &'a str,
    },
    /// `$( parts ) separator operator`, whose operator is `*`, `+` or `?`.
    Repetition {
        parts: Vec<Part<'a>>,
        separator: Option<Tree<'a>>,
        operator: &'a str,
    },
}

/// What a variable has matched.
#[derive(Clone)]
enum Value<'a> {
    Single(Tree<'a>),
    /// The variable is in a repetition, and has a value for each turn of it.
    Repeated(Rc<[Value<'a>]>),
}

type Values<'a> = HashMap<&'a str, Value<'a>>;

impl<'a> Rules<'a> {
    /// Reads the trees within the braces of `macro_rules! name { … }`.
    pub fn parse(body: &[Tree<'a>]) -> Self {
        let mut rules = Vec::new();
        for rule in body.split(|tree| tree.text() == ";") {
            if let [Tree::Group { inside: pattern, .. }, _, Tree::Group { inside: template, .. }] =
                rule
            {
                rules.push(Rule {
                    pattern: parts_of(pattern, true),
                    template: parts_of(template, false),
                });
            }
        }
        Self { rules }
    }

    /// The template of the first rule that matches the `arguments`, with its variables filled in.
    pub fn expand(&self, arguments: &[Tree<'a>]) -> Option<Vec<Tree<'a>>> {
        self.rules.iter().find_map(|rule| {
            let mut values = Values::new();
            let rest = match_parts(&rule.pattern, arguments, &mut values)?;
            rest.is_empty().then(|| fill_in(&rule.template, &values))
        })
    }
}

fn parts_of<'a>(mut trees: &[Tree<'a>], is_pattern: bool) -> Vec<Part<'a>> {
    let mut parts = Vec::new();
    while !trees.is_empty() {
        let (part, rest) = first_part(trees, is_pattern);
        parts.push(part);
        trees = rest;
    }
    parts
}

/// The first part of the `trees`, and the trees after that part.
fn first_part<'a, 'b>(trees: &'b [Tree<'a>], is_pattern: bool) -> (Part<'a>, &'b [Tree<'a>]) {
    let is_variable = trees[0].text() == "$";
    match trees {
        [_, Tree::Group { inside, .. }, after @ ..] if is_variable && !after.is_empty() => {
            let is_operator = |tree: &Tree| matches!(tree.text(), "*" | "+" | "?");
            let (separator, operator, rest) = match after {
                [separator, operator, rest @ ..] if !is_operator(separator) => {
                    (Some(separator.clone()), operator.text(), rest)
                }
                _ => (None, after[0].text(), &after[1..]),
            };
            (Part::Repetition { parts: parts_of(inside, is_pattern), separator, operator }, rest)
        }
        [_, name, _colon, kind, rest @ ..] if is_variable && is_pattern => {
            (Part::Variable { name: name.text(), kind: kind.text() }, rest)
        }
        [_, name, rest @ ..] if is_variable => {
            (Part::Variable { name: name.text(), kind: "" }, rest)
        }
        [Tree::Group { open, inside, close }, rest @ ..] => {
            (Part::Group { open, parts: parts_of(inside, is_pattern), close }, rest)
        }
        _ => (Part::Token(trees[0].clone()), &trees[1..]),
    }
}

/// Matches the `parts` with the start of `input`, and returns the rest of the input.
fn match_parts<'a, 'b>(
    parts: &[Part<'a>],
    mut input: &'b [Tree<'a>],
    values: &mut Values<'a>,
) -> Option<&'b [Tree<'a>]> {
    for part in parts {
        input = match part {
            Part::Token(token) => after_token(token, input)?,
            Part::Group { open, parts, .. } => {
                let [group @ Tree::Group { inside, .. }, rest @ ..] = input else { return None };
                if group.text() != *open || !match_parts(parts, inside, values)?.is_empty() {
                    return None;
                }
                rest
            }
            Part::Variable { name, kind } => {
                let (matched, rest) = input.split_at(fragment_length(kind, input)?);
                let tree = match *kind {
                    "tt" | "ident" | "lifetime" => matched[0].clone(),
                    _ => Tree::Fragment(matched.into()),
                };
                values.insert(name, Value::Single(tree));
                rest
            }
            Part::Repetition { parts, separator, operator } => {
                match_repetition(parts, separator.as_ref(), operator, input, values)?
            }
        };
    }
    Some(input)
}

/// Matches the `parts` as many times as it can, and returns the rest of the input.
fn match_repetition<'a, 'b>(
    parts: &[Part<'a>],
    separator: Option<&Tree>,
    operator: &str,
    mut input: &'b [Tree<'a>],
    values: &mut Values<'a>,
) -> Option<&'b [Tree<'a>]> {
    let mut turns: Vec<Values> = Vec::new();
    while operator != "?" || turns.is_empty() {
        let start = match separator {
            Some(separator) if !turns.is_empty() => after_token(separator, input),
            _ => Some(input),
        };
        let mut turn = Values::new();
        match start.and_then(|start| match_parts(parts, start, &mut turn)) {
            Some(rest) if rest.len() < input.len() => input = rest,
            _ => break,
        }
        turns.push(turn);
    }

    for name in variables_in(parts) {
        let repeated = turns.iter_mut().filter_map(|turn| turn.remove(name)).collect();
        values.insert(name, Value::Repeated(repeated));
    }
    (operator != "+" || !turns.is_empty()).then_some(input)
}

fn after_token<'a, 'b>(token: &Tree, input: &'b [Tree<'a>]) -> Option<&'b [Tree<'a>]> {
    let (first, rest) = input.split_first()?;
    (first.text() == token.text()).then_some(rest)
}

fn fill_in<'a>(template: &[Part<'a>], values: &Values<'a>) -> Vec<Tree<'a>> {
    let mut trees = Vec::new();
    for part in template {
        match part {
            Part::Token(token) => trees.push(token.clone()),
            Part::Group { open, parts, close } => {
                trees.push(Tree::Group { open, inside: fill_in(parts, values).into(), close });
            }
            // `$crate` has no value, and names no item.
            Part::Variable { name, .. } => {
                if let Some(Value::Single(tree)) = values.get(name) {
                    trees.push(tree.clone());
                }
            }
            Part::Repetition { parts, separator, .. } => {
                for (number, turn) in turns_of(parts, values).iter().enumerate() {
                    if number > 0 {
                        trees.extend(separator.clone());
                    }
                    trees.extend(fill_in(parts, turn));
                }
            }
        }
    }
    trees
}

/// For each turn of a repetition in a template, the values of the variables in its `parts`.
fn turns_of<'a>(parts: &[Part<'a>], values: &Values<'a>) -> Vec<Values<'a>> {
    let used: Vec<(&str, &Value)> = variables_in(parts)
        .into_iter()
        .filter_map(|name| Some((name, values.get(name)?)))
        .collect();
    let lengths = used.iter().filter_map(|(_, value)| match value {
        Value::Repeated(each) => Some(each.len()),
        Value::Single(_) => None,
    });

    let values_in_turn = |turn: usize| {
        let value_in_turn = |value: &Value<'a>| match value {
            Value::Repeated(each) => each[turn].clone(),
            single => single.clone(),
        };
        used.iter().map(|&(name, value)| (name, value_in_turn(value))).collect()
    };
    (0..lengths.min().unwrap_or(0)).map(values_in_turn).collect()
}

fn variables_in<'a>(parts: &[Part<'a>]) -> Vec<&'a str> {
    let mut names = Vec::new();
    for part in parts {
        match part {
            Part::Token(_) => {}
            Part::Variable { name, .. } => names.push(*name),
            Part::Group { parts, .. } | Part::Repetition { parts, .. } => {
                names.extend(variables_in(parts))
            }
        }
    }
    names
}
