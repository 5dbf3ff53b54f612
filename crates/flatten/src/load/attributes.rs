//! Removes the attributes that are of no use on a judge, and refuses those that cannot work there.

use anyhow::Result;
use syn::visit::Visit;
use syn::{AttrStyle, Attribute, Expr, Meta};

use super::file::SourceFile;
use crate::source::Crate;
use crate::text::bytes_of;

/// These change what a crate's code means. They work only at the root of a crate, and a library's
/// root becomes a module.
const ROOT_ONLY: [&str; 2] = ["no_std", "feature"];

pub fn adapt(file: &mut SourceFile, source: &Crate) -> Result<()> {
    let mut collector = Collector { attributes: Vec::new() };
    collector.visit_file(file.syntax);

    for attribute in collector.attributes {
        let Some(name) = attribute.path().get_ident().map(ToString::to_string) else { continue };
        let bytes = bytes_of(attribute);
        if file.edits.covers(bytes.start) {
            continue;
        }

        if is_inner(attribute) && source.library.is_some() && ROOT_ONLY.contains(&&*name) {
            return Err(file.refuse(
                bytes.start,
                &format!("`#![{name}]` in a library"),
                "remove it",
            ));
        }

        let is_comment = !file.edits.text[bytes.clone()].starts_with('#');
        if is_needless(&name, attribute, is_comment, source) {
            file.edits.remove(bytes);
        }
    }
    Ok(())
}

/// Whether the attribute called `name` can go. syn gives a doc comment as a `doc` attribute too.
fn is_needless(name: &str, attribute: &Attribute, is_comment: bool, source: &Crate) -> bool {
    match (name, &attribute.meta) {
        // The problem's own documentation stays. A library's comments are left to `doctests`.
        ("doc", Meta::NameValue(doc)) if matches!(doc.value, Expr::Lit(_)) => {
            !source.is_own && !is_comment
        }
        // This is a setting for rustdoc, or an included README.
        ("doc", _) => true,
        // A lint with a path belongs to a tool such as Clippy, which no judge runs.
        ("allow", Meta::List(lints)) => {
            !source.is_own && lints.tokens.to_string().split(',').all(|lint| lint.contains("::"))
        }
        // These only add warnings, which are of no use in a library that is finished.
        ("warn" | "must_use", _) if !source.is_own => true,
        // The binary's lints would also apply to the libraries, and a library's lints to code that
        // has lost its comments and its callers. No lint changes what a program does.
        ("forbid" | "deny" | "warn", _) => is_inner(attribute),
        // Each module gets its body, so no file is looked for.
        ("path", _) => true,
        // These tell the compiler how to build a crate, and change none of its code.
        ("crate_name" | "crate_type" | "recursion_limit", _) => source.library.is_some(),
        _ => false,
    }
}

/// Whether it is written `#![…]`.
fn is_inner(attribute: &Attribute) -> bool {
    matches!(attribute.style, AttrStyle::Inner(_))
}

/// Collects every attribute of a file.
struct Collector<'ast> {
    attributes: Vec<&'ast Attribute>,
}

impl<'ast> Visit<'ast> for Collector<'ast> {
    fn visit_attribute(&mut self, attribute: &'ast Attribute) {
        self.attributes.push(attribute);
    }
}
