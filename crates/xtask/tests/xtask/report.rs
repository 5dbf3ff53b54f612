//! What the tools say around the verdicts: the rule, the totals and the advice.

#![cfg(unix)]

use predicates::prelude::*;
use predicates::str::{contains, ends_with, starts_with};

use crate::check::{with_metadata, with_pairs};
use crate::scratch::Scratch;

#[test]
fn unjudged_pairs_are_counted_apart_from_failed_ones() {
    let scratch = with_pairs(&[
        ("testdata/toy/a", "1", b"1"),
        ("testdata/toy/b", "1", b"2"),
        ("testdata/toy/c", "1", b"3"),
        ("testdata/toy/d", "crash:", b"4"),
    ]);
    let run = with_metadata(scratch, "validation = 'custom'").xtask(&["check"]).assert();
    run.code(1).stdout(ends_with("\n1 passed, 1 failed, 2 unjudged\n"));
}

#[test]
fn the_advice_on_a_flag_stands_once() {
    let pairs = Scratch::empty()
        .with("data/secret/1.in", "1.001")
        .with("data/secret/1.ans", "1.0")
        .with("data/secret/2.in", "2.001")
        .with("data/secret/2.ans", "2.0");
    let mentions = |scratch: &Scratch, flags: &[&str], advised: &str| {
        let mut check = scratch.xtask(&["check", "--dir", ".", "--against", "cat"]);
        let output = check.args(flags).output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap().matches(advised).count()
    };
    assert_eq!(mentions(&pairs, &[], "--float-tolerance"), 1);
    assert_eq!(mentions(&pairs, &["--checker", "echo 1.0 #"], "--cms-checker"), 1);

    let package = pairs.with("problem.yaml", "validation: custom");
    assert_eq!(mentions(&package, &[], "--output-validator"), 1);
}

#[test]
fn the_rule_line_says_where_each_part_comes_from() {
    let mut scratch = with_pairs(&[("testdata/toy/a", "1", b"1")]);
    let by_flag = ["--output-validator", "exit 42 #"];
    for (settings, flags, rule) in [
        ("validator-flags = ''", &by_flag[..], "the output validator that your flag names\n"),
        (
            "validator-flags = 'fast'",
            &by_flag,
            "the output validator that your flag names, with `fast` from Cargo.toml\n",
        ),
        (
            "validator-flags = ''\noutput-validator = 'exit 42 #'",
            &[],
            "the output validator that Cargo.toml names\n",
        ),
        ("validator-flags = ''", &["--checker", "true"], "the comparison that your flag names,"),
    ] {
        scratch = with_metadata(scratch, settings);
        let run = scratch.xtask(&["check", "--against", "cat"]).args(flags).assert();
        run.success().stdout(starts_with(format!("rule: {rule}")));
    }
}

/// A project that has a template, so that `new` needs no gridkit.
fn project() -> Scratch {
    Scratch::empty().with("src/main.rs", "fn main() {}").with("template.rs", "fn main() {}").with(
        "Cargo.toml",
        "[package]\nname = 'contest'\nversion = '0.1.0'\nedition = '2021'\n\
             [package.metadata.judge]\ntemplate = 'template.rs'\n",
    )
}

#[test]
fn new_gives_the_key_for_a_packages_own_judge() {
    let kattis = ["p/problem.yaml", "p/data/secret/1.in", "p/data/secret/1.ans"];
    let polygon = ["p/problem.xml", "p/tests/01", "p/tests/01.a"];
    for ([manifest, input, answer], text, keys) in [
        (kattis, "validation: custom", "`output-validator = \"COMMAND\"`"),
        (kattis, "type: interactive", "`output-validator = \"COMMAND\"`"),
        (polygon, "<checker/>", "`checker = \"COMMAND\"`"),
        (
            polygon,
            "<assets><interactor/><checker/></assets>",
            "`interactor = \"COMMAND\"` and `checker = \"COMMAND\"`",
        ),
    ] {
        let scratch = project().with(manifest, text).with(input, "1").with(answer, "1");
        let run = scratch.xtask(&["new", "maze", "--from", "p"]).assert();
        run.success().stderr(contains(format!("write {keys} ")));
    }
}

#[test]
fn new_names_the_files_that_the_judge_uses() {
    let scratch = project()
        .with("p/problem.xml", "<judging input-file='maze.in'/>")
        .with("p/tests/01", "1")
        .with("p/tests/01.a", "1");
    let run = scratch.xtask(&["new", "maze", "--from", "p"]).assert();
    run.success().stderr(contains("the judge uses maze.in;").and(contains("COMMAND").not()));
}

#[test]
fn only_twenty_of_a_solutions_warnings_are_shown() {
    let mut scratch = Scratch::empty();
    for letter in 'a'..='z' {
        scratch = scratch.with(&format!("{letter}.in"), format!("warning: {letter}\n"));
        scratch = scratch.with(&format!("{letter}.out"), "");
    }
    let run = scratch.xtask(&["check", "--dir", ".", "--against", "cat >&2"]).assert();
    run.success().stderr(contains("warning: t").and(contains("warning: u").not()));
}
