//! `check`, on test data as it is downloaded.

#![cfg(unix)]

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;

use crate::check::{with_metadata, with_pairs};
use crate::scratch::{is_match, Scratch};

#[test]
fn a_file_that_is_passed_over_is_named() {
    let scratch =
        with_pairs(&[("data/1", "1", b"1")]).with("data/q2.txt", "").with("data/r2.txt", "");
    let run = scratch.xtask(&["check", "toy", "--dir", "data"]).assert().success();
    run.stderr(is_match(r"^warning: passed over .*: q2.txt, r2.txt\n$"));
}

#[test]
fn one_folder_may_mix_layouts() {
    let scratch = with_pairs(&[("data/1", "1", b"1")]);
    let scratch = scratch.with("data/in2.txt", "2").with("data/out2.txt", "3");
    let run = scratch.xtask(&["check", "toy", "--dir", "data"]).assert();
    run.code(1).stdout(contains("1 passed, 1 failed"));
}

#[test]
fn a_folder_with_no_pair_gets_the_accepted_names() {
    let scratch = with_pairs(&[]).with("none/a", "");
    let run = scratch.xtask(&["check", "toy", "--dir", "none"]).assert();
    run.code(1).stderr(contains("NAME.in with NAME.out"));
}

#[test]
fn one_input_file_can_be_checked() {
    let scratch = with_pairs(&[("data/1", "1", b"1"), ("data/2", "1", b"2")]);
    let run = scratch.xtask(&["check", "toy", "--dir", "data/1.in"]).assert();
    run.success().stdout(contains("1 passed, 0 failed")).stderr("");
}

#[test]
fn an_answer_may_end_in_ctrl_z() {
    with_pairs(&[("testdata/toy/1", "1", b"1\r\n\x1A")]).xtask(&["check"]).assert().success();
}

/// The toy solver, and a package `kit` of two tests, whose validator accepts only the first.
fn with_validated_package() -> Scratch {
    let validator = r#"read answer; test "$answer" = "$(cat "$1")" || exit 1
        test "$answer" = 1 && exit 42; echo "not $(cat "$2")" > "$3judgemessage.txt"; exit 43"#;
    let scratch = with_pairs(&[
        ("kit/data/sample/a", "1", b"any"),
        ("kit/data/secret/b", "2", b"three"),
        ("kit/data/invalid_output/c", "1", b"2"),
    ]);
    scratch
        .with("kit/problem.yaml", "validation: custom")
        .with("kit/output_validators/v.sh", validator)
        .with("crates/toy/v.sh", validator)
}

#[test]
fn a_packages_own_validator_is_pointed_out() {
    let scratch = with_validated_package();
    let run = scratch.xtask(&["check", "toy", "--dir", "kit"]).assert().code(1);
    run.stdout(contains("2 unjudged")).stderr(is_match("^note: .*--output-validator.*\n$"));
}

#[test]
fn a_validator_comes_from_a_flag_or_from_the_crate() {
    let scratch = with_validated_package();
    let report = || contains("    not three\n").and(contains("1 passed, 1 failed"));
    let mut check = scratch.xtask(&["check", "toy", "--dir", "kit"]);
    let run = check.args(["--output-validator", "sh crates/toy/v.sh"]).assert();
    run.code(1).stdout(report()).stderr("");
    let scratch = with_metadata(scratch, "output-validator = 'sh v.sh'");
    scratch.xtask(&["check", "toy", "--dir", "kit"]).assert().code(1).stdout(report());
}

/// Checks `cat` on a package with one pair and these further `files`, in no Cargo project. The
/// pair's input is `output`, since `cat` prints what it reads.
pub fn kattis(files: &[(&str, &str)], output: &str, answer: &str, flags: &[&str]) -> Assert {
    let mut scratch = Scratch::empty()
        .with("problem.yaml", "")
        .with("data/secret/g/1.in", output)
        .with("data/secret/g/1.ans", answer)
        .with("data/secret/g/1.files/2.in", "");
    for (path, text) in files {
        scratch = scratch.with(path, text);
    }
    scratch.xtask(&["check", "--dir", ".", "--against", "cat"]).args(flags).assert()
}

