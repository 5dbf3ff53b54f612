//! `check` never guesses: a package's own judge, passes, scores and limits.

#![cfg(unix)]

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::{contains, starts_with};

use crate::packages::kattis;
use crate::scratch::{is_match, Scratch};

const NEW_SCORING: &str = "problem_format_version: 2025-09\ntype: scoring";
const OLD_SCORING: &str = "type: scoring\nvalidation: custom score";

#[test]
fn without_a_packages_own_judge_only_the_very_answer_is_right() {
    let custom = [("problem.yaml", "validation: custom")];
    kattis(&custom, "a 1", "a 1\r\n", &[]).success().stderr("");
    for (output, answer) in [("A 1", "a 1"), ("", "\n")] {
        let run = kattis(&custom, output, answer, &[]).code(1);
        run.stdout(starts_with("UNJUDGED")).stderr(contains("--output-validator"));
    }
}

#[test]
fn without_a_packages_own_judge_no_score_is_guessed() {
    kattis(&[("problem.yaml", "validation: custom score")], "1", "1", &[])
        .stdout(starts_with("UNJUDGED"));
}

#[test]
fn a_checker_cannot_stand_in_for_an_interactive_or_multi_pass_validator() {
    for kind in ["validation: custom interactive", "type: [pass-fail, multi-pass]"] {
        let run = kattis(&[("problem.yaml", kind)], "1", "1", &["--checker", "true"]);
        run.code(1).stdout("").stderr(contains("--output-validator"));
    }
}

#[test]
fn a_polygon_package_names_the_flag_for_its_own_judge() {
    for (xml, flag) in [("<checker/>", "--checker"), ("<interactor/>", "--interactor")] {
        let scratch =
            Scratch::empty().with("problem.xml", xml).with("tests/01", "1").with("tests/01.a", "2");
        scratch
            .xtask(&["check", "--dir", ".", "--against", "cat"])
            .assert()
            .code(1)
            .stderr(contains(flag));
    }
}

/// Checks `cat` on the input 1, with this script as the validator.
fn validated(files: &[(&str, &str)], script: &str) -> Assert {
    let files = [files, &[("output_validator/v.sh", script)]].concat();
    kattis(&files, "1\n", "", &["--output-validator", "sh output_validator/v.sh"])
}

const THREE_PASSES: &str = "type: multi-pass\nlimits: {validation_passes: 3}";

/// A validator that asks for passes on the inputs 2 and 3, and then exits with `last_code`.
fn counts_to_three(last_code: i32) -> String {
    format!(
        r#"read got; echo "$got" >> "$3/seen"; test -e "$3/nextpass.in" && exit 1
        test $got -lt 3 && echo $((got + 1)) > "$3/nextpass.in" && exit 42
        test "$(cat "$3/seen" | tr -d '\n')" = 123 && exit {last_code}"#
    )
}

#[test]
fn each_pass_is_run() {
    validated(&[("problem.yaml", THREE_PASSES)], &counts_to_three(42)).success();
}

#[test]
fn a_failure_names_its_pass() {
    validated(&[("problem.yaml", THREE_PASSES)], &counts_to_three(43))
        .code(1)
        .stdout(contains("WRONG ANSWER").and(contains("in pass 3")));
}

#[test]
fn a_validator_that_asks_for_too_many_passes_has_failed() {
    validated(&[("problem.yaml", "type: multi-pass")], &counts_to_three(42))
        .code(1)
        .stdout(contains("CHECKER FAIL"));
}

#[test]
fn less_than_the_full_points_is_not_ok() {
    let new = NEW_SCORING;
    let old = OLD_SCORING;
    for (manifest, group, file, points, report) in [
        (new, "", "score", "100", "ok.*score 100 of 100"),
        (new, "", "score", "37.5", "WRONG ANSWER.*score 37.5 of 100"),
        (new, "", "score", "101", "CHECKER FAIL"),
        (new, "", "score", "many", "CHECKER FAIL"),
        (new, "max_score: unbounded", "score", "37.5", "ok.*score 37.5\n"),
        (new, "max_score: 5\nscore_aggregation: min", "score", "4", "WRONG ANSWER.*score 4 of 5"),
        (new, "", "score_multiplier", "0.5", "WRONG ANSWER.*score 0.5 of 1"),
        (old, "range: 0 20\ngrader_flags: min", "score", "19", "WRONG ANSWER.*score 19 of 20"),
        (old, "", "score", "19", "UNJUDGED.*score 19\n"),
        (old, "range: 0 inf\ngrader_flags: min", "score", "0", "UNJUDGED.*score 0\n"),
        ("validation: custom", "", "score", "19", "ok.*score 19\n"),
    ] {
        let files = [("problem.yaml", manifest), ("data/secret/test_group.yaml", group)];
        let run = validated(&files, &format!("echo {points} > $3/{file}.txt; exit 42"));
        let code = if report.starts_with("ok") { 0 } else { 1 };
        run.code(code).stdout(is_match(report));
    }
}

