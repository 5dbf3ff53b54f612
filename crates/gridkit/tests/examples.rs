//! The examples as programs, on inputs small enough to answer by hand.

use assert_cmd::assert::Assert;
use assert_cmd::Command;

fn run(example: &str, input: &str) -> Assert {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "--profile=test", "--example", example]);
    cargo.write_stdin(input).assert()
}

#[track_caller]
fn assert_answers(example: &str, cases: &[(&str, &str)]) {
    for (input, answer) in cases {
        run(example, input).success().stdout(format!("{answer}\n")).stderr("");
    }
}

#[track_caller]
fn assert_refuses(example: &str, input: &str, message: &str) {
    run(example, input).code(1).stdout("").stderr(format!("error: {message}\n"));
}

#[test]
fn sum() {
    let wraps = format!("3\n{0} {0} 5", i64::MAX);
    assert_answers("sum", &[("0", "0"), ("2\n3 -4", "18446744073709551615"), (&wraps, "3")]);
    assert_refuses(
        "sum",
        "2 1",
        "line 1: expected an integer that fits i64, found the end of the input",
    );
}

#[test]
fn tomatoes() {
    let around_a_gap = "3 2\n1 -1 0\n0 0 0\n";
    assert_answers(
        "tomatoes",
        &[(around_a_gap, "4"), ("5 1 1 0 0 0 1", "2"), ("2 1 1 -1", "0"), ("3 1 1 -1 0", "-1")],
    );
    assert_refuses("tomatoes", "2 2\n1\n0 0\n", "line 2: row 1 has 1 cell, expected 2");
}

#[test]
fn islands() {
    assert_answers("islands", &[("1 1\n0\n3 2\n1 0 1\n0 1 0\n3 1\n1 0 1\n0 0\n", "0\n1\n2")]);
    assert_refuses("islands", "0 3", "line 1, column 3: only the closing 0 0 may have a side of 0");
}

#[test]
fn heights() {
    assert_answers(
        "heights",
        &[("1 6\n.9..6.", ".9876."), ("2 2\n0.\n.2", "01\n12"), ("1 1\n.", ".")],
    );
    assert_refuses("heights", "1 3\n0.3", "line 2, column 1: the known heights are too far apart");
}

#[test]
fn bingo() {
    let needs_both_sevens = "2 4\n7 7\n1 2\n7 9 7 1";
    assert_answers("bingo", &[(needs_both_sevens, "3"), ("2 3\n1 2\n3 4\n3 2 1", "2")]);
    assert_refuses("bingo", "1 1\n5\n6", "line 3, column 1: the calls fill no line");
}

#[test]
fn minesweeper() {
    assert_answers(
        "minesweeper",
        &[("232", "XXX"), ("11", "OO"), ("01", "fel"), ("1X", "SS"), ("X", "O")],
    );
    assert_refuses("minesweeper", "1x", "line 1, column 1: cell 2 is neither X nor a digit");
}
