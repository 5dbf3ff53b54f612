//! `check` never guesses: a package's own judge, passes, scores and limits.

#![cfg(unix)]

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::{contains, starts_with};

use crate::packages::kattis;
use crate::scratch::{is_match, stdout_of, Scratch};

const NEW: &str = "problem_format_version: 2025-09\n";

#[test]
fn without_a_packages_own_judge_only_the_very_answer_is_right() {
    let custom = [("problem.yaml", "validation: custom")];
    kattis(&custom, "a 1", "a 1\r\n", &[]).success().stderr("");
    for (output, answer) in [("A 1", "a 1"), ("", "\n")] {
        let run = kattis(&custom, output, answer, &[]).code(1);
        run.stdout(is_match("^UNJUDGED.*\n    pass --output-validator"))
            .stderr(contains("--output-validator"));
    }
    kattis(&[("problem.yaml", "validation: custom score")], "1", "1", &[])
        .stdout(starts_with("UNJUDGED"));
    for kind in ["validation: custom interactive", "type: [pass-fail, multi-pass]"] {
        let run = kattis(&[("problem.yaml", kind)], "1", "1", &["--checker", "true"]);
        run.code(1).stdout("").stderr(contains("--output-validator"));
    }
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

#[test]
fn each_pass_is_run_up_to_the_limit() {
    let script = |last| {
        format!(
            r#"read got; echo "$got" >> "$3/seen"; test -e "$3/nextpass.in" && exit 1
            test $got -lt 3 && echo $((got + 1)) > "$3/nextpass.in" && exit 42
            test "$(cat "$3/seen" | tr -d '\n')" = 123 && exit {last}"#
        )
    };
    let three = [("problem.yaml", "type: multi-pass\nlimits: {validation_passes: 3}")];
    validated(&three, &script(42)).success();
    validated(&three, &script(43))
        .code(1)
        .stdout(contains("WRONG ANSWER").and(contains("in pass 3")));
    validated(&[("problem.yaml", "type: multi-pass")], &script(42))
        .code(1)
        .stdout(contains("CHECKER FAIL"));
}

#[test]
fn less_than_the_full_points_is_not_ok() {
    let (new, old) = (&*format!("{NEW}type: scoring"), "type: scoring\nvalidation: custom score");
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
        run.code(i32::from(!report.starts_with("ok"))).stdout(is_match(report));
    }
    let graded = [
        ("problem.yaml", old),
        ("data/testdata.yaml", "grading: custom"),
        ("data/secret/testdata.yaml", "grading: default\nrange: 0 20\ngrader_flags: max"),
    ];
    validated(&graded, "echo 3 > $3/score.txt; exit 42")
        .code(1)
        .stdout(is_match("UNJUDGED.*score 3"));
}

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
        ("--checker", "echo 1.0", "--cms-checker"),
        ("--checker", "echo 0; echo no", "--cms-checker"),
        ("--cms-checker", "echo 0.5; echo half", "score 0.5 of 1"),
        ("--cms-checker", "true", "CHECKER FAIL"),
    ] {
        check("cat", &[flag, &format!("{script} #")]).code(1).stdout(is_match(report));
    }
    // It prints the third file, which must be the output.
    check("echo 1", &["--cms-checker", r#"sh -c 'cat "$2"'"#]).success();
}

#[test]
fn a_tolerance_is_suggested_only_for_the_last_digits_of_decimals() {
    for (found, is_suggested) in [("4.001", true), ("4.5", false), ("4.0 4", false), ("5", false)] {
        let run = check(&format!("echo {found}"), &[]).code(1);
        assert_eq!(stdout_of(run).contains("--float-tolerance"), is_suggested, "{found}");
    }
}

#[cfg(target_os = "linux")]
const BUSY: &str = "while :; do :; done";

#[cfg(target_os = "linux")]
#[test]
fn the_limits_of_each_format_apply_unless_a_flag_names_others() {
    let polygon = "<problem><testset name='pretests'><time-limit>9000</time-limit></testset>\
        <testset name='tests'><time-limit>100</time-limit><memory-limit>103809024</memory-limit></testset></problem>";
    let kattis = ["data/secret/1.in", "data/secret/1.ans"];
    for (file, text, pair, limits) in [
        ("problem.yaml", "limits: {time_limit: 0.1, memory: 99}", kattis, "0.1 s and 99 MiB"),
        ("problem.xml", polygon, ["tests/01", "tests/01.a"], "0.1 s and 99 MiB"),
        ("info.toml", "timelimit = 0.1", ["in/1.in", "out/1.out"], "0.1 s"),
        ("domjudge-problem.ini", "name = a\r\ntimelimit = '0.1'\r\n", kattis, "0.1 s"),
        (".timelimit", "0.1\n", kattis, "0.1 s"),
    ] {
        let scratch = Scratch::empty().with(pair[0], "").with(pair[1], "");
        let scratch = if file == ".timelimit" { scratch.with("problem.yaml", "") } else { scratch };
        let scratch = scratch.with(file, text);
        let check = |solution| scratch.xtask(&["check", "--dir", ".", "--against", solution]);
        let shown = format!("limits: {limits}, by {file}\n");
        check(BUSY).assert().code(1).stdout(contains(shown).and(contains("TIME-OUT")));
        let run = check("true").args(["--time-limit", "60"]).assert().success();
        run.stdout(contains("limits: 60 s, by your flag").or(contains("limits").not()));
        let broken = scratch.with(file, text.replace("0.1", "0.0").replace(">100<", ">soon<"));
        broken
            .xtask(&["check", "--dir", ".", "--against", "true"])
            .assert()
            .code(1)
            .stderr(contains(file));
    }
    let slow = [("problem.yaml", "validation: custom\nlimits: {validation_time: 0.1}")];
    validated(&slow, BUSY).code(1).stdout(is_match(r"CHECKER FAIL(.|\n)*stopped after 0\."));
}

#[cfg(target_os = "linux")]
#[test]
fn time_is_that_on_a_processor_and_a_small_peak_is_the_programs_own() {
    let limit = ["--time-limit", "0.2"];
    check("sleep 0.5; echo 4", &limit).success().stdout(is_match(r"ms +[0-5]\.\d MiB"));
    // Nobody waits for this child.
    let run = check(&format!("({BUSY}) & sleep 600"), &limit).code(1);
    run.stdout(is_match(r"TIME-OUT.*\n    stopped after [\d.]+ s on a processor"));
    check("sleep 600", &limit).code(1).stdout(is_match("TIME-OUT.*\n.* of wall time"));
}

#[cfg(target_os = "linux")]
#[test]
fn the_tools_own_size_hides_no_memory_limit_and_a_large_output_gets_a_verdict() {
    // The tool holds this answer while the solution runs.
    let scratch = Scratch::empty().with("1.in", "").with("1.out", vec![b'0'; 100_000_000]);
    let quick = [
        "check",
        "--dir",
        ".",
        "--memory-limit",
        "8",
        "--against",
        "dd if=/dev/zero of=/dev/null bs=12M count=1",
    ];
    scratch.xtask(&quick).assert().code(1).stdout(starts_with("MEMORY LIMIT"));

    let mut shell = assert_cmd::Command::new("sh");
    shell.args(["-c", r#"ulimit -v 400000; "$0" check --dir . --against 'cat 1.out'"#]);
    shell.arg(env!("CARGO_BIN_EXE_xtask")).env_remove("CARGO_MANIFEST_DIR");
    shell.current_dir(scratch.path("")).assert().success();
}

#[test]
fn the_interactors_time_is_its_own_and_the_end_of_its_output_arrives() {
    let slow = "echo 1; sleep 1.5; echo 2; read got #";
    check("read a; read b; echo 4", &["--interactor", slow, "--time-limit", "1"]).success();
    check("cat > /dev/null; echo 4", &["--interactor", "echo 2; exec >&-; read got #"]).success();
}
