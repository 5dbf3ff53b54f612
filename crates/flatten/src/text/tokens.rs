//! Source text as a flat list of tokens, which reaches into macros where a syntax tree cannot.

use std::iter::successors;
use std::ops::Range;

use anyhow::{anyhow, Result};
use proc_macro2::{Ident, Spacing, Span, TokenStream, TokenTree};

/// A string, a doc comment and `::` are one token each. Other comments are none.
pub struct Tokens<'a> {
    /// The text of each token, to match with slice patterns.
    pub words: Vec<&'a str>,
    starts: Vec<usize>,
    /// For an opening bracket the index of its partner, and for any other token its own.
    partners: Vec<usize>,
    /// For each token, the index of the innermost bracket around it.
    parents: Vec<Option<usize>>,
}

impl<'a> Tokens<'a> {
    pub fn of(text: &'a str) -> Result<Self> {
        let mut tokens = Self { words: vec![], starts: vec![], partners: vec![], parents: vec![] };
        tokens.extend(text, text.parse().map_err(|error| anyhow!("{error}"))?, None);
        Ok(tokens)
    }

    fn extend(&mut self, text: &'a str, stream: TokenStream, parent: Option<usize>) {
        for tree in stream {
            let Range { start, end } = tree.span().byte_range();
            // A doc comment comes as an attribute, all of whose parts span the whole comment.
            if self.words.len().checked_sub(1).is_some_and(|last| start < self.range(last).end) {
                continue;
            }
            match tree {
                TokenTree::Group(group) => {
                    let open = self.words.len();
                    self.push(text, parent, start..start + 1);
                    self.extend(text, group.stream(), Some(open));
                    self.partners[open] = self.words.len();
                    self.push(text, parent, end - 1..end);
                }
                TokenTree::Punct(punct)
                    if punct.spacing() == Spacing::Joint && text[start..].starts_with("::") =>
                {
                    self.push(text, parent, start..start + 2)
                }
                _ => self.push(text, parent, start..end),
            }
        }
    }

    fn push(&mut self, text: &'a str, parent: Option<usize>, range: Range<usize>) {
        self.parents.push(parent);
        self.partners.push(self.words.len());
        self.starts.push(range.start);
        self.words.push(&text[range]);
    }

    /// Each token's index, the tokens before it, and the tokens from it on.
    pub fn splits(&self) -> impl Iterator<Item = (usize, &[&'a str], &[&'a str])> {
        (0..self.words.len()).map(|index| (index, &self.words[..index], &self.words[index..]))
    }

    /// The bytes of a token.
    pub fn range(&self, index: usize) -> Range<usize> {
        self.starts[index]..self.starts[index] + self.words[index].len()
    }

    /// The bytes from the token `first` to the token `last`.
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

    /// The tokens within the bracket at `open`.
    pub fn inside(&self, open: usize) -> &[&'a str] {
        &self.words[open + 1..self.partners[open].max(open + 1)]
    }

    /// The indices of each part that commas separate within the bracket at `open`.
    pub fn arguments(&self, open: usize) -> Vec<Range<usize>> {
        let (mut parts, mut start, close) = (Vec::new(), open + 1, self.partners[open]);
        for index in open + 1..=close {
            if index == close || (self.words[index] == "," && self.parents[index] == Some(open)) {
                parts.extend((start < index).then_some(start..index));
                start = index + 1;
            }
        }
        parts
    }

