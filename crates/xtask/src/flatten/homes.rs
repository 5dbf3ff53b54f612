//! Where each library lives in the bundle.

use std::collections::BTreeSet;

use anyhow::Result;

use super::source::Crate;
use super::tokens::Tokens;

/// A library is a top-level module of its own name. If the code gives that name to something else
/// too, the name is *contested*, and the library lives one level down, out of the way.
pub struct Homes {
    pub contested: BTreeSet<String>,
}

impl Homes {
    pub fn of(crates: &[Crate]) -> Result<Self> {
        let names = crates.iter().flat_map(|it| &it.dependencies).flat_map(|(a, b)| [a, b]);
        let names: BTreeSet<&str> = names.map(String::as_str).collect();
        let mut contested = BTreeSet::new();
        for unit in crates {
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
                contested.extend(bound.iter().filter_map(|word| names.get(word).copied()));
            }
        }
        Ok(Self { contested: contested.into_iter().map(String::from).collect() })
    }

    /// The top-level module that is or holds the library `name`.
    pub fn top(&self, name: &str) -> String {
        match self.contested.contains(name) {
            true => format!("{name}_crate"),
            false => name.to_owned(),
        }
    }

    /// The path from the bundle's root to a library, or to the binary.
    pub fn path(&self, library: Option<&str>) -> String {
        match library {
            Some(name) if self.contested.contains(name) => {
                format!("crate::{}::{name}", self.top(name))
            }
            Some(name) => format!("crate::{name}"),
            None => "crate".to_owned(),
        }
    }
}
