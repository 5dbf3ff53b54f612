//! `stress`, on the toy problem that prints a number's double.

#![cfg(unix)]

use std::fs;
use std::process::Command;

use crate::helpers::{toy, GENERATOR, SOLVER, WRONG_FROM_13};
use crate::scratch::{stdout_of, Scratch};
use predicates::prelude::*;
use predicates::str::{contains, starts_with};

fn stress(scratch: &Scratch, args: &[&str]) -> assert_cmd::assert::Assert {
    scratch.xtask(&["stress", "toy", "--generator", "echo", "--seed", "987"]).args(args).assert()
}

#[test]
fn stress_stops_at_the_first_difference_and_says_how_to_repeat_it() {
    let scratch = toy(&[("generate", GENERATOR), ("reference", SOLVER)]);
    let run = scratch.xtask(&["stress", "toy", "--cases", "20", "--seed", "10"]).assert();
    run.success().stdout(contains("agree on 20 cases (seed 10)")).stderr("");

    let run =
        scratch.xtask(&["stress", "toy", "--seed", "10", "--against", WRONG_FROM_13]).assert();
    let answers =
        format!("Case 4 of 1000 differs.\nthe solver:\n    26\n`{WRONG_FROM_13}`:\n    0\n");
    let report = stdout_of(run.code(1).stdout(starts_with(answers)));
    let field = |name| report.lines().find_map(|line| line.strip_prefix(name)).unwrap();
    assert_eq!(fs::read_to_string(field("input: ")).unwrap(), "13\n");
    let again = shlex::split(field("repeat: cargo xtask ")).unwrap();
    scratch.xtask(&[]).args(again).assert().code(1).stdout(report);

    for (rival, verdict) in
        [("false", "crashed with exit status: 1"), ("sleep 600", "stopped after")]
    {
        let run =
            scratch.xtask(&["stress", "toy", "--time-limit", "1", "--against", rival]).assert();
        run.code(1).stdout(contains(verdict));
    }
    let run = scratch.xtask(&["stress", "toy", "--against", "./absent"]).assert();
    run.code(1).stderr(contains("cannot run ./absent"));
}

#[test]
fn the_small_input_is_shown_and_can_be_kept() {
    let scratch =
        toy(&[("reference", SOLVER), ("explain", "fn main() {}")]).with("testdata/toy/.keep", "");
    let small =
        format!(" bytes:\n13\n\nthe solver:\n    26\n`{WRONG_FROM_13}`:\n    0\nsmall input: ");
    let report =
        stdout_of(stress(&scratch, &["--against", WRONG_FROM_13]).code(1).stdout(contains(small)));
    let field = |name| report.lines().find_map(|line| line.strip_prefix(name)).unwrap();
    assert_eq!(fs::read_to_string(field("input: ")).unwrap(), "987\n");

    let explain = shlex::split(field("explain: cargo xtask ")).unwrap();
    scratch.xtask(&[]).args(explain).assert().success().stdout(starts_with("answer: 26"));
    let keep = field("keep, if the reference is right: ");
    Command::new("sh").args(["-c", keep]).current_dir(scratch.path("")).status().unwrap();
    scratch.xtask(&["check"]).assert().success().stdout(contains("1 passed"));
    scratch.xtask(&["check", "--against", WRONG_FROM_13]).assert().code(1);
}

#[test]
fn the_small_input_is_valid_and_fails_in_the_same_way() {
    let from = |least, action| {
        format!(
            "fn main() {{
                let text = std::io::read_to_string(std::io::stdin()).unwrap();
                let number: u64 = text.trim().parse().unwrap();
                if number < {least} {{ {action} }}
                println!(\"{{}}\", 2 * number);
            }}"
        )
    };
    let scratch = toy(&[]).with("crates/toy/src/main.rs", from(20, "eprintln!(\"hm\")"));
    stress(&scratch, &["--against", WRONG_FROM_13]).stdout(contains(" bytes:\n20\n"));
    let scratch = toy(&[("validate", &from(30, "std::process::exit(1)"))]);
    stress(&scratch, &["--against", WRONG_FROM_13]).stdout(contains(" bytes:\n30\n"));
    let crashes_below_40 = "read n; test $n -ge 40 && echo 1";
    stress(&scratch, &["--against", crashes_below_40]).stdout(contains(" bytes:\n40\n"));
}

#[test]
fn a_tolerance_or_a_checker_decides_what_differs() {
    let (scratch, near) = (toy(&[]), "read n; echo $((2 * n)).001");
    let with =
        |flags: &[&str]| stress(&scratch, &[&["--cases", "3", "--against", near], flags].concat());
    with(&[]).code(1);
    with(&["--float-tolerance", "1e-3"]).success();
    with(&["--checker", "true"]).success();
    // The other program's answer is checked too.
    let whole_numbers = r#"sh -c '! grep -F . "$1"'"#;
    with(&["--checker", whole_numbers]).code(1).stdout(contains("the checker refuses `read n"));
    with(&["--checker", "exit 3 #"])
        .code(1)
        .stdout("")
        .stderr(contains("seed 987: there is no verdict"));
}

#[test]
fn a_difference_that_cannot_be_saved_is_still_reported() {
    let scratch = toy(&[]).with("target/differences", "a file where the folder belongs");
    let report = contains("--seed 987").and(contains("not saved")).and(contains(" bytes:\n13\n"));
    stress(&scratch, &["--against", WRONG_FROM_13]).code(1).stdout(report);
}

#[test]
fn a_generator_that_ignores_its_seed_or_prints_nothing_is_named() {
    let scratch = toy(&[]);
    let with = |generator| {
        let rival = "read n; echo $((2 * n))";
        scratch
            .xtask(&["stress", "toy", "--cases", "5", "--against", rival, "--generator", generator])
            .assert()
    };
    with("echo").success().stderr("");
    with("echo 7 #").success().stderr(contains("all 5 inputs were the same"));
    with("true").code(1).stdout("").stderr(contains("printed nothing"));
}
