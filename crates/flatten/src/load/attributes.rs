//! Attributes that would mean something else, or nothing, in one file.

use anyhow::Result;
use syn::visit::Visit;
use syn::{AttrStyle, Attribute, Expr, Meta};

use super::file::SourceFile;
use crate::source::Crate;
use crate::text::bytes_of;

/// These mean something only at the root of a crate.
const ROOT_ONLY: [&str; 5] = ["no_std", "feature", "recursion_limit", "crate_name", "crate_type"];

/// Removes, changes or refuses each of them.
pub fn adapt(file: &mut SourceFile, source: &Crate) -> Result<()> {
    let mut attributes = Attributes(Vec::new());
    attributes.visit_file(file.syntax);
    for attribute in attributes.0 {
        let Some(name) = attribute.path().get_ident().map(ToString::to_string) else { continue };
        let range = bytes_of(attribute);
        let is_inner = matches!(attribute.style, AttrStyle::Inner(_));
        let is_spelt_out = file.edits.text[range.clone()].starts_with('#');
        let refuse = |construct: &str, advice| Err(file.refuse(range.start, construct, advice));
        match (name.as_str(), &attribute.meta) {
            _ if file.edits.covers(range.start) => {}
            ("doc", Meta::NameValue(doc))
                if matches!(doc.value, Expr::Lit(_)) && (source.is_own || !is_spelt_out) => {}
            // Settings for rustdoc, an included README, or a library's comment in another form.
            ("doc", _) => file.edits.remove(range),
            ("allow", Meta::List(list))
                if !source.is_own
                    && list.tokens.to_string().split(',').all(|it| it.contains("::")) =>
            {
                // A judge runs no tool such as Clippy.
                file.edits.remove(range)
            }
            // These only add warnings, which are of no use in a library that is finished.
            ("warn" | "must_use", _) if !source.is_own => file.edits.remove(range),
            // The binary's lints would fall on the libraries, and a library's on code that has lost
            // its comments and its callers. No lint changes what a program does.
            ("forbid" | "deny" | "warn", _) if is_inner => file.edits.remove(range),
            ("path", _) => return refuse("`#[path]`", "put the file where `mod` looks for it"),
            (name, _) if is_inner && source.library.is_some() && ROOT_ONLY.contains(&name) => {
                return refuse(&format!("`#![{name}]` in a library"), "remove it");
            }
            _ => {}
        }
    }
    Ok(())
}

struct Attributes<'ast>(Vec<&'ast Attribute>);

impl<'ast> Visit<'ast> for Attributes<'ast> {
    fn visit_attribute(&mut self, attribute: &'ast Attribute) {
        self.0.push(attribute);
    }
}
