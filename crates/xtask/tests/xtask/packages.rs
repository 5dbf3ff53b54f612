//! `check`, on test data as it is downloaded.

#![cfg(unix)]

use predicates::prelude::*;
use predicates::str::{contains, is_match};

use crate::check::{with_metadata, with_pairs};

#[test]
fn a_file_that_is_passed_over_is_named_and_so_are_the_accepted_names() {
    let scratch =
        with_pairs(&[("data/1", "1", b"1")]).with("data/q2.txt", "").with("data/r2.txt", "");
    let run = scratch.xtask(&["check", "toy", "--dir", "data"]).assert().success();
    run.stderr(is_match(r"^warning: passed over .*: q2.txt, r2.txt\n$").unwrap());

    let scratch = scratch.with("data/in2.txt", "2").with("data/out2.txt", "3").with("none/a", "");
    let run = scratch.xtask(&["check", "toy", "--dir", "data"]).assert();
    run.code(1).stdout(contains("1 passed, 1 failed"));
    let run = scratch.xtask(&["check", "toy", "--dir", "none"]).assert();
    run.code(1).stderr(contains("NAME.in with NAME.out"));
}

#[test]
fn one_input_file_can_be_checked_and_its_answer_may_end_in_ctrl_z() {
    let scratch = with_pairs(&[("data/1", "1", b"1\r\n\x1A"), ("data/2", "1", b"2")]);
    let run = scratch.xtask(&["check", "toy", "--dir", "data/1.in"]).assert();
    run.success().stdout(contains("1 passed, 0 failed")).stderr("");
}

#[test]
fn a_kattis_package_runs_its_tests_alone_and_its_validator_is_pointed_out() {
    let validator = r#"read answer; test "$answer" = "$(cat "$1")" || exit 1
        test "$answer" = 1 && exit 42; echo "not $(cat "$2")" > "$3judgemessage.txt"; exit 43"#;
    let scratch = with_pairs(&[
        ("kit/data/sample/a", "1", b"any"),
        ("kit/data/secret/b", "2", b"three"),
        ("kit/data/invalid_output/c", "1", b"2"),
    ]);
    let scratch = scratch
        .with("kit/problem.yaml", "")
        .with("kit/output_validators/v.sh", validator)
        .with("crates/toy/v.sh", validator);
    let run = scratch.xtask(&["check", "toy", "--dir", "kit"]).assert().code(1);
    run.stdout(contains("0 passed, 2 failed"))
        .stderr(is_match("^note: .*--output-validator.*\n$").unwrap());

    let report = || contains("    not three\n").and(contains("1 passed, 1 failed"));
    let mut check = scratch.xtask(&["check", "toy", "--dir", "kit"]);
    let run = check.args(["--output-validator", "sh crates/toy/v.sh"]).assert();
    run.code(1).stdout(report()).stderr("");
    let scratch = with_metadata(scratch, "output-validator = 'sh v.sh'");
    scratch.xtask(&["check", "toy", "--dir", "kit"]).assert().code(1).stdout(report());
}

#[test]
fn a_partial_score_is_a_wrong_answer() {
    let scratch = with_pairs(&[("testdata/toy/a", "1", b"1")]);
    let run = scratch.xtask(&["check", "--checker", "exit 7 #"]).assert();
    run.code(1).stdout(contains("WRONG ANSWER"));
}
