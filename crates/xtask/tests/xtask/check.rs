//! `check`, on a toy solver that does as its input says.

use crate::scratch::Scratch;
use predicates::prelude::*;
use predicates::str::{contains, is_match};

const OBEDIENT: &str = r#"
fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    match input.split_once(':') {
        Some(("crash", reason)) => panic!("{reason}"),
        Some(("shell", line)) => drop(std::process::Command::new("sh").args(["-c", line]).status()),
        _ => print!("{input}"),
    }
}"#;

fn with_pairs(pairs: &[(&str, &str, &[u8])]) -> Scratch {
    pairs.iter().fold(Scratch::new(OBEDIENT, ""), |scratch, (name, input, output)| {
        scratch.with(&format!("{name}.in"), input).with(&format!("{name}.out"), output)
    })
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
        let report = is_match(r"(?m)^ok +[0-9.]+ ms  toy/crlf$").unwrap();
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
        r"WRONG ANSWER .* toy/d-inner-blank-line\n +\+ found +line 2: \n",
        r"WRONG ANSWER .* toy/e-case\n.*\n.*\n",
        r"CRASH .* toy/f-crash\n +crashed with exit .*101\n(?s:.*)ouch(?s:.*)",
        r"NO \.out .* toy/g-alone\n.*g-alone\.out.*\n",
        r"\n1 passed, 6 failed\n$",
    ];
    scratch.xtask(&["check"]).assert().code(1).stdout(is_match(report.concat()).unwrap());
}

#[cfg(target_os = "linux")]
#[test]
fn a_time_out_leaves_nothing_running() {
    let scratch = with_pairs(&[("testdata/toy/slow", "shell:echo $$ > pid; exec sleep 600", b"")]);
    let run = scratch.xtask(&["check", "--time-limit", "2"]).assert();
    run.code(1).stdout(is_match("^TIME-OUT .* toy/slow\n").unwrap());
    let pid = std::fs::read_to_string(scratch.path("pid")).unwrap();
    // A process that has ended has no command line, even before it is reaped.
    let command_line = std::fs::read(format!("/proc/{}/cmdline", pid.trim()));
    assert_eq!(command_line.unwrap_or_default(), b"");
}

#[test]
fn another_folder_is_taken_from_where_the_user_stands() {
    let scratch = with_pairs(&[("mine/data/toy/a", "1", b"1"), ("mine/data/tyo/b", "1", b"2")]);
    let run = scratch.xtask(&["check", "--dir", "data"]).current_dir(scratch.path("mine")).assert();
    run.success().stdout(contains("1 passed, 0 failed")).stderr(contains("tyo, which names no"));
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
