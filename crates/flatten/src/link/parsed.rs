//! A crate with its tokens, as the steps of linking read it.
//!
//! The body of an exported macro needs care in each step. In there, `crate`, a feature and the name
//! of a library mean what they do in the crate that calls the macro, not in the one that defines it.

use anyhow::Result;
use itertools::Itertools;

use crate::source::Unit;
use crate::text::{Edits, MacroDefinition, Tokens};

pub struct Parsed<'a> {
    pub unit: &'a Unit<'a>,
    pub tokens: Tokens<'a>,
    /// The crate's `#[macro_export]` macros.
    pub exported: Vec<MacroDefinition<'a>>,
}

impl<'a> Parsed<'a> {
    pub fn of(unit: &'a Unit<'a>) -> Result<Self> {
        let tokens = Tokens::of(&unit.text)?;
        let exported = tokens.exported_macros();
        Ok(Self { unit, tokens, exported })
    }

    /// An empty list of edits to the crate's text.
    pub fn edits(&self) -> Edits<'a> {
        Edits::new(&self.unit.text)
    }

    pub fn is_library(&self) -> bool {
        self.unit.library().is_some()
    }

    /// The exported macro whose body holds the token at `index`.
    pub fn exported_macro_at(&self, index: usize) -> Option<&MacroDefinition<'a>> {
        self.exported.iter().find(|definition| definition.contains(index))
    }
}

/// What `ask` answers for each of the `crates` in which the exported macro `name` is expanded, or
/// `None` if the answers differ. If nothing calls the macro, the binary is asked.
pub fn ask_callers<T: PartialEq>(
    crates: &[Parsed],
    name: &str,
    ask: impl Fn(&Unit) -> T,
) -> Option<T> {
    let callers = callers_of(crates, name);
    if callers.is_empty() {
        return Some(ask(crates[0].unit));
    }
    callers.into_iter().map(ask).all_equal_value().ok()
}

/// The crates that call the exported macro `name`, directly or through other exported macros.
fn callers_of<'a>(crates: &[Parsed<'a>], name: &str) -> Vec<&'a Unit<'a>> {
    let mut callers = Vec::new();
    let mut seen = vec![name];
    let mut unvisited = vec![name];
    while let Some(callee) = unvisited.pop() {
        for parsed in crates {
            for call in parsed.tokens.words.windows(2).positions(|pair| pair == [callee, "!"]) {
                match parsed.exported_macro_at(call) {
                    None => callers.push(parsed.unit),
                    Some(outer) if seen.contains(&outer.name) => {}
                    Some(outer) => {
                        seen.push(outer.name);
                        unvisited.push(outer.name);
                    }
                }
            }
        }
    }
    callers
}
