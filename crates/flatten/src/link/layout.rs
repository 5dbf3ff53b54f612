//! Where each library goes in the bundle.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::source::Unit;
use crate::text::Tokens;

/// A library is a top-level module of its own name. If the code gives that name to something else
/// too, the names clash, and the library goes one level down, out of the way.
pub struct Layout {
    pub clashing: BTreeSet<String>,
}

impl Layout {
    pub fn of(units: &[Unit]) -> Result<Self> {
        let names = units.iter().flat_map(|it| &it.dependencies).flat_map(|(a, b)| [a, b]);
        let names: BTreeSet<&str> = names.map(String::as_str).collect();
        let mut clashing = BTreeSet::new();
        for unit in units {
            let tokens = Tokens::of(&unit.text)?;
            for (index, _, ahead) in tokens.splits() {
                let bound = match ahead {
                    ["mod" | "struct" | "enum" | "union" | "trait" | "type", _, ..] => &ahead[1..2],
                    ["use", ..] => match tokens.statement(index) {
                        // The head of a longer path is not what it binds.
                        ["use", _, "::" | "as", rest @ ..] if !rest.contains(&"self") => rest,
                        whole => whole,
                    },
                    _ => &[],
                };
                clashing.extend(bound.iter().filter_map(|word| names.get(word).copied()));
            }
        }
        Ok(Self { clashing: clashing.into_iter().map(String::from).collect() })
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
