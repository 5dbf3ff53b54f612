//! `check`, on a toy solver that does as its input says.

use predicates::prelude::*;
use predicates::str::contains;

use crate::scratch::{is_match, Scratch};

const OBEDIENT: &str = r#"
fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    match input.split_once(':') {
        Some(("crash", reason)) => panic!("{reason}"),
        Some(("shell", line)) => drop(std::process::Command::new("sh").args(["-c", line]).status()),
        Some(("trace", answer)) => {
            (1..=100).for_each(|step| eprintln!("step {step}"));
            println!("{}", answer.parse::<u8>().expect("a small number") + 1);
        }
        Some(("fill", size)) => {
            let bytes = std::hint::black_box(vec![1u8; size.parse::<usize>().unwrap() << 20]);
            println!("{}", bytes.len() >> 20);
        }
        Some(("recurse", depth)) => println!("{}", recurse(depth.parse().unwrap())),
        _ => print!("{input}"),
    }
}

fn recurse(depth: u32) -> u32 {
    let frame = std::hint::black_box([depth; 16]);
    if depth == 0 { 0 } else { std::hint::black_box(recurse(depth - 1)) + frame[7] / depth }
}"#;

/// A workspace with the toy solver, and with each pair's path, input and answer.
pub fn with_pairs(pairs: &[(&str, &str, &[u8])]) -> Scratch {
    let mut scratch = Scratch::new(OBEDIENT, "");
    for (name, input, answer) in pairs {
        scratch = scratch.with(&format!("{name}.in"), input).with(&format!("{name}.out"), answer);
    }
    scratch
}

#[test]
fn forgives_what_a_judge_forgives() {
    let scratch = with_pairs(&[
        ("testdata/toy/crlf", "1\n2\n", b"1\r\n2\r\n"),
        ("testdata/toy/no-final-line-end", "1\n", b"1"),
        ("testdata/toy/final-blanks", "1 \t\n\n\n", b"1\n"),
        ("testdata/toy/empty", "", b""),
        ("testdata/toy/notepad", "1\n", b"\xEF\xBB\xBF1\n"),
        ("testdata/toy/powershell", "1\n", b"\xFF\xFE1\0\r\0\n\0"),
    ]);
    for args in [&["check"][..], &["check", "toy", "--flat", "--edition", "2024"]] {
        let report = is_match(r"(?m)^ok +[0-9.]+ ms +<?[0-9.]+ MiB  toy/crlf$");
        let run = scratch.xtask(args).assert();
        run.success().stdout(report.and(contains("\n6 passed, 0 failed\n")));
    }
}

#[test]
fn tells_each_kind_of_failure() {
    let scratch = with_pairs(&[
        ("testdata/toy/a-right", "1", b"1"),
        ("testdata/toy/b-leading-blank", " 1", b"1"),
        ("testdata/toy/c-inner-blanks", "1  2", b"1 2"),
        ("testdata/toy/d-inner-blank-line", "1\n\n2", b"1\n2"),
        ("testdata/toy/e-case", "no", b"NO"),
        ("testdata/toy/f-crash", "crash:ouch", b""),
    ]);
    let scratch = scratch.with("testdata/toy/g-alone.in", "");
    let report = [
        r"WRONG ANSWER .* toy/b-leading-blank\n +- expected line 1: 1\n +\+ found +line 1: ·1\n",
        r"WRONG ANSWER .* toy/c-inner-blanks\n.*1·2\n.*1··2\n",
        r"WRONG ANSWER .* toy/d-inner-blank-line\n.*2: 2\n +\+ found +line 2: \n.*line 3: 2\n",
        r"WRONG ANSWER .* toy/e-case\n.*\n.*\n",
        r"CRASH .* toy/f-crash\n +crashed with exit .*101\n(?s:.*)ouch(?s:.*)",
        r"NO \.out .* toy/g-alone\n.*g-alone\.out.*\n",
        r"\n1 passed, 6 failed\n$",
    ];
    scratch.xtask(&["check"]).assert().code(1).stdout(is_match(report.concat()));
}

#[test]
fn every_failure_shows_the_end_of_standard_error() {
    let scratch = with_pairs(&[
        ("testdata/toy/a", "trace:1", b"3"),
        ("testdata/toy/b", "trace:x", b""),
        ("testdata/toy/c", "trace:1", b"2"),
    ]);
    let report = [
        r"^WRONG ANSWER .*\n.*: 3\n.*: 2\n    standard error ends:\n      step 81\n(.*\n){18} +step 100\n",
        r"CRASH (?s:.*)step 100\n(?s:.*)a small number(?s:.*)\nok .* toy/c\n\n1 passed",
    ];
    for backtrace in ["0", "full"] {
        let run = scratch.xtask(&["check"]).env("RUST_BACKTRACE", backtrace).assert();
        run.code(1).stdout(is_match(report.concat()));
    }
}

