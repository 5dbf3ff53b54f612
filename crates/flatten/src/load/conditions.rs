//! Decides each `cfg` that is the same on every judge: those about Cargo features and tests.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::Result;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

use super::file::SourceFile;
use crate::text::{bytes_of, is_doc_comment, Edits, Text, Tokens};

/// The text with each feature replaced by its value, and each true `cfg_attr` by its attributes.
pub fn apply_features(text: &Text, features: &BTreeSet<String>) -> Result<Text> {
    if !text.contains("feature") && !text.contains("cfg_attr") {
        return Ok(text.clone());
    }
    let (tokens, mut edits) = (Tokens::of(text)?, Edits::new(text));
    // An exported macro sees the features of the crate that calls it, which are not known yet.
    let exported = tokens.exported_macros();
    for (index, behind, ahead) in tokens.splits() {
        if ahead[0].starts_with("cfg") && !exported.iter().any(|(_, it)| it.contains(&index)) {
            replace_features(&tokens, index, &mut edits, |name| Ok(features.contains(name)))?;
        }
        let ([.., "["], ["cfg_attr", "(", ..]) = (behind, ahead) else { continue };
        let [condition, attributes @ ..] = &tokens.arguments(index + 1)[..] else { continue };
        if !attributes.is_empty()
            && !tokens.is_in_macro(index)
            && value(&tokens, condition) == Some(true)
        {
            let separator = if behind.ends_with(&["!", "["]) { "] #![" } else { "] #[" };
            let parts: Vec<_> =
                attributes.iter().map(|it| &text[tokens.span(it.start, it.end - 1)]).collect();
            edits.replace(tokens.span(index, tokens.partner(index + 1)), parts.join(separator));
        }
    }
    // One change can make another possible, as when a `cfg_attr` depends on a feature.
    match edits.is_empty() {
        true => Ok(text.clone()),
        false => apply_features(&edits.apply(), features),
    }
}

/// If a condition starts at `index`, replaces each `feature = "…"` in it by a constant.
pub fn replace_features(
    tokens: &Tokens,
    index: usize,
    edits: &mut Edits,
    is_on: impl Fn(&str) -> Result<bool>,
) -> Result<()> {
    for at in tokens.condition_at(index) {
        let ["feature", "=", literal, ..] = tokens.words[at..] else { continue };
        let Ok(name) = syn::parse_str::<syn::LitStr>(literal) else { continue };
        // Old compilers have no `cfg(true)` and `cfg(false)`.
        let constant = if is_on(&name.value())? { "all()" } else { "any()" };
        edits.replace(tokens.span(at, at + 2), constant);
    }
    Ok(())
}

/// The value of a condition, or `None` if it depends on the judge's machine.
fn value(tokens: &Tokens, condition: &Range<usize>) -> Option<bool> {
    let operands = tokens.arguments(condition.start + 1);
    let values: Vec<_> = operands.iter().map(|operand| value(tokens, operand)).collect();
    let decided_by = |decisive: bool| match values.contains(&Some(decisive)) {
        true => Some(decisive),
        false => (!values.contains(&None)).then_some(!decisive),
    };
    match tokens.words[condition.clone()] {
        ["test" | "doctest" | "doc" | "false"] => Some(false),
        ["true"] => Some(true),
        ["not", "(", ..] => values.first()?.map(|value| !value),
        ["all", "(", ..] => decided_by(false),
        ["any", "(", ..] => decided_by(true),
        _ => None,
    }
}

/// Removes the code that is switched off, and the attributes that no longer decide anything.
/// Returns `false` if the whole file is switched off.
pub fn remove_disabled(file: &mut SourceFile) -> bool {
    let (tokens, mut disabling) = (file.tokens, Vec::new());
    for (index, _, ahead) in tokens.splits() {
        let open = match ahead {
            ["#", "[", ..] => index + 1,
            ["#", "!", "[", ..] => index + 2,
            _ => continue,
        };
        let holds = || value(tokens, tokens.arguments(open + 2).first()?);
        let bytes = tokens.span(index, tokens.partner(open));
        match tokens.inside(open) {
            _ if tokens.is_in_macro(index) => {}
            ["test" | "bench"] => disabling.push(bytes.start),
            ["cfg", "(", ..] if holds() == Some(false) => disabling.push(bytes.start),
            ["cfg" | "cfg_attr", "(", ..] if holds().is_some() => file.edits.remove(bytes),
            _ => {}
        }
    }
    let mut remover = Remover { tokens, disabling, edits: &mut file.edits };
    if !remover.disabling.is_empty() {
        remover.visit_file(file.syntax);
    }
    !remover.is_disabled_by(&file.syntax.attrs)
}

struct Remover<'a, 'text> {
    tokens: &'a Tokens<'a>,
    /// The first byte of each attribute that switches its code off.
    disabling: Vec<usize>,
    edits: &'a mut Edits<'text>,
}

impl Remover<'_, '_> {
    fn is_disabled_by(&self, attributes: &[syn::Attribute]) -> bool {
        attributes.iter().any(|it| self.disabling.contains(&bytes_of(&it.pound_token).start))
    }

    /// Removes `node` and its comma if it is switched off, and says whether it stays.
    fn keeps(&mut self, node: &impl Spanned) -> bool {
        let (tokens, bytes) = (self.tokens, bytes_of(node));
        let mut index = tokens.index_at(bytes.start);
        loop {
            index = match tokens.words[index..] {
                ["#", ..] if self.disabling.contains(&tokens.range(index).start) => break,
                ["#", "[", ..] => tokens.partner(index + 1) + 1,
                [word, ..] if is_doc_comment(word) => index + 1,
                _ => return true,
            };
        }
        let next = tokens.index_at(bytes.end);
        let has_comma = tokens.words.get(next) == Some(&",");
        self.edits.remove(bytes.start..if has_comma { tokens.range(next).end } else { bytes.end });
        false
    }
}

macro_rules! visit_unless_disabled {
    ($($method:ident: $node:ident),*) => {$(
        fn $method(&mut self, node: &syn::$node) {
            if self.keeps(node) {
                visit::$method(self, node);
            }
        }
    )*};
}

impl Visit<'_> for Remover<'_, '_> {
    visit_unless_disabled!(
        visit_item: Item, visit_impl_item: ImplItem, visit_trait_item: TraitItem, visit_stmt: Stmt,
        visit_field: Field, visit_field_value: FieldValue, visit_variant: Variant, visit_arm: Arm
    );

    /// A module can also be switched off from within, as in `mod a { #![cfg(test)] }`.
    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        match self.is_disabled_by(&module.attrs) {
            true => self.edits.remove(bytes_of(module)),
            false => visit::visit_item_mod(self, module),
        }
    }
}
