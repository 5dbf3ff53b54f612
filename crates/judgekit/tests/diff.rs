//! Comparing output, and showing how it differs.

use judgekit::diff;

fn exact(expected: &str, found: &str) -> String {
    diff(expected.as_bytes(), found.as_bytes(), None)
}

fn within(tolerance: &str, expected: &str, found: &str) -> String {
    diff(expected.as_bytes(), found.as_bytes(), Some(tolerance.parse().unwrap()))
}

#[test]
fn lines_are_compared_by_position() {
    assert_eq!(
        exact("YES\nNO\nNO\nNO\n", "NO\nNO\nNO\nNO\n"),
        "    - expected line 1: YES\n    + found    line 1: NO\n",
    );
}

#[test]
fn a_missing_line_is_shown_alone() {
    assert_eq!(exact("1\n2\n", "1\n"), "    - expected line 2: 2\n");
}

#[test]
fn a_surplus_line_is_shown_alone() {
    assert_eq!(exact("", "\n1\n"), "    + found    line 1: \n    + found    line 2: 1\n");
}

#[test]
fn every_kind_of_blank_can_be_seen() {
    assert_eq!(
        diff(b"same\n1 2\n", b"same\n 1\t2\xC2\xA0\xFF\n", None),
        "    - expected line 2: 1·2\n    + found    line 2: ·1\\t2\\u{a0}\\xff\n",
    );
}

#[test]
fn a_long_line_is_shown_where_it_differs() {
    let line = |middle| format!("{0}{middle}{0}", "x".repeat(1000));
    let shown = exact(&line("A"), &line("B"));
    assert!(shown.contains("xAx") && shown.contains("xBx") && shown.len() < 500, "{shown}");
}

#[test]
fn many_lines_are_cut_short() {
    let shown = exact(&"1\n".repeat(100), "");
    assert!(shown.ends_with("line 20: 1\n    ...\n"), "{shown}");
}

#[test]
fn a_tolerance_allows_an_absolute_or_a_relative_error() {
    for (expected, found) in
        [("0", "-0.1"), ("1.0", "1.1"), ("1000", "9e2"), ("a 1\n2", "a\n1  2.0")]
    {
        assert_eq!(within("0.1", expected, found), "", "{expected} and {found}");
    }
}

#[test]
fn a_tolerance_allows_no_larger_error_and_no_other_word() {
    for (expected, found) in [
        ("0", "0.11"),
        ("900", "1000"),
        ("1", "NaN"),
        ("1", "inf"),
        ("inf", "1"),
        ("a", "A"),
        ("1 2", "1"),
    ] {
        assert_ne!(within("0.1", expected, found), "", "{expected} and {found}");
    }
}

#[test]
fn with_a_tolerance_the_differing_word_is_shown() {
    assert_eq!(
        within("1e-6", "1 2\n3 4", "1 2.0000001\n3 5"),
        "    - expected line 2, word 2: 4\n    + found    line 2, word 2: 5\n",
    );
}

#[test]
fn a_tolerance_must_be_finite_and_not_negative() {
    for wrong in ["-1", "nan", "inf", "tiny"] {
        assert!(wrong.parse::<judgekit::Tolerance>().is_err(), "{wrong}");
    }
}

#[test]
fn a_tolerance_does_not_grow_with_the_rounding_of_large_numbers() {
    let large = "1000000000000000000";
    for found in ["1000000000000000900", "1000000000000000001", "1000000000000000900.0"] {
        assert_ne!(within("0", large, found), "", "{found}");
        assert_ne!(within("1e-19", large, found), "", "{found}");
    }
    assert_eq!(within("0", large, "1e18"), "");
}

#[test]
fn a_tolerance_of_zero_allows_no_error() {
    assert_ne!(within("0", "0", "1e-16"), "");
}

#[test]
fn an_error_of_exactly_the_tolerance_is_allowed() {
    assert_eq!(within("1e-9", "1", "1.000000001"), "");
}
