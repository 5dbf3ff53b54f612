//! Reads and changes source text. Every stage edits the real text, so that its layout survives.

mod edits;
mod source_map;
#[cfg(test)]
mod tests;
mod tokens;

use std::ops::Range;

use syn::ext::IdentExt;
use syn::spanned::Spanned;

pub use edits::Edits;
pub use source_map::Text;
pub use tokens::{calls_macro, is_doc_comment, is_macro_call, is_name, names_in, words_in, Tokens};

pub fn bytes_of(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

/// Gives the bytes of each line of `text` by its number, which counts from 1.
pub fn lines_of(text: &str) -> impl Fn(usize) -> Option<Range<usize>> {
    let ends = text.match_indices('\n').map(|(at, _)| at + 1);
    let starts: Vec<usize> = [0].into_iter().chain(ends).chain([text.len()]).collect();
    move |number| Some(*starts.get(number.checked_sub(1)?)?..*starts.get(number)?)
}

/// The identifier without any `r#`.
pub fn name_of(identifier: &syn::Ident) -> String {
    identifier.unraw().to_string()
}
