//! Points paths at the modules that the crates have become, and settles what only Cargo could.
//!
//! It works on tokens, not on the syntax tree, so as to reach into macros. Strings and comments
//! are single tokens or none, and so are never touched.

use anyhow::Result;
use proc_macro2::{Group, Ident, Spacing, Span, TokenStream, TokenTree};
use syn::spanned::Spanned;
use syn::{ItemUse, UseTree, Visibility};

use super::edits::Edits;
use super::inline::SourceFile;

pub fn rewrite_paths(file: &SourceFile, tokens: TokenStream, edits: &mut Edits) -> Result<()> {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    for (index, token) in tokens.iter().enumerate() {
        let (before, after) = (&tokens[..index], &tokens[index + 1..]);
        match (token, after) {
            _ if edits.covers(token.span().byte_range().start) => {}
            (TokenTree::Group(group), _) => rewrite_paths(file, group.stream(), edits)?,
            (TokenTree::Ident(name), [bang, TokenTree::Group(arguments), ..])
                if is_punct(bang, '!') =>
            {
                settle_macro(file, name, arguments, edits)?;
            }
            (TokenTree::Ident(name), _) => rewrite_head(file, name, before, after, edits),
            _ => {}
        }
    }
    Ok(())
}

/// Rewrites `name` if it is a crate at the head of a path.
fn rewrite_head(
    file: &SourceFile,
    name: &Ident,
    before: &[TokenTree],
    after: &[TokenTree],
    edits: &mut Edits,
) {
    let range = name.span().byte_range();
    let leads_on = matches!(after, [a, b, next, ..] if is_separator(a, b) && !is_punct(next, '<'));
    let is_imported = before.last().is_some_and(|token| is_word(token, "use"));
    if name == "crate" {
        let is_renamed = after.first().is_some_and(|token| is_word(token, "as"));
        if let (Some(module), true) = (&file.owner.module, leads_on || is_renamed) {
            edits.insert(range.end, format!("::{module}"));
        }
        return;
    }
    let Some(module) = file.owner.library(name) else { return };
    let start = match before {
        _ if !leads_on && !is_imported => return,
        [.., dollar] if is_punct(dollar, '$') => return,
        _ => match leading_separator(before) {
            Some((_, true)) => return,
            Some((start, false)) => start,
            None => range.start,
        },
    };
    edits.replace(start..range.end, format!("crate::{module}"));
}

/// Once paths start at `crate`, importing a library by its own name is useless or a clash.
/// Finds `use gridkit;`, or the `self,` of `use gridkit::{self, Grid};`.
pub fn useless_import(file: &SourceFile, item: &ItemUse) -> Option<Span> {
    let is_self = |tree: &UseTree| matches!(tree, UseTree::Name(it) if it.ident == "self");
    let (library, useless) = match &item.tree {
        UseTree::Name(name) => (&name.ident, item.span()),
        UseTree::Path(path) => {
            let UseTree::Group(group) = &*path.tree else { return None };
            (&path.ident, group.items.pairs().find(|pair| is_self(pair.value()))?.span())
        }
        _ => return None,
    };
    file.owner.library(library).and(matches!(item.vis, Visibility::Inherited).then_some(useless))
}

/// If `before` ends in `::`: where that begins, and whether it continues a path.
fn leading_separator(before: &[TokenTree]) -> Option<(usize, bool)> {
    let [earlier @ .., a, b] = before else { return None };
    let continues = earlier.last().is_some_and(|token| {
        // A keyword, as in `use ::a`, does not parse as a path.
        syn::parse2::<syn::Path>(token.clone().into()).is_ok()
    });
    is_separator(a, b).then(|| (a.span().byte_range().start, continues))
}

fn settle_macro(
    file: &SourceFile,
    name: &Ident,
    arguments: &Group,
    edits: &mut Edits,
) -> Result<()> {
    let variable = syn::parse2::<syn::LitStr>(arguments.stream()).map(|it| it.value());
    let variable = variable.unwrap_or_default();
    let package = file.owner.package;
    let value = match (name.to_string().as_str(), variable.as_str()) {
        ("env", "CARGO_PKG_NAME") => package.name.clone(),
        ("env", "CARGO_PKG_VERSION") => package.version.to_string(),
        ("env" | "include" | "include_str" | "include_bytes", _) => {
            return Err(file.refuse(
                name.span(),
                &format!("`{name}!`"),
                "write the value in place",
            ));
        }
        ("option_env", _) if variable.starts_with("CARGO") => {
            return Err(file.refuse(name.span(), &format!("`{variable}`"), "a judge has no Cargo"));
        }
        _ => return Ok(()),
    };
    // `concat!` keeps it a macro of `std`, whatever path leads to it.
    let call = name.span().byte_range().start..arguments.span().byte_range().end;
    edits.replace(call, format!("concat!({value:?})"));
    Ok(())
}

pub fn is_separator(a: &TokenTree, b: &TokenTree) -> bool {
    matches!(a, TokenTree::Punct(a) if a.as_char() == ':' && a.spacing() == Spacing::Joint)
        && is_punct(b, ':')
}

pub fn is_punct(token: &TokenTree, symbol: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == symbol)
}

pub fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident == word)
}