#[test]
fn debug_finds_an_overflow() {
    let scratch = with_pairs(&[("testdata/toy/a", "trace:255", b"0")]);
    for args in [&["check"][..], &["check", "--flat"]] {
        scratch.xtask(args).assert().success();
        scratch.xtask(args).arg("--debug").assert().code(1).stdout(contains("add with overflow"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_program_gets_a_judges_stack() {
    let scratch = with_pairs(&[
        ("testdata/toy/a", "recurse:1000000", b"1000000"),
        ("testdata/toy/b", "shell:ulimit -s", b"262144"),
    ]);
    scratch.xtask(&["check"]).assert().success();
}

#[test]
fn one_named_problem_takes_the_whole_folder() {
    let scratch = with_pairs(&[("data/1", "1", b"1"), ("data/secret/2", "1", b"2")]);
    let scratch = scratch.with("data/3.ans", "");
    let run = scratch.xtask(&["check", "toy", "--dir", "data"]).assert().code(1);
    run.stdout(contains("toy/secret/2").and(contains("1 passed, 1 failed")))
        .stderr(contains("3.ans looks like an answer"));
}

#[test]
fn an_archive_is_refused() {
    let scratch = with_pairs(&[]).with("data.zip", "");
    let run = scratch.xtask(&["check", "toy", "--dir", "data.zip"]).assert();
    run.code(1).stderr(contains("unpack it first"));
}

#[test]
fn a_problems_own_subfolder_wins_and_the_other_pairs_are_named() {
    let scratch =
        with_pairs(&[("data/1", "1", b"1"), ("data/secret/2", "1", b"2"), ("data/toy/4", "", b"")]);
    let run = scratch.xtask(&["check", "toy", "--dir", "data"]).assert().success();
    run.stdout(contains("1 passed, 0 failed")).stderr(
        contains("1.in is in no problem's folder").and(contains("secret, which names no problem")),
    );
}

#[cfg(unix)]
#[test]
fn another_program_can_be_judged() {
    let scratch = with_pairs(&[("testdata/toy/a", "ab", b"AB")]);
    scratch.xtask(&["check", "toy", "--against", "tr a-z A-Z"]).assert().success();
    scratch.xtask(&["check", "toy", "--against", "cat"]).assert().code(1);
    let run = scratch.xtask(&["check", "--dir", "testdata/toy", "--against", "echo AB"]).assert();
    run.success().stdout(contains(" MiB  a\n"));
}

/// `scratch`, with `line` as the only setting of the toy solver's crate.
pub fn with_metadata(scratch: Scratch, line: &str) -> Scratch {
    let scratch = scratch.with_package("toy", "");
    let manifest = std::fs::read_to_string(scratch.path("crates/toy/Cargo.toml")).unwrap();
    scratch.with("crates/toy/Cargo.toml", format!("{manifest}\n[package.metadata.judge]\n{line}"))
}

#[test]
fn a_tolerance_comes_from_a_flag_or_else_from_the_crate() {
    let scratch = with_pairs(&[("testdata/toy/a", "0.333", b"0.3333333")]);
    scratch.xtask(&["check"]).assert().code(1);
    scratch.xtask(&["check", "--float-tolerance", "1e-3"]).assert().success();
    let scratch = with_metadata(scratch, "float-tolerance = 1e-3");
    scratch.xtask(&["check"]).assert().success();
    scratch.xtask(&["check", "--float-tolerance", "1e-6"]).assert().code(1);
}

#[test]
fn an_unknown_setting_is_refused() {
    let scratch = with_pairs(&[("testdata/toy/a", "1", b"1")]);
    let run = with_metadata(scratch, "tolerance = 1e-3").xtask(&["check"]).assert();
    run.code(1).stderr(contains("unknown field `tolerance`, expected one of `float-tolerance`"));
}

#[cfg(unix)]
#[test]
fn a_checker_decides_and_its_own_failure_is_no_wrong_answer() {
    // The checker exits with the code that the output names.
    let checker = r#"cmp -s "$1" "$2" || test $(cat "$2") = 0 || exit 9
        echo "wanted $(cat "$3")" >&2; exit $(cat "$2")"#;
    let scratch = with_pairs(&[
        ("testdata/toy/a", "0", b"any"),
        ("testdata/toy/b", "1", b"0"),
        ("testdata/toy/c", "2", b"1"),
        ("testdata/toy/d", "3", b"0"),
    ]);
    let scratch = scratch.with("crates/toy/check.sh", checker);
    let report = [
        r"^ok .*\nWRONG ANSWER .*\n    wanted 0\n",
        r"WRONG ANSWER .*\n    wanted 1\n    The checker refuses the expected answer too.*\n",
        r"CHECKER FAIL .*\n(.*\n){3} +wanted 0\n\n1 passed, 3 failed",
    ];
    let report = || is_match(report.concat());
    let run = scratch.xtask(&["check", "--checker", "sh crates/toy/check.sh"]).assert();
    run.code(1).stdout(report());
    with_metadata(scratch, "checker = 'sh check.sh'").xtask(&["check"]).assert().stdout(report());
}

#[test]
fn a_checker_may_be_an_example_of_the_crate() {
    let scratch = with_pairs(&[("testdata/toy/a", "1", b"2")]);
    let scratch = scratch.with("crates/toy/examples/lenient.rs", "fn main() {}");
    with_metadata(scratch, "checker = 'lenient'").xtask(&["check"]).assert().success();
}

#[test]
fn another_folder_is_taken_from_where_the_user_stands() {
    let scratch = with_pairs(&[("mine/data/toy/a", "1", b"1"), ("mine/data/tyo/b", "1", b"2")]);
    let run = scratch.xtask(&["check", "--dir", "data"]).current_dir(scratch.path("mine")).assert();
    run.code(1).stdout(contains("1 passed, 0 failed")).stderr(contains("tyo, which names no"));
}

#[test]
fn finding_nothing_is_a_failure() {
    let scratch = with_pairs(&[]).with("testdata/toy/notes.txt", "");
    for (args, message) in [
        (&["check"][..], "found no pair"),
        (&["check", "toy"], "found no pair"),
        (&["check", "--dir", "nowhere"], "cannot read nowhere"),
        (&["check", "tyo"], "unknown problem `tyo`; the problems are: toy"),
    ] {
        scratch.xtask(args).assert().code(1).stderr(contains(message));
    }
}

#[test]
fn a_problem_that_does_not_build_does_not_stop_the_others() {
    let scratch = with_pairs(&[("testdata/toy/a", "1", b"1"), ("testdata/half/a", "1", b"1")]);
    let scratch = scratch.with_package("half", "").with("crates/half/src/main.rs", "fn main() {");
    for args in [&["check"][..], &["check", "--flat"]] {
        let run = scratch.xtask(args).assert().code(1);
        run.stdout(contains("1 passed, 0 failed; could not run half\n"))
            .stderr(contains("main.rs:1"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_peak_of_memory_is_shown() {
    let scratch = with_pairs(&[("testdata/toy/a", "fill:100", b"100")]);
    let run = scratch.xtask(&["check"]).assert().success();
    run.stdout(is_match(r"^ok .* 10[0-9]\.[0-9] MiB  toy/a\n"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_memory_limit_fails_only_the_run_that_is_over_it() {
    let scratch =
        with_pairs(&[("testdata/toy/a", "fill:100", b"100"), ("testdata/toy/b", "1", b"1")]);
    let run = scratch.xtask(&["check", "--memory-limit", "64"]).assert().code(1);
    run.stdout(is_match(r"^MEMORY LIMIT .*\n +took over 64 MiB of memory\nok "));
}

#[cfg(unix)]
#[test]
fn an_input_with_no_answer_is_run_and_its_output_is_shown() {
    let scratch = Scratch::empty().with("a.in", "1").with("in2.txt", "2");
    let scratch = scratch.with("b.in1", "3").with("b.ans1", "3");
    let check =
        |dir| scratch.xtask(&["check", "--against", "cat; echo hm >&2", "--dir", dir]).assert();
    let shown =
        |number| contains(format!("    output:\n      {number}\n    standard error:\n      hm\n"));
    check(".").code(1).stdout(shown(1).and(shown(2)).and(contains("1 passed, 1 failed")));
    check("in2.txt").code(1).stdout(shown(2));
}

#[cfg(unix)]
#[test]
fn a_lone_input_shows_standard_error_even_if_it_passes() {
    let scratch = Scratch::empty().with("b.in", "3").with("b.out", "3");
    let run = scratch.xtask(&["check", "--against", "cat; echo hm >&2", "--dir", "b.in"]).assert();
    run.success().stdout(contains("      hm\n"));
}

#[cfg(unix)]
#[test]
fn a_table_for_one_binary_replaces_the_rule_unless_it_only_adds_to_it() {
    let shared = "float-tolerance = 1\nmemory-limit = 500\n[package.metadata.judge.toy]\n";
    let mut scratch = with_pairs(&[("testdata/toy/a", "1.5", b"1")]);
    for (own, code) in
        [("", 1), ("checker = 'false'", 1), ("provided = []", 0), ("time-limit = 9", 0)]
    {
        scratch = with_metadata(scratch, &format!("{shared}{own}"));
        let run = scratch.xtask(&["check", "--against", "cat"]).assert();
        run.code(code).stdout(contains("500 MiB, by Cargo.toml\n"));
    }
}

#[cfg(unix)]
#[test]
fn a_program_of_the_project_is_built_whatever_its_arguments_look_like() {
    let echo = r#"fn main() { println!("{}", std::env::args().nth(1).unwrap()); }"#;
    for command in ["echo-it --eps=1", "echo-it '--eps=1'", "target/release/echo-it --eps=1 | cat"]
    {
        let scratch = with_pairs(&[("testdata/toy/a", "", b"--eps=1")]);
        let scratch = scratch.with("crates/toy/src/bin/echo-it.rs", echo);
        scratch.xtask(&["check", "toy", "--against", command]).assert().success();
    }
}

#[cfg(unix)]
#[test]
fn a_checker_is_not_blamed_for_refusing_an_empty_answer_file() {
    let scratch = Scratch::empty().with("1.in", "1").with("1.out", "");
    let mut check = scratch.xtask(&["check", "--dir", ".", "--against", "cat"]);
    let run = check.args(["--checker", "false"]).assert();
    run.code(1).stdout(contains("WRONG ANSWER").and(contains("at fault").not()));
}
