//! `stress`, on the toy problem that prints a number's double.

#![cfg(unix)]

use std::fs;
use std::process::Command;

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::{contains, starts_with};

use crate::helpers::{toy, GENERATOR, SOLVER, WRONG_FROM_13};
use crate::scratch::{stdout_of, Scratch};

/// A rival whose answers are too large by 0.001.
const NEARLY_RIGHT: &str = "read n; echo $((2 * n)).001";

/// Runs `stress` on the inputs 987, 988 and so on.
fn stress(scratch: &Scratch, args: &[&str]) -> Assert {
    scratch.xtask(&["stress", "toy", "--generator", "echo", "--seed", "987"]).args(args).assert()
}

/// The rest of the line of `report` that starts with `label`.
fn field<'a>(report: &'a str, label: &str) -> &'a str {
    report.lines().find_map(|line| line.strip_prefix(label)).expect(report)
}

/// Runs the xtask command that `report` offers after `label`.
fn follow(scratch: &Scratch, report: &str, label: &str) -> Assert {
    let args = shlex::split(field(report, &format!("{label}cargo xtask "))).unwrap();
    scratch.xtask(&[]).args(args).assert()
}

#[test]
fn programs_that_agree_pass() {
    let scratch = toy(&[("generate", GENERATOR), ("reference", SOLVER)]);
    let run = scratch.xtask(&["stress", "toy", "--cases", "20", "--seed", "10"]).assert();
    run.success().stdout(contains("agree on 20 cases (seed 10)")).stderr("");
}

/// The report of a run whose inputs are 10, 11 and so on, and whose rival is wrong from 13.
fn report_from_10(scratch: &Scratch) -> String {
    let mut command = scratch.xtask(&["stress", "toy", "--seed", "10", "--against", WRONG_FROM_13]);
    stdout_of(command.assert().code(1))
}

#[test]
fn the_first_difference_is_shown_and_its_input_saved() {
    let scratch = toy(&[("generate", GENERATOR)]);
    let report = report_from_10(&scratch);

    let answers =
        format!("Case 4 of 1000 differs.\nthe solver:\n    26\n`{WRONG_FROM_13}`:\n    0\n");
    assert!(report.starts_with(&answers), "{report}");
    assert_eq!(fs::read_to_string(field(&report, "input: ")).unwrap(), "13\n");
}

#[test]
fn the_command_that_repeats_a_run_gives_the_same_report() {
    let scratch = toy(&[("generate", GENERATOR)]);
    let report = report_from_10(&scratch);
    follow(&scratch, &report, "repeat: ").code(1).stdout(report);
}

#[test]
fn a_rival_that_crashes_or_hangs_differs() {
    let scratch = toy(&[("generate", GENERATOR)]);
    let endings = [("false", "crashed with exit status: 1"), ("sleep 600", "stopped after")];
    for (rival, ending) in endings {
        let mut command =
            scratch.xtask(&["stress", "toy", "--time-limit", "1", "--against", rival]);
        command.assert().code(1).stdout(contains(ending));
    }
}

#[test]
fn a_rival_that_is_missing_is_an_error() {
    stress(&toy(&[]), &["--against", "./absent"]).code(1).stderr(contains("cannot run ./absent"));
}

#[test]
fn the_small_input_is_shown_and_the_first_one_stays_saved() {
    let scratch = toy(&[]);
    let small =
        format!(" bytes:\n13\n\nthe solver:\n    26\n`{WRONG_FROM_13}`:\n    0\nsmall input: ");
    let run = stress(&scratch, &["--against", WRONG_FROM_13]).code(1).stdout(contains(small));
    assert_eq!(fs::read_to_string(field(&stdout_of(run), "input: ")).unwrap(), "987\n");
}

#[test]
fn the_small_input_can_be_explained() {
    let scratch = toy(&[("explain", "fn main() {}")]);
    let report = stdout_of(stress(&scratch, &["--against", WRONG_FROM_13]).code(1));
    follow(&scratch, &report, "explain: ").success().stdout(starts_with("answer: 26"));
}

