//! What the text of a token says about it.

use proc_macro2::{Ident, Span, TokenTree};

/// The length of `continue` and of `abstract`.
const LONGEST_KEYWORD: usize = 8;

/// Whether `word` is an identifier, and not a keyword.
pub fn is_name(word: &str) -> bool {
    let starts_like_a_name = word.starts_with(|first: char| first.is_alphabetic() || first == '_');
    // Literals such as `b'a'` and `r#"a"#` start with a letter too.
    let is_literal = word.ends_with(['"', '\'', '#']);
    starts_like_a_name && !is_literal && !is_keyword(word)
}

fn is_keyword(word: &str) -> bool {
    // Asking syn is slow, so it is asked only about short words of ASCII letters.
    if word.len() > LONGEST_KEYWORD || !word.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return word == "_";
    }
    let token = TokenTree::from(Ident::new(word, Span::call_site()));
    syn::parse2::<Ident>(token.into()).is_err()
}

/// Whether the token `word` is a doc comment. Other comments are not tokens.
pub fn is_doc_comment(word: &str) -> bool {
    word.starts_with("//") || word.starts_with("/*")
}

/// Whether `words` begin with a name, `!` and a bracket.
pub fn is_macro_call(words: &[&str]) -> bool {
    matches!(words, [name, "!", "(" | "[" | "{", ..] if is_name(name))
}

/// Whether a call of the macro `name` stands anywhere in `words`.
pub fn calls_macro(words: &[&str], name: &str) -> bool {
    words.windows(3).any(|call| call[0] == name && is_macro_call(call))
}

/// All that could be a name in the token `word`. A format string, as `"{MOD}"`, has names too.
pub fn names_in(word: &str) -> impl Iterator<Item = &str> {
    let is_plain_string = word.ends_with('"') && !word.contains('{');
    words_in(if is_plain_string || is_doc_comment(word) { "" } else { word })
}

/// The runs of letters, digits and underscores in `text`.
pub fn words_in(text: &str) -> impl Iterator<Item = &str> {
    let is_separator = |character: char| !character.is_alphanumeric() && character != '_';
    text.split(is_separator).filter(|word| !word.is_empty())
}
