use super::*;

fn file(string: &str) -> Text {
    Text::of_file("a.rs", string.into())
}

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
    assert_eq!(tokens.range(1), 10..13);
    assert!(Tokens::of("fn f( {").is_err());
}

#[test]
fn brackets_know_their_partners_and_their_arguments() {
    let tokens = Tokens::of("f(a, [b, c],) m!{ d }").unwrap();
    assert_eq!((tokens.partner(1), tokens.enclosing(5), tokens.enclosing(0)), (10, Some(4), None));
    assert_eq!(tokens.arguments(1), [2..3, 4..9]);
    assert_eq!((tokens.is_in_macro(5), tokens.is_in_macro(14)), (false, true));
}

#[test]
fn a_keyword_or_a_literal_is_no_name_and_a_format_string_holds_some() {
    let words = ["grid", "r#type", "글", "fn", "Self", "_", "b'a'", "r\"a\"", "7"];
    assert_eq!(words.map(is_name), [true, true, true, false, false, false, false, false, false]);
    assert!(names_in("\"{MOD}\"").eq(["MOD"]));
    assert_eq!(names_in("\"MOD\"").chain(names_in("/// MOD")).count(), 0);
}

#[test]
fn macro_use_is_found_among_the_attributes_of_its_own_item_only() {
    let text = "#[macro_use(a)] /** d */ #[allow(b)] pub extern crate c; extern crate e;";
    let tokens = Tokens::of(text).unwrap();
    let before = |part| tokens.macro_use_before(tokens.index_at(bytes(text, part).start));
    assert_eq!(before("extern crate c"), Some((0..15, &["(", "a", ")"][..])));
    assert_eq!(before("extern crate e"), None);
}

#[test]
fn a_removal_takes_its_lines_and_one_of_two_blank_lines() {
    let text = file("a\n\n  b\n\nc d\n");
    let mut edits = Edits::new(&text);
    ["b", "d"].into_iter().for_each(|part| edits.remove(bytes(&text, part)));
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
    let mut edits = Edits::new(&text);
    edits.replace(
        bytes(&text, ";"),
        Text::from(" {\n") + Text::of_file("b.rs", "\nx\n".into()) + "}",
    );
    edits.remove(bytes(&text, "gone"));
    edits.insert(text.len() - 2, "path::");
    let moved = edits.take(bytes(&text, "mod b;"));
    let joined = Text::from("// title\n") + edits.apply() + moved;
    assert_eq!(&*joined, "// title\nx\npath::x\nmod b {\n\nx\n}");
    let places: Vec<_> =
        joined.match_indices(['x', 'p', 'b']).map(|it| joined.place(it.0)).collect();
    assert_eq!(places, ["a.rs:1", "a.rs:4", "a.rs:4", "a.rs:2", "b.rs:2"]);
}