#[test]
fn the_small_input_can_be_kept_with_the_answer_of_the_reference() {
    let scratch = toy(&[("reference", SOLVER)]).with("testdata/toy/.keep", "");
    let report = stdout_of(stress(&scratch, &["--against", WRONG_FROM_13]).code(1));

    let keep = field(&report, "keep, if the reference is right: ");
    Command::new("sh").args(["-c", keep]).current_dir(scratch.path("")).status().unwrap();

    scratch.xtask(&["check"]).assert().success().stdout(contains("1 passed"));
    scratch.xtask(&["check", "--against", WRONG_FROM_13]).assert().code(1);
}

/// The source of a right solver that first does `action` for any number below `least`.
fn below(least: u64, action: &str) -> String {
    format!(
        r#"fn main() {{
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            let number: u64 = text.trim().parse().unwrap();
            if number < {least} {{ {action} }}
            println!("{{}}", 2 * number);
        }}"#
    )
}

#[test]
fn the_small_input_draws_no_new_message_from_the_solver() {
    let scratch = toy(&[]).with("crates/toy/src/main.rs", below(20, r#"eprintln!("hm")"#));
    stress(&scratch, &["--against", WRONG_FROM_13]).stdout(contains(" bytes:\n20\n"));
}

#[test]
fn the_small_input_passes_the_validator() {
    let scratch = toy(&[("validate", &below(30, "std::process::exit(1)"))]);
    stress(&scratch, &["--against", WRONG_FROM_13]).stdout(contains(" bytes:\n30\n"));
}

#[test]
fn the_small_input_fails_in_the_same_way_as_the_first() {
    let scratch = toy(&[("validate", &below(30, "std::process::exit(1)"))]);
    let crashes_below_40 = "read n; test $n -ge 40 && echo 1";
    stress(&scratch, &["--against", crashes_below_40]).stdout(contains(" bytes:\n40\n"));
}

fn against_nearly_right(scratch: &Scratch, flags: &[&str]) -> Assert {
    stress(scratch, &[&["--cases", "3", "--against", NEARLY_RIGHT], flags].concat())
}

#[test]
fn a_tolerance_or_a_checker_decides_what_differs() {
    let scratch = toy(&[]);
    against_nearly_right(&scratch, &[]).code(1);
    against_nearly_right(&scratch, &["--float-tolerance", "1e-3"]).success();
    against_nearly_right(&scratch, &["--checker", "true"]).success();
}

#[test]
fn a_checker_judges_the_rivals_answer_too() {
    let only_whole_numbers = r#"sh -c '! grep -F . "$1"'"#;
    let run = against_nearly_right(&toy(&[]), &["--checker", only_whole_numbers]);
    run.code(1).stdout(contains("the checker refuses `read n"));
}

#[test]
fn a_checker_that_fails_gives_no_verdict() {
    let run = against_nearly_right(&toy(&[]), &["--checker", "exit 3 #"]);
    run.code(1).stdout("").stderr(contains("seed 987: there is no verdict"));
}

#[test]
fn a_difference_that_cannot_be_saved_is_still_reported() {
    let scratch = toy(&[]).with("target/differences", "a file where the folder belongs");
    let report = contains("--seed 987").and(contains("not saved")).and(contains(" bytes:\n13\n"));
    stress(&scratch, &["--against", WRONG_FROM_13]).code(1).stdout(report);
}

/// Runs five cases from `generator`, against a rival that is right.
fn with_generator(scratch: &Scratch, generator: &str) -> Assert {
    let rival = "read n; echo $((2 * n))";
    let mut command = scratch.xtask(&["stress", "toy", "--cases", "5", "--against", rival]);
    command.args(["--generator", generator]).assert()
}

#[test]
fn only_a_generator_that_ignores_its_seed_gets_a_warning() {
    let scratch = toy(&[]);
    with_generator(&scratch, "echo").success().stderr("");
    with_generator(&scratch, "echo 7 #").success().stderr(contains("all 5 inputs were the same"));
}

#[test]
fn a_generator_that_prints_nothing_is_an_error() {
    with_generator(&toy(&[]), "true").code(1).stdout("").stderr(contains("printed nothing"));
}
