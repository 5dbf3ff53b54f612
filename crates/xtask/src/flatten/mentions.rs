//! The names that some code mentions.

use std::collections::{HashMap, HashSet};

use anyhow::{anyhow, Result};
use proc_macro2::{TokenStream, TokenTree};

use super::paths::{is_punct, is_separator, is_word};

#[derive(Default)]
pub struct Mentions {
    /// How often each name occurs.
    pub anywhere: HashMap<String, usize>,
    /// Before `::` or in a `use`, so that a variable `grid` does not keep the module `grid`.
    pub in_paths: HashSet<String>,
}

impl Mentions {
    pub fn scan(&mut self, code: &str) -> Result<()> {
        self.scan_tokens(code.parse().map_err(|error| anyhow!("{error}"))?, false);
        Ok(())
    }

    fn scan_tokens(&mut self, tokens: TokenStream, mut in_use: bool) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        for (index, token) in tokens.iter().enumerate() {
            in_use = (in_use || is_word(token, "use")) && !is_punct(token, ';');
            match token {
                TokenTree::Group(group) => self.scan_tokens(group.stream(), in_use),
                TokenTree::Ident(name) => {
                    if in_use || matches!(&tokens[index + 1..], [a, b, ..] if is_separator(a, b)) {
                        self.in_paths.insert(name.to_string());
                    }
                    *self.anywhere.entry(name.to_string()).or_default() += 1;
                }
                _ => {}
            }
        }
    }
}
