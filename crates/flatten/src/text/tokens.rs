//! Source text as a flat list of tokens.
//!
//! A syntax tree stops at a macro, whose body and arguments need not be Rust. A list of tokens
//! reaches into macros too, and is searched with slice patterns such as `["mod", name, ";", ..]`.

use std::iter::successors;
use std::ops::Range;

use anyhow::{anyhow, Result};
use proc_macro2::{Spacing, TokenStream, TokenTree};

/// The tokens of a text. A string, a doc comment and `::` are one token each. Any other
/// punctuation is one token for each character, and an ordinary comment is no token.
#[derive(Default)]
pub struct Tokens<'a> {
    /// The text of each token.
    pub words: Vec<&'a str>,
    /// The first byte of each token.
    starts: Vec<usize>,
    /// For an opening bracket, the index of its closing bracket. Any other token has its own index.
    partners: Vec<usize>,
    /// For each token, the index of the innermost opening bracket around it.
    parents: Vec<Option<usize>>,
}

impl<'a> Tokens<'a> {
    pub fn of(text: &'a str) -> Result<Self> {
        let stream = text.parse().map_err(|error| anyhow!("{error}"))?;
        let mut tokens = Self::default();
        tokens.push_stream(text, stream, None);
        Ok(tokens)
    }

    fn push_stream(&mut self, text: &'a str, stream: TokenStream, parent: Option<usize>) {
        for tree in stream {
            let Range { start, end } = tree.span().byte_range();
            // The last token may have covered this one. That is so for the second colon of `::`,
            // and for a doc comment, which comes as an attribute whose parts all span the comment.
            if start < self.end_of_last() {
                continue;
            }

            match tree {
                TokenTree::Group(group) => {
                    let open = self.words.len();
                    self.push(text, parent, start..start + 1);
                    self.push_stream(text, group.stream(), Some(open));
                    self.partners[open] = self.words.len();
                    self.push(text, parent, end - 1..end);
                }
                TokenTree::Punct(punct)
                    if punct.spacing() == Spacing::Joint && text[start..].starts_with("::") =>
                {
                    self.push(text, parent, start..start + "::".len())
                }
                _ => self.push(text, parent, start..end),
            }
        }
    }

    fn push(&mut self, text: &'a str, parent: Option<usize>, bytes: Range<usize>) {
        self.parents.push(parent);
        self.partners.push(self.words.len());
        self.starts.push(bytes.start);
        self.words.push(&text[bytes]);
    }

    fn end_of_last(&self) -> usize {
        self.words.len().checked_sub(1).map_or(0, |last| self.range(last).end)
    }

    /// For each token: its index, the tokens before it, and the tokens from it on. Callers name
    /// these `(index, behind, ahead)`, so the token itself is `ahead[0]`.
    pub fn splits(&self) -> impl Iterator<Item = (usize, &[&'a str], &[&'a str])> {
        (0..self.words.len()).map(|index| (index, &self.words[..index], &self.words[index..]))
    }

    /// The bytes of a token.
    pub fn range(&self, index: usize) -> Range<usize> {
        self.starts[index]..self.starts[index] + self.words[index].len()
    }

    /// The bytes from the token `first` to the token `last`, both included.
    pub fn span(&self, first: usize, last: usize) -> Range<usize> {
        self.starts[first]..self.range(last).end
    }

    /// The index of the first token that starts at or after the byte `at`.
    pub fn index_at(&self, at: usize) -> usize {
        self.starts.partition_point(|&start| start < at)
    }

    /// The tokens that start in `bytes`.
    pub fn within(&self, bytes: &Range<usize>) -> &[&'a str] {
        &self.words[self.index_at(bytes.start)..self.index_at(bytes.end)]
    }

    /// The index of the bracket that closes the one at `open`.
    pub fn partner(&self, open: usize) -> usize {
        self.partners[open]
    }

    /// The index of the innermost bracket that is open at `index`.
    pub fn enclosing(&self, index: usize) -> Option<usize> {
        self.parents[index]
    }

    /// The index of each bracket that is open at `index`, from the innermost on.
    pub fn brackets_around(&self, index: usize) -> impl Iterator<Item = usize> + '_ {
        successors(self.parents[index], |&open| self.parents[open])
    }

    /// The tokens within the bracket at `open`. There are none if that token is no bracket.
    pub fn inside(&self, open: usize) -> &[&'a str] {
        self.words.get(open + 1..self.partners[open]).unwrap_or_default()
    }

    /// The indices of the tokens within the bracket at `open` that are in no further bracket.
    pub fn children(&self, open: usize) -> impl Iterator<Item = usize> + '_ {
        (open + 1..self.partners[open]).filter(move |&index| self.parents[index] == Some(open))
    }

    /// The indices of each part that commas separate within the bracket at `open`.
    pub fn arguments(&self, open: usize) -> Vec<Range<usize>> {
        let commas = self.children(open).filter(|&index| self.words[index] == ",");
        let mut arguments = Vec::new();
        let mut start = open + 1;
        for end in commas.chain([self.partners[open]]) {
            if start < end {
                arguments.push(start..end);
            }
            start = end + 1;
        }
        arguments
    }
}
