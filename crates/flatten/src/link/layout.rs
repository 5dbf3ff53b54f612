//! Where each library goes in the bundle.

use std::collections::BTreeSet;

use super::parsed::Parsed;
use crate::text::{is_doc_comment, Tokens};

/// A library `algo` becomes the module `crate::algo`. If the code gives that name to something else
/// too, the names clash, and the library becomes `crate::algo_crate::algo`. That inner module is
/// public and can be imported by a glob. So a library also counts as clashing if it is re-exported,
/// named by `extern crate`, or passed to a macro that makes items.
pub struct Layout {
    /// The libraries and the aliases whose names clash.
    clashing: BTreeSet<String>,
}

impl Layout {
    pub(super) fn of(crates: &[Parsed]) -> Self {
        let dependencies = || crates.iter().flat_map(|parsed| &parsed.unit.dependencies);
        let library_names: BTreeSet<&str> =
            dependencies().flat_map(|(alias, library)| [&**alias, &**library]).collect();

        let mut clashing = BTreeSet::new();
        for parsed in crates {
            for index in 0..parsed.tokens.words.len() {
                let bound = names_bound_at(&parsed.tokens, index);
                clashing.extend(bound.iter().copied().filter(|name| library_names.contains(name)));
            }
            clashing.extend(passed_to_macros(parsed).iter().map(|passed| passed.alias));
        }

        // An alias that clashes re-exports its library, which must be public for that.
        let behind_aliases: Vec<&str> = dependencies()
            .filter(|(alias, _)| clashing.contains(alias.as_str()))
            .map(|(_, library)| library.as_str())
            .collect();
        clashing.extend(behind_aliases);

        Self { clashing: clashing.into_iter().map(String::from).collect() }
    }

    pub fn has_clashes(&self) -> bool {
        !self.clashing.is_empty()
    }

    /// Whether something else has the `name` of this library or alias too.
    pub fn clashes(&self, name: &str) -> bool {
        self.clashing.contains(name)
    }

    /// The top-level module that is or holds the library `name`.
    pub fn top(&self, name: &str) -> String {
        if self.clashes(name) {
            format!("{name}_crate")
        } else {
            name.to_owned()
        }
    }

    /// The path from the bundle's root to a library, or to the binary.
    pub fn path(&self, library: Option<&str>) -> String {
        match library {
            Some(name) if self.clashes(name) => format!("crate::{}::{name}", self.top(name)),
            Some(name) => format!("crate::{name}"),
            None => "crate".to_owned(),
        }
    }
}

/// The words that the item at `index` may bind as the name of a module or a type. A word too many
/// does no harm: the library only gets a longer path.
fn names_bound_at<'a>(tokens: &'a Tokens, index: usize) -> &'a [&'a str] {
    let (behind, ahead) = tokens.words.split_at(index);
    match ahead {
        ["mod" | "struct" | "enum" | "union" | "trait" | "type", _, ..] => &ahead[1..2],
        ["use", ..] => match tokens.import_at(index) {
            // `pub use algo as other` binds no `algo`, but needs a public module to re-export.
            whole @ ["use", _, "as", ..] if behind.ends_with(&["pub"]) => whole,
            // `use algo::sort` does not bind `algo`, but `use algo::{self, sort}` does.
            ["use", _, "::" | "as", rest @ ..] if !rest.contains(&"self") => rest,
            whole => whole,
        },
        _ => &[],
    }
}

/// A library whose bare name is passed to a macro that makes items, as in `reexport!(dsu);`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct PassedLibrary<'a> {
    pub alias: &'a str,
    /// The first byte of the macro's call.
    pub call_start: usize,
}

pub fn passed_to_macros<'a>(parsed: &Parsed<'a>) -> Vec<PassedLibrary<'a>> {
    let tokens = &parsed.tokens;
    let mut found = Vec::new();
    for (index, behind, ahead) in tokens.splits() {
        let alias = ahead[0];
        if !parsed.unit.dependencies.contains_key(alias) {
            continue;
        }
        let is_in_path = matches!(behind, [.., "::" | "."]) || matches!(ahead, [_, "::" | ".", ..]);
        if is_in_path {
            continue;
        }
        if let Some(call) = tokens.enclosing(index).and_then(|open| item_macro_call(tokens, open)) {
            found.push(PassedLibrary { alias, call_start: tokens.range(call).start });
        }
    }
    found
}

/// If the bracket at `open` belongs to a macro call that stands as an item of a module, the index of
/// the item's first token, which may be that of an attribute.
fn item_macro_call(tokens: &Tokens, open: usize) -> Option<usize> {
    let [.., _name, "!"] = tokens.words[..open] else { return None };
    let mut first = open - 2;
    while let [ref before @ .., "::"] = tokens.words[..first] {
        let has_segment = !matches!(before, [] | [.., ";" | "{" | "}" | "]"]);
        first -= if has_segment { 2 } else { 1 };
    }
    while let [.., "]"] = tokens.words[..first] {
        let attribute = (0..first - 1).rfind(|&open| tokens.partner(open) == first - 1)?;
        let [.., "#"] = tokens.words[..attribute] else { break };
        first = attribute - 1;
    }

    let is_in_module =
        tokens.enclosing(first).is_none_or(|brace| matches!(tokens.words[..brace], [.., "mod", _]));
    let starts_an_item = match tokens.words[..first] {
        [] | [.., ";" | "{" | "}" | "]"] => true,
        [.., previous] => is_doc_comment(previous),
    };
    (is_in_module && starts_an_item).then_some(first)
}
