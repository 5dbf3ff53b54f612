//! Reads and changes source text.
//!
//! No stage prints a syntax tree, as that would lose the comments and the layout. Instead, a stage
//! splits a [`Text`] into [`Tokens`], looks for patterns in them, and collects [`Edits`] that give
//! the next text.
//!
//! Throughout this crate, an `index` counts tokens, and `at` or `bytes` count bytes of the text.

mod cfg;
mod edits;
mod source_map;
mod syntax;
#[cfg(test)]
mod tests;
mod tokens;
mod words;

use std::ops::Range;

use syn::ext::IdentExt;
use syn::spanned::Spanned;

pub use cfg::is_custom;
pub use edits::Edits;
pub use source_map::Text;
pub use syntax::MacroDefinition;
pub use tokens::Tokens;
pub use words::{calls_macro, is_doc_comment, is_macro_call, is_name, names_in, words_in};

/// The bytes of the text that syn has parsed into `node`.
pub fn bytes_of(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

/// Returns a function that gives the bytes of a line of `text`. Its first line has the number 1.
pub fn lines_of(text: &str) -> impl Fn(usize) -> Option<Range<usize>> {
    let mut boundaries: Vec<usize> = line_starts(text).collect();
    boundaries.push(text.len());

    move |number| {
        let start = *boundaries.get(number.checked_sub(1)?)?;
        let end = *boundaries.get(number)?;
        Some(start..end)
    }
}

/// The first byte of each line of `text`.
fn line_starts(text: &str) -> impl Iterator<Item = usize> + '_ {
    let after_line_ends = text.match_indices('\n').map(|(at, _)| at + 1);
    std::iter::once(0).chain(after_line_ends)
}

/// The identifier without any `r#`.
pub fn name_of(identifier: &syn::Ident) -> String {
    identifier.unraw().to_string()
}
