use super::*;

fn file(string: &str) -> Text {
    Text::of_file("a.rs", string.into())
}

/// Where `part` first stands in `text`.
fn bytes(text: &str, part: &str) -> Range<usize> {
    let start = text.find(part).unwrap();
    start..start + part.len()
}

#[test]
fn a_string_a_doc_comment_and_a_path_separator_are_one_token_each() {
    let tokens =
        Tokens::of("/// 가 {\nuse a::b; // c\n/* d /* e */ */ r#\"mod \"x\";\"# : :").unwrap();
    assert_eq!(
        tokens.words,
        ["/// 가 {", "use", "a", "::", "b", ";", "r#\"mod \"x\";\"#", ":", ":"]
    );
}

#[test]
fn a_tokens_range_counts_bytes_and_not_characters() {
    assert_eq!(Tokens::of("/// 가 {\nuse a;").unwrap().range(1), 10..13);
}

#[test]
fn a_bracket_that_is_never_closed_is_an_error() {
    assert!(Tokens::of("fn f( {").is_err());
}

const TWO_CALLS: &str = "f(a, [b, c],) m!{ d }";

#[test]
fn brackets_know_their_partners_and_what_they_enclose() {
    let tokens = Tokens::of(TWO_CALLS).unwrap();
    assert_eq!(tokens.partner(1), 10);
    assert_eq!(tokens.enclosing(5), Some(4));
    assert_eq!(tokens.enclosing(0), None);
}

#[test]
fn an_inner_or_a_trailing_comma_makes_no_argument() {
    assert_eq!(Tokens::of(TWO_CALLS).unwrap().arguments(1), [2..3, 4..9]);
}

#[test]
fn a_macros_arguments_are_told_from_a_functions() {
    let tokens = Tokens::of(TWO_CALLS).unwrap();
    assert!(!tokens.is_in_macro(5));
    assert!(tokens.is_in_macro(14));
}

#[test]
fn a_keyword_or_a_literal_is_no_name() {
    for name in ["grid", "r#type", "글"] {
        assert!(is_name(name), "{name}");
    }
    for other in ["fn", "Self", "_", "b'a'", "r\"a\"", "7"] {
        assert!(!is_name(other), "{other}");
    }
}

#[test]
fn a_format_string_holds_names_and_other_prose_does_not() {
    assert!(names_in("\"{MOD}\"").eq(["MOD"]));
    assert_eq!(names_in("\"MOD\"").count(), 0);
    assert_eq!(names_in("/// MOD").count(), 0);
}

#[test]
fn macro_use_is_found_among_the_attributes_of_its_own_item_only() {
    let text = "#[macro_use(a)] /** d */ #[allow(b)] pub extern crate c; extern crate e;";
    let tokens = Tokens::of(text).unwrap();
    let before = |part| tokens.macro_use_before(tokens.index_at(bytes(text, part).start));

    let attribute = before("extern crate c").unwrap();
    assert_eq!(attribute.bytes, 0..15);
    assert!(attribute.imports("a") && !attribute.imports("b"));
    assert!(before("extern crate e").is_none());
}

#[test]
fn a_false_condition_switches_off_its_own_statement_only() {
    let tokens = Tokens::of(
        "m! { #[cfg(any())] #[inline] let a = f(off); on; #[cfg(not(all()))] { g(off); off } on;
              [#[cfg(test)] off, on]; #[cfg(unix)] on; if #[cfg(any())] { off } else { on } }",
    )
    .unwrap();
    for (index, &word) in tokens.words.iter().enumerate() {
        if word == "on" || word == "off" {
            assert_eq!(tokens.is_switched_off(index), word == "off", "token {index}");
        }
    }
}

#[test]
fn a_removal_takes_its_lines_and_one_of_two_blank_lines() {
    let text = file("a\n\n  b\n\nc d\n");
    let mut edits = Edits::new(&text);
    edits.remove(bytes(&text, "b"));
    edits.remove(bytes(&text, "d"));
    assert_eq!(&*edits.blank(), "a\n\n   \n\nc  \n");
    assert_eq!(&*edits.apply(), "a\n\nc \n");
}

#[test]
fn a_change_within_another_is_dropped_and_an_insertion_before_it_is_not() {
    let text = file("one two three");
    let mut edits = Edits::new(&text);
    edits.replace(bytes(&text, "two"), "2");
    edits.replace(bytes(&text, "two three"), "rest");
    edits.insert(4, "and ");
    assert_eq!(&*edits.apply(), "one and rest");
}

#[test]
fn each_of_equal_lines_keeps_its_place_through_edits_moves_and_joins() {
    let text = file("x\nmod b;\ngone\nx\n");
    let body = Text::from(" {\n") + Text::of_file("b.rs", "\nx\n".into()) + "}";
    let mut edits = Edits::new(&text);
    edits.replace(bytes(&text, ";"), body);
    edits.remove(bytes(&text, "gone"));
    edits.insert(text.len() - 2, "path::");
    let moved = edits.take(bytes(&text, "mod b;"));
    let joined = Text::from("// title\n") + edits.apply() + moved;

    assert_eq!(&*joined, "// title\nx\npath::x\nmod b {\n\nx\n}");
    let places: Vec<_> =
        joined.match_indices(['x', 'p', 'b']).map(|(at, _)| joined.place(at)).collect();
    assert_eq!(places, ["a.rs:1", "a.rs:4", "a.rs:4", "a.rs:2", "b.rs:2"]);
}