#[test]
fn a_score_that_a_custom_grader_turns_into_points_is_unjudged() {
    let graded = [
        ("problem.yaml", OLD_SCORING),
        ("data/testdata.yaml", "grading: custom"),
        ("data/secret/testdata.yaml", "grading: default\nrange: 0 20\ngrader_flags: max"),
    ];
    validated(&graded, "echo 3 > $3/score.txt; exit 42")
        .code(1)
        .stdout(is_match("UNJUDGED.*score 3"));
}

/// Checks the command `solution` on the input 2, whose answer is 4.
fn check(solution: &str, flags: &[&str]) -> Assert {
    let scratch = Scratch::empty().with("1.in", "2\n").with("1.out", "4\n");
    scratch.xtask(&["check", "--dir", ".", "--against", solution]).args(flags).assert()
}

#[test]
fn a_score_of_testlib_or_of_cms_is_read() {
    for (flag, script, report) in [
        ("--checker", "exit 7", "UNJUDGED"),
        ("--checker", "echo points 2.5 good >&2; exit 7", "UNJUDGED.*score 2.5"),
        ("--checker", "echo 'partially correct (0) ' >&2", "WRONG ANSWER"),
        ("--checker", "echo 'partially correct (3) ' >&2; exit 3", "score 3"),
        ("--checker", "echo 1.0", "printed a score"),
        ("--checker", "echo 0; echo no", "printed a score"),
        ("--cms-checker", "echo 0.5; echo half", "score 0.5 of 1"),
        ("--cms-checker", "true", "CHECKER FAIL"),
    ] {
        check("cat", &[flag, &format!("{script} #")]).code(1).stdout(is_match(report));
    }
}

