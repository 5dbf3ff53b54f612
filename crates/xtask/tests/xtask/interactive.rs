//! `check`, on solutions that talk to an interactor.

#![cfg(unix)]

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::{contains, starts_with};

use crate::check::{with_metadata, with_pairs};
use crate::own_project::on_gridkit;
use crate::scratch::{at_once, is_match, real_workspace, Scratch};

/// This interactor says the number in INPUT, and wants its double. To any other reply it says -1.
const INTERACTOR: &str = r#"n=$(cat "$1"); echo $n
    read reply || { echo "no reply" >&2; exit 2; }
    echo "$reply" > "$2"; test "$reply" = $((2 * n)) && exit 0
    echo -1; echo "wanted $((2 * n))" >&2; exit 1"#;

const RIGHT: &str = "read n; echo $((2 * n))";

/// Checks the command `solution` against [`INTERACTOR`], on the input 21.
fn talk(solution: &str, flags: &[&str]) -> Assert {
    let scratch = Scratch::empty().with("data/1.in", "21").with("judge.sh", INTERACTOR);
    let mut check = scratch.xtask(&["check", "--dir", "data", "--interactor", "sh judge.sh"]);
    check.args(["--against", solution]).args(flags).assert()
}

#[test]
fn an_input_needs_no_answer() {
    talk(RIGHT, &[]).success().stdout(starts_with("ok").and(contains("1 passed"))).stderr("");
}

