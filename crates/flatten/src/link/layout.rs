//! Where each library goes in the bundle.

use std::collections::BTreeSet;

use crate::source::Unit;
use crate::text::Tokens;

/// A library `algo` becomes the module `crate::algo`. If the code gives that name to something else
/// too, the names clash, and the library becomes `crate::algo_crate::algo`. That module is public,
/// so it is also the place for a library that another one re-exports.
pub struct Layout {
    pub clashing: BTreeSet<String>,
}

impl Layout {
    /// Each of the `units` has its `tokens`.
    pub fn of(units: &[Unit], tokens: &[Tokens]) -> Self {
        let names = units.iter().flat_map(|it| &it.dependencies).flat_map(|(a, b)| [a, b]);
        let names: BTreeSet<&str> = names.map(String::as_str).collect();
        let mut clashing = BTreeSet::new();
        for (unit, tokens) in units.iter().zip(tokens) {
            for (index, behind, ahead) in tokens.splits() {
                let bound = match ahead {
                    ["mod" | "struct" | "enum" | "union" | "trait" | "type", _, ..] => &ahead[1..2],
                    ["use", ..] => match tokens.import_at(index) {
                        whole @ ["use", _, "as", ..] if behind.ends_with(&["pub"]) => whole,
                        // The head of a longer path is not what it binds.
                        ["use", _, "::" | "as", rest @ ..] if !rest.contains(&"self") => rest,
                        whole => whole,
                    },
                    _ => &[],
                };
                clashing.extend(bound.iter().filter_map(|word| names.get(word).copied()));
            }
            clashing.extend(passed_to_macros(unit, tokens).into_iter().map(|(name, _)| name));
        }
        let renamed = units.iter().flat_map(|it| &it.dependencies);
        let targets: Vec<_> = renamed.filter(|(alias, _)| clashing.contains(&**alias)).collect();
        clashing.extend(targets.into_iter().map(|(_, name)| &**name));
        Self { clashing: clashing.into_iter().map(String::from).collect() }
    }

    /// The top-level module that is or holds the library `name`.
    pub fn top(&self, name: &str) -> String {
        match self.clashing.contains(name) {
            true => format!("{name}_crate"),
            false => name.to_owned(),
        }
    }

    /// The path from the bundle's root to a library, or to the binary.
    pub fn path(&self, library: Option<&str>) -> String {
        match library {
            Some(name) if self.clashing.contains(name) => {
                format!("crate::{}::{name}", self.top(name))
            }
            Some(name) => format!("crate::{name}"),
            None => "crate".to_owned(),
        }
    }
}

/// Each library whose bare name is an argument of a macro call in the place of an item, as in
/// `reexport!(dsu);`, and the first byte of that call.
pub fn passed_to_macros<'a>(unit: &'a Unit, tokens: &Tokens) -> Vec<(&'a str, usize)> {
    let mut found = Vec::new();
    for (index, behind, ahead) in tokens.splits() {
        let Some((name, _)) = unit.dependencies.iter().find(|it| it.0 == ahead[0]) else {
            continue;
        };
        let Some(bang) = tokens.enclosing(index).and_then(|open| open.checked_sub(1)) else {
            continue;
        };
        let is_in_path = |word: &&str| ["::", "."].contains(word);
        let mut call = bang.saturating_sub(1);
        while call >= 2 && tokens.words[call - 1] == "::" {
            call -= 2;
        }
        let is_in_module = tokens
            .enclosing(call)
            .is_none_or(|open| matches!(tokens.words[..open], [.., "mod", _]));
        if tokens.words[bang] == "!"
            && is_in_module
            && matches!(tokens.words[..call], [] | [.., ";" | "{" | "}" | "]"])
            && !behind.last().into_iter().chain(ahead.get(1)).any(is_in_path)
        {
            found.push((&**name, tokens.range(call).start));
        }
    }
    found
}