    /// The `#[macro_use]` among the attributes just before the token `index`: its bytes, and the
    /// macros that it lists.
    pub fn macro_use_before(&self, index: usize) -> Option<(Range<usize>, &[&'a str])> {
        let before = (0..index).rev().filter(|&at| self.parents[at] == self.parents[index]);
        let is_prefix = |word| ["pub", "#", "[", "]"].contains(&word) || is_doc_comment(word);
        let mut prefix = before.take_while(|&at| is_prefix(self.words[at]));
        let open = prefix.find(|&at| self.inside(at).starts_with(&["macro_use"]))?;
        Some((self.span(open - 1, self.partner(open)), &self.inside(open)[1..]))
    }

    /// Whether the token at `index` is in a macro's definition or among a macro's arguments.
    pub fn is_in_macro(&self, index: usize) -> bool {
        self.brackets_around(index).any(|open| {
            matches!(self.words[..open], [.., "macro_rules", "!", _])
                || (open >= 2 && is_macro_call(&self.words[open - 2..]))
        })
    }

    /// The tokens of the `use` item that starts at `first`, without its `;`.
    pub fn import_at(&self, first: usize) -> &[&'a str] {
        let mut rest = first..self.parents[first].map_or(self.words.len(), |it| self.partner(it));
        let end = rest.end;
        &self.words[first..rest.find(|&at| self.words[at] == ";").unwrap_or(end)]
    }

    /// Each `macro_rules!` macro's name, and the index of the bracket that opens its body.
    pub fn macros(&self) -> impl Iterator<Item = (&'a str, usize)> + '_ {
        self.splits().filter_map(|(index, _, ahead)| match ahead {
            ["macro_rules", "!", name, "{" | "(" | "[", ..] => Some((*name, index + 3)),
            _ => None,
        })
    }

    /// The name of each `#[macro_export]` macro, and the indices of its body.
    pub fn exported_macros(&self) -> Vec<(&'a str, Range<usize>)> {
        let macros: Vec<_> = self.macros().collect();
        let marks = self.splits().filter(|(.., ahead)| ahead.starts_with(&["[", "macro_export"]));
        let marked = marks.filter_map(|(mark, ..)| macros.iter().find(|&&(_, open)| open > mark));
        marked.map(|&(name, open)| (name, open..self.partners[open])).collect()
    }

    /// The macro `name`, and each macro that leads to a call of it.
    pub fn macros_that_use(&self, name: &'a str) -> Vec<&'a str> {
        let (mut names, mut done, all) = (vec![name], 0, self.macros().collect::<Vec<_>>());
        while let Some(&name) = names.get(done) {
            for &(caller, open) in &all {
                if !names.contains(&caller) && calls_macro(self.inside(open), name) {
                    names.push(caller);
                }
            }
            done += 1;
        }
        names
    }

    /// If a `cfg` of any form starts at `index`, the indices of the tokens of its conditions.
    pub fn condition_at(&self, index: usize) -> Vec<usize> {
        let first_argument = |open| self.arguments(open).into_iter().take(1).flatten().collect();
        match self.words[index..] {
            ["cfg" | "cfg_attr", "(", ..] => first_argument(index + 1),
            ["cfg", "!", "(" | "[" | "{", ..] => first_argument(index + 2),
            // Its conditions stand alone before `=>`, or within `all`, `any` and `not`.
            ["cfg_select", "!", "(" | "[" | "{", ..] => {
                let is_in_condition = |&at: &usize| {
                    self.enclosing(at).is_some_and(|open| {
                        open == index + 2 || ["all", "any", "not"].contains(&self.words[open - 1])
                    })
                };
                (index + 3..self.partner(index + 2)).filter(is_in_condition).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// Whether `words` begin with a name, `!` and a bracket.
pub fn is_macro_call(words: &[&str]) -> bool {
    matches!(words, [name, "!", "(" | "[" | "{", ..] if is_name(name))
}

pub fn calls_macro(words: &[&str], name: &str) -> bool {
    words.windows(3).any(|call| call[0] == name && is_macro_call(call))
}

/// Whether `word` is an identifier, and not a keyword.
pub fn is_name(word: &str) -> bool {
    let is_spelt_so = word.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && !word.ends_with(['"', '\'', '#']);
    // Asking syn whether a word is a keyword is slow, and only a short one in ASCII letters can be.
    let may_be_keyword =
        word.len() <= 8 && word.bytes().all(|it| it.is_ascii_alphabetic()) || word == "_";
    let identifier = || TokenTree::from(Ident::new(word, Span::call_site())).into();
    is_spelt_so && !(may_be_keyword && syn::parse2::<Ident>(identifier()).is_err())
}

pub fn is_doc_comment(word: &str) -> bool {
    word.starts_with("//") || word.starts_with("/*")
}

/// All that could be a name in the token `word`. A format string, as `"{MOD}"`, has names too.
pub fn names_in(word: &str) -> impl Iterator<Item = &str> {
    let is_prose = is_doc_comment(word) || (word.ends_with('"') && !word.contains('{'));
    words_in(if is_prose { "" } else { word })
}

/// The runs of letters, digits and underscores in `text`.
pub fn words_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}