#[test]
fn a_checker_judges_what_the_interactor_wrote() {
    talk(RIGHT, &["--checker", r#"sh -c 'grep -q 42 "$1"'"#]).success();
    talk(RIGHT, &["--checker", "false"]).code(1).stdout(starts_with("WRONG ANSWER"));
}

#[test]
fn a_wrong_answer_is_not_hidden_by_what_follows_from_it() {
    let report = r"^WRONG ANSWER .*\n    wanted 42\n.*\n +interactor: 21\n +solution: +7\n";
    for afterwards in ["", "read bad; exit 9", "sleep 600", "cat; exit 9"] {
        let run = talk(&format!("read n; echo 7; {afterwards}"), &["--time-limit", "600"]);
        run.code(1).stdout(is_match(report));
    }
}

#[test]
fn a_flood_from_the_solution_does_not_push_out_what_the_interactor_said() {
    let flood = talk("read n; yes", &["--time-limit", "600"]).code(1);
    flood.stdout(starts_with("WRONG ANSWER").and(contains("interactor: 21\n      ...\n")));
}

#[test]
fn a_crash_is_not_shown_as_the_wrong_answer_that_follows_from_it() {
    for solution in ["exit 9", "read n; printf 4; exit 9", &format!("{RIGHT}; exit 9")] {
        talk(solution, &[]).code(1).stdout(starts_with("CRASH").and(contains("exit status: 9")));
    }
}

#[test]
fn a_solution_that_ends_without_a_reply_is_wrong() {
    talk("true", &[]).code(1).stdout(starts_with("WRONG ANSWER").and(contains("no reply")));
}

#[test]
fn if_both_sides_wait_a_missing_flush_is_suggested() {
    let run = talk("read n; read more", &["--time-limit", "0.3"]);
    run.code(1).stdout(starts_with("TIME-OUT").and(contains("flush")));
}

fn cat_talks_to(interactor: &str) -> Assert {
    let scratch = Scratch::empty().with("data/01", "");
    let mut check = scratch.xtask(&["check", "--dir", "data", "--against", "cat"]);
    check.args(["--interactor", interactor]).assert()
}

#[test]
fn an_interactor_that_fails_is_no_wrong_answer() {
    cat_talks_to("exit 3 #").code(1).stdout(starts_with("CHECKER FAIL")).stderr("");
}

#[test]
fn an_interactor_that_does_not_exist_is_an_error() {
    cat_talks_to("./absent").code(1).stderr(contains("cannot run ./absent"));
}

/// Checks the script `solution` against the script `interactor`.
fn exchange(solution: &str, interactor: &str, time_limit: &str) -> Assert {
    let scratch =
        Scratch::empty().with("1.in", "").with("mine.sh", solution).with("judge.sh", interactor);
    let mut check = scratch.xtask(&["check", "--dir", "1.in", "--time-limit", time_limit]);
    check.args(["--against", "sh mine.sh", "--interactor", "sh judge.sh"]).assert()
}

/// With this time limit, a program may wait for 4 seconds.
const SHORT: &str = "0.5";

/// With this time limit, a test that waits for a time-out by mistake seems to hang.
const LONG: &str = "600";

const ECHOES: &str = "while read line; do echo $line; done";

#[test]
fn an_exchange_that_moves_outlasts_the_limit_of_wall_time() {
    let slow = "for n in 1 2 3 4 5 6 7 8; do sleep 1; echo $n; read reply || exit 1; done";
    exchange(ECHOES, slow, SHORT).success();
}

#[test]
fn an_exchange_that_stalls_after_a_while_is_stopped() {
    let run = exchange(ECHOES, "echo 1; read a; sleep 1; echo 2; read b; read c", SHORT);
    run.code(1).stdout(starts_with("TIME-OUT").and(contains("flush")));
}

#[test]
fn an_endless_exchange_is_stopped_and_no_flush_is_suggested() {
    at_once([":", "sleep 0.5"], |pause| {
        let run = exchange(ECHOES, &format!("while echo 1; read reply; do {pause}; done"), SHORT);
        run.code(1).stdout(starts_with("TIME-OUT").and(contains("flush").not()));
    });
}

#[test]
fn talking_on_after_the_interactor_has_ended_is_no_exchange() {
    let run = exchange("while echo 1; do sleep 0.5; done", "read line", SHORT).code(1);
    run.stdout(is_match("^TIME-OUT.*\n.* of wall time, with").and(contains("flush").not()));
}

#[test]
fn the_end_of_the_solutions_output_reaches_the_interactor() {
    let closes = "echo 4; exec >&-; read word; test $word = done";
    let scratch = Scratch::empty().with("1.in", "").with("mine.sh", closes);
    for solution in ["sh mine.sh", closes, &format!("sh -c '{closes}'"), "sh \"mine.sh\" --n=1"] {
        let mut check = scratch.xtask(&["check", "--dir", "1.in", "--against", solution]);
        check.args(["--interactor", "cat > /dev/null; echo done #"]).assert().success();
    }
}

#[test]
fn the_end_of_the_interactors_output_reaches_the_solution() {
    exchange("cat > /dev/null; echo 4", "echo 2; exec >&-; read reply", LONG).success();
}

#[test]
fn a_solution_that_closes_its_output_too_early_is_wrong_whatever_it_does_next() {
    at_once(["sleep 600", "read word; exit 9"], |next| {
        let run = exchange(&format!("exec >&-; {next}"), "read reply || exit 1", LONG);
        run.code(1).stdout(starts_with("WRONG ANSWER"));
    });
}

#[test]
fn a_crash_after_closing_the_output_counts_although_the_interactor_accepts() {
    let run = exchange("exec >&-; read word; exit 9", "cat; echo done", LONG);
    run.code(1).stdout(starts_with("CRASH"));
}

#[test]
fn a_side_that_closes_its_input_does_not_block_the_other() {
    let fills_a_pipe = "head -c 1000000 /dev/zero; touch written";
    let closes = "exec <&-; until test -e written; do sleep 0.1; done";
    exchange(closes, fills_a_pipe, "10").success();
    exchange(fills_a_pipe, closes, "10").success();
}

#[test]
fn the_interactors_time_is_its_own() {
    exchange("read a; read b; echo 4", "echo 1; sleep 1.5; echo 2; read reply", "1").success();
}

#[test]
fn testlibs_code_for_an_early_end_is_a_wrong_answer() {
    exchange("true", "read reply || exit 8", LONG).code(1).stdout(starts_with("WRONG ANSWER"));
}

fn with_interactor_in_manifest() -> Scratch {
    let scratch =
        with_pairs(&[]).with("testdata/toy/1.in", "21").with("crates/toy/judge.sh", INTERACTOR);
    with_metadata(scratch, "interactor = 'sh judge.sh'")
}

#[test]
fn the_manifest_can_name_the_interactor() {
    let scratch = with_interactor_in_manifest();
    scratch.xtask(&["check", "toy", "--against", RIGHT]).assert().success();
}

#[test]
fn stress_refuses_an_interactive_problem() {
    let scratch = with_interactor_in_manifest();
    let run = scratch.xtask(&["stress", "toy", "--against", "cat", "--generator", "echo"]).assert();
    run.code(1).stderr(contains("toy is interactive"));
}

#[test]
fn the_validator_of_an_interactive_kattis_package_is_its_interactor() {
    let validator = r#"cat "$1"; read reply; test "$reply" = "$4" && exit 42
        echo "not $4" > "$3judgemessage.txt"; exit 43"#;
    for kind in ["validation: custom interactive", "type: [scoring, interactive]"] {
        let scratch = Scratch::empty()
            .with("problem.yaml", format!("{kind}\nvalidator_flags: '42'"))
            .with("data/secret/1.in", "21\n")
            .with("output_validator/v.sh", validator);
        let check = |solution| scratch.xtask(&["check", "--dir", ".", "--against", solution]);
        let flag = ["--output-validator", "sh output_validator/v.sh"];
        check(RIGHT).args(flag).assert().success().stdout(contains("as the interactor"));
        check("cat").args(flag).assert().code(1).stdout(contains("    not 42\n"));
        check(RIGHT).assert().code(1).stdout("").stderr(contains("has an interactor in"));
    }
}

#[test]
fn the_treasure_example_finds_each_cell() {
    let gridkit = real_workspace().join("crates/gridkit");
    let example = |name| std::fs::read(gridkit.join(format!("examples/{name}.rs"))).unwrap();
    let mut scratch = on_gridkit()
        .with("src/bin/treasure.rs", example("treasure"))
        .with("examples/judge.rs", example("treasure_interactor"));
    for row in 1..=2 {
        for column in 1..=3 {
            let path = format!("testdata/treasure/{row}-{column}.in");
            scratch = scratch.with(&path, format!("2 3 {row} {column}"));
        }
    }

    let run = scratch.xtask(&["check", "treasure", "--interactor", "judge"]).assert();
    run.success().stdout(contains("6 passed"));
}
