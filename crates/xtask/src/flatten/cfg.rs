//! Which code exists only for tests.

use syn::punctuated::Punctuated;
use syn::{Attribute, Meta, Token};

pub fn is_test_only(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| {
        let path = attribute.path();
        let never_holds = || attribute.parse_args().is_ok_and(|it| on_a_judge(&it) == Some(false));
        path.is_ident("test") || path.is_ident("bench") || (path.is_ident("cfg") && never_holds())
    })
}

/// Whether a condition names a Cargo feature, which bare `rustc` would take to be off.
pub fn names_a_feature(condition: &Meta) -> bool {
    condition.path().is_ident("feature") || operands(condition).iter().any(names_a_feature)
}

pub fn operands(condition: &Meta) -> Vec<Meta> {
    let parse = Punctuated::<Meta, Token![,]>::parse_terminated;
    let operands = condition.require_list().and_then(|list| list.parse_args_with(parse));
    operands.into_iter().flatten().collect()
}

/// The value of a condition, or `None` if it depends on the judge's machine.
fn on_a_judge(condition: &Meta) -> Option<bool> {
    let values: Vec<Option<bool>> = operands(condition).iter().map(on_a_judge).collect();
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
