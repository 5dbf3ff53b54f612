//! Removes the code that exists only for tests.

use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Meta, Token};

use super::edits::Edits;
use super::source::{bytes_of, SourceFile};

pub fn remove(file: &mut SourceFile) {
    match is_test_only(&file.syntax.attrs) {
        true => file.edits.replace(0..file.edits.text.len(), ""),
        false => Remover(&mut file.edits).visit_file(file.syntax),
    }
}

struct Remover<'a, 'text>(&'a mut Edits<'text>);

impl Remover<'_, '_> {
    /// Removes `node` if it is only for tests, and says whether it stays.
    fn keeps(&mut self, node: &impl Spanned) -> bool {
        let leading_attributes = |input: ParseStream| {
            let attributes = input.call(Attribute::parse_outer)?;
            input.parse::<proc_macro2::TokenStream>().map(|_| attributes)
        };
        let range = bytes_of(node);
        let code = &self.0.text[range.clone()];
        let is_test = code.contains("#[")
            && leading_attributes.parse_str(code).is_ok_and(|found| is_test_only(&found));
        if is_test {
            self.0.remove(range);
        }
        !is_test
    }
}

impl Visit<'_> for Remover<'_, '_> {
    fn visit_item(&mut self, item: &syn::Item) {
        match item {
            // `keeps` sees only the attributes before an item, so not `mod a { #![cfg(test)] }`.
            syn::Item::Mod(module) if is_test_only(&module.attrs) => self.0.remove(bytes_of(item)),
            _ if self.keeps(item) => visit::visit_item(self, item),
            _ => {}
        }
    }

    fn visit_impl_item(&mut self, item: &syn::ImplItem) {
        if self.keeps(item) {
            visit::visit_impl_item(self, item);
        }
    }

    fn visit_trait_item(&mut self, item: &syn::TraitItem) {
        if self.keeps(item) {
            visit::visit_trait_item(self, item);
        }
    }

    fn visit_stmt(&mut self, statement: &syn::Stmt) {
        if self.keeps(statement) {
            visit::visit_stmt(self, statement);
        }
    }
}

fn is_test_only(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| {
        let path = attribute.path();
        let never_holds = || attribute.parse_args().is_ok_and(|it| on_a_judge(&it) == Some(false));
        path.is_ident("test") || path.is_ident("bench") || (path.is_ident("cfg") && never_holds())
    })
}

/// The value of a condition, or `None` if it depends on the judge's machine.
fn on_a_judge(condition: &Meta) -> Option<bool> {
    let parse = Punctuated::<Meta, Token![,]>::parse_terminated;
    let operands = condition.require_list().and_then(|list| list.parse_args_with(parse));
    let values: Vec<Option<bool>> = operands.iter().flatten().map(on_a_judge).collect();
    let decided_by = |decisive: bool| match values.contains(&Some(decisive)) {
        true => Some(decisive),
        false => (!values.contains(&None)).then_some(!decisive),
    };
    match condition.path().get_ident()?.to_string().as_str() {
        "test" | "doctest" | "doc" => Some(false),
        "not" => values.first()?.map(|value| !value),
        "all" => decided_by(false),
        "any" => decided_by(true),
        _ => None,
    }
}
