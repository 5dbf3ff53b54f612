//! Reads and changes source text. Every stage edits the real text, so that its layout survives.

mod edits;
mod tokens;

use std::ops::Range;

use syn::ext::IdentExt;
use syn::spanned::Spanned;

pub use edits::Edits;
pub use tokens::{is_doc_comment, is_macro_call, is_name, names_in, Tokens};

pub fn bytes_of(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

/// The identifier without any `r#`.
pub fn name_of(identifier: &syn::Ident) -> String {
    identifier.unraw().to_string()
}