#[test]
fn a_cms_checker_gets_the_output_last() {
    // This checker prints its third file as the score.
    check("echo 1", &["--cms-checker", r#"sh -c 'cat "$2"'"#]).success();
}

#[test]
fn a_tolerance_is_suggested_only_for_the_last_digits_of_decimals() {
    for (found, is_suggested) in [("4.001", true), ("4.5", false), ("4.0 4", false), ("5", false)] {
        let run = check(&format!("echo {found}"), &[]).code(1);
        let notes = String::from_utf8_lossy(&run.get_output().stderr);
        assert_eq!(notes.contains("--float-tolerance"), is_suggested, "{found}");
    }
}

#[test]
fn a_checkers_code_for_an_early_end_is_a_wrong_answer() {
    check("true", &["--checker", "exit 8 #"]).code(1).stdout(starts_with("WRONG ANSWER"));
}

/// Only Linux stops a run as soon as it is over a limit.
#[cfg(target_os = "linux")]
mod limits {
    use assert_cmd::Command;

    use super::*;

    const BUSY: &str = "while :; do :; done";

    /// A file that sets a package's limits.
    struct Format {
        file: &'static str,
        text: &'static str,
        /// The paths of an input and of its answer.
        pair: [&'static str; 2],
        /// The limits as `check` shows them.
        shown: &'static str,
    }

    const KATTIS_PAIR: [&str; 2] = ["data/secret/1.in", "data/secret/1.ans"];

    const FORMATS: [Format; 5] = [
        Format {
            file: "problem.yaml",
            text: "limits: {time_limit: 0.1, memory: 99}",
            pair: KATTIS_PAIR,
            shown: "0.1 s and 99 MiB",
        },
        Format {
            file: "problem.xml",
            text: "<problem><testset name='pretests'><time-limit>9000</time-limit></testset>\
                <testset name='tests'><time-limit>100</time-limit>\
                <memory-limit>103809024</memory-limit></testset></problem>",
            pair: ["tests/01", "tests/01.a"],
            shown: "0.1 s and 99 MiB",
        },
        Format {
            file: "info.toml",
            text: "timelimit = 0.1",
            pair: ["in/1.in", "out/1.out"],
            shown: "0.1 s",
        },
        Format {
            file: "domjudge-problem.ini",
            text: "name = a\r\ntimelimit = '0.1'\r\n",
            pair: KATTIS_PAIR,
            shown: "0.1 s",
        },
        Format { file: ".timelimit", text: "0.1\n", pair: KATTIS_PAIR, shown: "0.1 s" },
    ];

    impl Format {
        /// A package with one empty pair.
        fn package(&self) -> Scratch {
            let [input, answer] = self.pair;
            let mut scratch = Scratch::empty().with(input, "").with(answer, "");
            if self.file == ".timelimit" {
                // That file alone does not make a folder a package.
                scratch = scratch.with("problem.yaml", "");
            }
            scratch.with(self.file, self.text)
        }
    }

    fn check_in(scratch: &Scratch, solution: &str) -> Command {
        scratch.xtask(&["check", "--dir", ".", "--against", solution])
    }

    #[test]
    fn the_limits_of_each_format_apply() {
        for format in FORMATS {
            let shown = format!("limits: {}, by {}\n", format.shown, format.file);
            let run = check_in(&format.package(), BUSY).assert();
            run.code(1).stdout(contains(shown).and(contains("TIME-OUT")));
        }
    }

    #[test]
    fn a_flag_wins_over_a_packages_limit() {
        for format in FORMATS {
            let run = check_in(&format.package(), "true").args(["--time-limit", "60"]).assert();
            run.success()
                .stdout(contains("limits: 60 s, by your flag").or(contains("limits").not()));
        }
    }

    #[test]
    fn a_limit_that_makes_no_sense_is_an_error_that_names_its_file() {
        for format in FORMATS {
            let broken = format.text.replace("0.1", "0.0").replace(">100<", ">soon<");
            let scratch = format.package().with(format.file, broken);
            check_in(&scratch, "true").assert().code(1).stderr(contains(format.file));
        }
    }

    #[test]
    fn a_validator_is_held_to_the_packages_validation_time() {
        let slow = [("problem.yaml", "validation: custom\nlimits: {validation_time: 0.1}")];
        validated(&slow, BUSY).code(1).stdout(is_match(r"CHECKER FAIL(.|\n)*stopped after 0\."));
    }

    #[test]
    fn waiting_does_not_count_as_time() {
        check("sleep 0.5; echo 4", &["--time-limit", "0.2"]).success();
    }

    #[test]
    fn the_time_of_a_child_that_nobody_waits_for_counts() {
        let run = check(&format!("({BUSY}) & sleep 600"), &["--time-limit", "0.2"]).code(1);
        run.stdout(is_match(r"TIME-OUT.*\n    stopped after [\d.]+ s on a processor"));
    }

    #[test]
    fn a_program_that_only_waits_is_stopped_by_wall_time() {
        let run = check("sleep 600", &["--time-limit", "0.2"]).code(1);
        run.stdout(is_match("TIME-OUT.*\n.* of wall time"));
    }

    #[test]
    fn a_small_peak_of_memory_is_the_programs_own() {
        check("echo 4", &[]).success().stdout(is_match(r"ms +[0-5]\.\d MiB"));
    }

    /// The tool holds this answer of 100 MB while the solution runs.
    fn with_a_large_answer() -> Scratch {
        Scratch::empty().with("1.in", "").with("1.out", vec![b'0'; 100_000_000])
    }

    #[test]
    fn the_tools_own_size_hides_no_memory_limit() {
        let scratch = with_a_large_answer();
        let mut check = check_in(&scratch, "dd if=/dev/zero of=/dev/null bs=12M count=1");
        check.args(["--memory-limit", "8"]).assert().code(1).stdout(starts_with("MEMORY LIMIT"));
    }

    #[test]
    fn a_large_output_is_judged_under_a_limit_of_address_space() {
        let scratch = with_a_large_answer();
        let mut shell = Command::new("sh");
        shell.args(["-c", r#"ulimit -v 400000; "$0" check --dir . --against 'cat 1.out'"#]);
        shell.arg(env!("CARGO_BIN_EXE_xtask")).env_remove("CARGO_MANIFEST_DIR");
        shell.current_dir(scratch.path("")).assert().success();
    }
}