#[test]
fn a_kattis_package_is_judged_word_by_word_with_its_flags() {
    for (flags, output, answer, code) in [
        ("", "yes\n\n 2", "YES 2", 0),
        ("", "2.0", "2", 1),
        ("case_sensitive", "yes", "YES", 1),
        ("space_change_sensitive", "a b\n", "A b\r\n", 0),
        ("space_change_sensitive", "a  b\n", "a b\n", 1),
        ("space_change_sensitive", "a b \n", "a b\n", 1),
        ("float_absolute_tolerance 0.1", "0.09", "0", 0),
        ("float_absolute_tolerance 0.1", "1001", "1000", 1),
        ("float_relative_tolerance 0.1", "0.09", "0", 1),
        ("float_relative_tolerance 0.1", "1001", "1000", 0),
        ("float_tolerance 1e-1", "0.09 1001", "0 1000", 0),
        ("float_absolute_tolerance 1e-6", "0.123457", "0.123456", 1),
    ] {
        let yaml = format!("\u{FEFF}validator_flags: {flags} # A remark.\r\n");
        let run = kattis(&[("problem.yaml", &yaml)], output, answer, &[]).code(code).stderr("");
        run.stdout(is_match(format!("^rule: word by word .*problem.yaml.*{flags}.*\n")));
    }
}

const LOOSE: (&str, &str) = ("data/testdata.yaml", "output_validator_flags: float_tolerance 1");

#[test]
fn the_flags_nearest_to_a_test_hold() {
    let tight = "output_validator_args: [float_tolerance, 1e-9]";
    kattis(&[LOOSE], "1.1", "1", &[]).success().stdout(contains("data/testdata.yaml"));
    for nearer in ["data/secret/test_group.yaml", "data/secret/g/1.yaml"] {
        kattis(&[LOOSE, (nearer, tight)], "1.1", "1", &[]).code(1).stdout(contains(nearer));
    }
}

#[test]
fn a_flag_of_the_user_wins_over_the_packages() {
    kattis(&[LOOSE], "1.1", "1", &["--float-tolerance", "0"]).code(1);
}

#[test]
fn a_validator_gets_the_packages_flags() {
    let validator = r#"sh -c 'test "$3 $4" = "float_tolerance 1" && exit 42'"#;
    kattis(&[LOOSE], "", "", &["--output-validator", validator]).success();
}

#[test]
fn settings_that_cannot_be_understood_are_an_error() {
    for (yaml, message) in [
        ("validator_flags: [", "problem.yaml"),
        ("validator_flags: tolerant", "unknown flag `tolerant`"),
        ("validator_flags: float_tolerance", "expected a number"),
        ("type: submit-answer", "cannot judge `submit-answer`"),
        ("limits: {memory: lots}", "expected a number above 0 in `memory`"),
    ] {
        kattis(&[("problem.yaml", yaml)], "1", "1", &[])
            .code(1)
            .stdout("")
            .stderr(contains(message));
    }
}

#[test]
fn flags_may_be_a_map_have_constants_or_be_repeated() {
    let constants =
        ("problem.yaml", "name: a\nname: b\nconstants: {eps: 1, e: {value: 0, wide: 1}}");
    for yaml in [
        "output_validator_flags: {name: any, flags: float_tolerance 1}",
        "output_validator_args: [float_tolerance, '{{eps}}']",
        "output_validator_args: [case_sensitive]\noutput_validator_args: [float_tolerance, {{e.wide}}]",
    ] {
        kattis(&[constants, ("data/secret/test_group.yaml", yaml)], "1.1", "1", &[]).success();
    }
}

#[test]
fn a_test_may_give_the_solution_arguments() {
    kattis(&[("data/secret/g/1.yaml", "args: [-n]")], "a", "1 a", &[]).success();
}

