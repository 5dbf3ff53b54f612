//! Removes the code that is switched off on every judge: tests, and code under a false `#[cfg]`.
//!
//! Code within a macro is left to the compiler, as only the macro knows what its tokens mean.

use syn::spanned::Spanned;
use syn::visit::{self, Visit};

use super::file::SourceFile;
use crate::text::{bytes_of, is_doc_comment, Edits, Tokens};

/// Removes the disabled code, and the attributes that no longer decide anything.
/// Returns `false` if the whole file is disabled.
pub fn remove(file: &mut SourceFile) -> bool {
    let tokens = file.tokens;
    let mut disabling = Vec::new();
    for (index, _, ahead) in tokens.splits() {
        let open = match ahead {
            ["#", "[", ..] => index + 1,
            ["#", "!", "[", ..] => index + 2,
            _ => continue,
        };
        if tokens.is_in_macro(index) {
            continue;
        }

        let holds = || tokens.value_of_attribute(open);
        let attribute = tokens.span(index, tokens.partner(open));
        match tokens.inside(open) {
            ["test" | "bench"] => disabling.push(attribute.start),
            ["cfg", "(", ..] if holds() == Some(false) => disabling.push(attribute.start),
            ["cfg" | "cfg_attr", "(", ..] if holds().is_some() => file.edits.remove(attribute),
            _ => {}
        }
    }
    if disabling.is_empty() {
        return true;
    }

    let mut remover = Remover { tokens, disabling, edits: &mut file.edits };
    remover.visit_file(file.syntax);
    !remover.is_disabled_by(&file.syntax.attrs)
}

/// Walks a syntax tree, which shows where the code ends that an attribute switches off.
struct Remover<'a, 'text> {
    tokens: &'a Tokens<'a>,
    /// The first byte of each attribute that switches its code off.
    disabling: Vec<usize>,
    edits: &'a mut Edits<'text>,
}

impl Remover<'_, '_> {
    fn is_disabled_by(&self, attributes: &[syn::Attribute]) -> bool {
        let start_of = |attribute: &syn::Attribute| bytes_of(&attribute.pound_token).start;
        attributes.iter().any(|attribute| self.disabling.contains(&start_of(attribute)))
    }

    /// Whether one of the attributes that `node` starts with switches it off. This reads the
    /// tokens, because syn has no one way to ask any node for its attributes.
    fn is_disabled(&self, node: &impl Spanned) -> bool {
        let tokens = self.tokens;
        let mut index = tokens.index_at(bytes_of(node).start);
        loop {
            match tokens.words[index..] {
                ["#", ..] if self.disabling.contains(&tokens.range(index).start) => return true,
                ["#", "[", ..] => index = tokens.partner(index + 1) + 1,
                [word, ..] if is_doc_comment(word) => index += 1,
                _ => return false,
            }
        }
    }

    /// Removes `node`, and the comma that follows a field, a variant or a match arm.
    fn remove_with_comma(&mut self, node: &impl Spanned) {
        let mut bytes = bytes_of(node);
        let next = self.tokens.index_at(bytes.end);
        if self.tokens.words.get(next) == Some(&",") {
            bytes.end = self.tokens.range(next).end;
        }
        self.edits.remove(bytes);
    }
}

/// Writes a visitor's method for each kind of node, which removes the node or else walks into it.
macro_rules! remove_if_disabled {
    ($($method:ident: $node:ident,)*) => {$(
        fn $method(&mut self, node: &syn::$node) {
            if self.is_disabled(node) {
                self.remove_with_comma(node);
            } else {
                visit::$method(self, node);
            }
        }
    )*};
}

impl Visit<'_> for Remover<'_, '_> {
    remove_if_disabled! {
        visit_item: Item,
        visit_impl_item: ImplItem,
        visit_trait_item: TraitItem,
        visit_stmt: Stmt,
        visit_field: Field,
        visit_field_value: FieldValue,
        visit_variant: Variant,
        visit_arm: Arm,
    }

    /// A module can also be switched off from within, as in `mod a { #![cfg(test)] }`.
    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        if self.is_disabled_by(&module.attrs) {
            self.edits.remove(bytes_of(module));
        } else {
            visit::visit_item_mod(self, module);
        }
    }
}
