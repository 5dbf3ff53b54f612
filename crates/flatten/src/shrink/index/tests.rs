use super::*;

/// The tokens that the last item of `source`, a macro call, expands to.
fn expansion(source: &str) -> String {
    let last_item = |index: &Index| Ok(index.items.last().unwrap().expanded.join(" "));
    Index::with(&Text::from(source), &[], last_item).unwrap()
}

#[test]
fn a_call_expands_to_the_first_rule_that_matches() {
    let rules = "macro_rules! m { (a) => { A }; (b $x:ident) => { $x }; ($($x:tt)*) => { C } }";
    assert_eq!(expansion(&format!("{rules} m! {{ b B }}")), "m B");
    assert_eq!(expansion(&format!("{rules} m! {{ b 1 }}")), "m C");
}

#[test]
fn repetitions_nest_and_keep_their_separators() {
    let source = "macro_rules! m { ($($a:ident: $($b:ident)+),* $(,)?) => { $($($a $b)|+);* } }
        m! { x: p q, y: r, }";
    assert_eq!(expansion(source), "m x p | x q ; y r");
}

#[test]
fn a_fragment_ends_where_the_compiler_ends_it() {
    for (kind, first, expected) in [
        ("ty", "Map<A, Vec<B>>", "Map < A , Vec < B > >"),
        ("ty", "&'a dyn Fn(A) -> B", "& ' a dyn Fn ( A ) - > B"),
        ("expr", "|a, b: Map<A, B>| a < b", "| a , b : Map < A , B > | a < b"),
        ("expr", "f::<A, B>(1) | 2", "f :: < A , B > ( 1 ) | 2"),
        ("tt", "<<=", "< < ="),
        ("vis", "pub(crate)", "pub ( crate )"),
        ("literal", "-1", "- 1"),
    ] {
        let source = format!(
            "macro_rules! m {{ ($first:{kind}, $second:tt) => {{ $first }} }} m! {{ {first}, z }}"
        );
        assert_eq!(expansion(&source), format!("m {expected}"));
    }
}

#[test]
fn types_need_no_separator() {
    let source = "macro_rules! m { ($($t:ty)*) => { $($t;)* } } m! { u8 Vec<u8> a::B }";
    assert_eq!(expansion(source), "m u8 ; Vec < u8 > ; a :: B ;");
}

#[test]
fn a_macro_may_call_the_macro_that_it_is_given() {
    let source = "macro_rules! inner { ($t:tt) => { struct $t; } }
        macro_rules! outer { ($m:ident, $t:ty) => { $m! { $t } } }
        outer! { inner, A<B> }";
    assert_eq!(expansion(source), "outer inner struct A < B > ;");
}

#[test]
fn a_macro_that_recurses_for_ever_is_given_up() {
    assert!(expansion("macro_rules! m { () => { m! {} } } m! {}").contains("m ! { }"));
}
