//! Attributes that would mean something else, or nothing, in one file without Cargo.

use anyhow::Result;
use syn::spanned::Spanned;
use syn::{AttrStyle, Attribute, Expr, Meta};

use super::cfg::{names_a_feature, operands};
use super::doctests::remove_doctests;
use super::edits::Edits;
use super::inline::SourceFile;

/// These mean something only at the root of a crate.
const ROOT_ONLY: [&str; 5] = ["no_std", "feature", "recursion_limit", "crate_name", "crate_type"];

pub fn edit_attributes(
    file: &SourceFile,
    attributes: &[Attribute],
    edits: &mut Edits,
) -> Result<()> {
    let mut doc_comments = Vec::new();
    for attribute in attributes {
        let Some(name) = attribute.path().get_ident().map(ToString::to_string) else { continue };
        let (span, is_inner) = (attribute.span(), matches!(attribute.style, AttrStyle::Inner(_)));
        let refuse = |construct: &str, advice| Err(file.refuse(span, construct, advice));
        match (name.as_str(), &attribute.meta) {
            ("doc", Meta::NameValue(doc)) if matches!(doc.value, Expr::Lit(_)) => {
                doc_comments.push(span.byte_range());
            }
            // Settings for rustdoc, or an included README.
            ("doc", _) => edits.remove(span.byte_range()),
            // At the root it would now bind the libraries too, and they could not opt out.
            ("forbid", meta) if is_inner => edits.replace(meta.path().span().byte_range(), "deny"),
            ("path", _) => return refuse("`#[path]`", "put the file where `mod` looks for it"),
            ("cfg" | "cfg_attr", meta) if operands(meta).first().is_some_and(names_a_feature) => {
                return refuse("a Cargo feature", "a judge has no Cargo");
            }
            (name, _) if is_inner && file.owner.module.is_some() && ROOT_ONLY.contains(&name) => {
                return refuse(&format!("`#![{name}]` in a library"), "remove it");
            }
            _ => {}
        }
    }
    doc_comments.sort_by_key(|comment| comment.start);
    remove_doctests(&doc_comments, edits);
    Ok(())
}