#[test]
fn an_input_is_judged_by_the_package_that_it_is_really_in() {
    // Only the package's rule forgives the letter case.
    let scratch = Scratch::empty()
        .with("p/problem.yaml", "")
        .with("p/poster.in", "")
        .with("p/data/secret/1.in", "yes")
        .with("p/data/secret/1.ans", "YES")
        .with("q/1.in", "yes")
        .with("q/1.ans", "YES");
    for (link, target) in
        [("tests", "p/data/secret"), ("p/away", "../q"), ("p/data/sample", "../../q")]
    {
        std::os::unix::fs::symlink(target, scratch.path(link)).unwrap();
    }
    for (dir, code) in
        [("p", 0), ("tests", 0), ("tests/../secret", 0), ("p/../q", 1), ("p/away", 1)]
    {
        scratch.xtask(&["check", "--against", "cat", "--dir", dir]).assert().code(code);
    }
}

#[test]
fn kattiss_limit_of_output_counts_both_streams_together() {
    let scratch = Scratch::empty()
        .with("problem.yaml", "limits: {output: 1}")
        .with("data/secret/1.in", "")
        .with("data/secret/1.ans", "");
    let blanks = "head -c 600000 /dev/zero | tr '\\0' ' '";
    for (solution, verdict) in [
        (blanks.into(), "\nok "),
        (format!("{blanks} >&2"), "\nok "),
        (format!("{blanks}; {blanks} >&2"), "\nOUTPUT LIMIT "),
    ] {
        let run = scratch.xtask(&["check", "--dir", ".", "--against", &solution]).assert();
        run.stdout(contains(verdict));
    }
}

/// Checks a package with these `files`, whose validator accepts with this `score`.
fn scored(files: &[(&str, &str)], score: u32) -> Assert {
    let validator = format!(r#"sh -c 'echo {score} > "$2/score.txt"; exit 42'"#);
    kattis(files, "", "", &["--output-validator", &validator])
}

#[test]
fn accept_score_is_neither_a_maximum_nor_the_full_score() {
    let files = [
        ("problem.yaml", "type: scoring\nvalidation: custom score"),
        ("data/secret/testdata.yaml", "accept_score: 5\nrange: 0 100"),
    ];
    for score in [3, 5, 7] {
        scored(&files, score).code(1).stdout(is_match(format!("UNJUDGED.*score {score}\n")));
    }
}

#[test]
fn a_group_with_no_max_score_is_unbounded() {
    for group in ["score_aggregation: sum", "score_aggregation: min"] {
        let files = [
            ("problem.yaml", "problem_format_version: 2025-09\ntype: scoring"),
            ("data/secret/test_group.yaml", "max_score: unbounded"),
            ("data/secret/g/test_group.yaml", group),
        ];
        scored(&files, 500).success().stdout(contains("score 500\n"));
    }
}

#[test]
fn a_validator_in_the_package_counts_whatever_validation_says() {
    for manifest in ["", "validation: default"] {
        for validator in ["output_validators/any/run", "output_validator/run"] {
            let files = [("problem.yaml", manifest), (validator, "")];
            kattis(&files, "5", "4", &[]).code(1).stdout(contains("UNJUDGED"));
        }
    }
}

#[test]
fn an_empty_folder_of_validators_leaves_the_default_rule() {
    kattis(&[("output_validators/.gitkeep", "")], "yes", "YES", &[]).success();
}

#[test]
fn domjudges_special_run_is_an_interactor() {
    let ini = [("domjudge-problem.ini", "special_run='guess'\r\n")];
    kattis(&ini, "4", "4", &[]).code(1).stdout("").stderr(contains("--output-validator"));

    let validator = r#"sh -c 'echo hello; read reply; test "$reply" = hello && exit 42'"#;
    kattis(&ini, "4", "4", &["--output-validator", validator]).success();
}

#[test]
fn polygons_files_for_input_and_output_are_named() {
    for (attributes, files) in [
        ("input-file='maze.in' output-file='maze.out'", Some("maze.in and maze.out")),
        ("input-file='' output-file='maze.out'", Some("maze.out")),
        ("input-file='' output-file=''", None),
        ("input-file='stdin' output-file='stdout'", None),
    ] {
        let scratch = Scratch::empty()
            .with("problem.xml", format!("<problem><judging {attributes}/></problem>"))
            .with("tests/01", "")
            .with("tests/01.a", "");
        let run = scratch.xtask(&["check", "--dir", ".", "--against", "cat"]).assert();
        match files {
            Some(files) => run.stdout(contains(format!("note: the judge uses {files};"))),
            None => run.stdout(contains("note").not()),
        };
    }
}
