//! Workspaces in which each contest is a package.

use std::fs;

use assert_cmd::Command;
use predicates::prelude::*;
use predicates::str::contains;

use super::{ask, assert_means, assert_refuses, edit, with_pair, PRINTS_ONE};
use crate::scratch::Scratch;

/// The packages `r1` and `r2`. The first has a problem `a`, which fails its pair in `testdata/a`.
fn members() -> Scratch {
    let mut scratch = Scratch::new("fn main() {}", "").with("start.rs", PRINTS_ONE);
    for name in ["r1", "r2"] {
        scratch = scratch
            .with_package(name, "[package.metadata.judge]\ntemplate = '../../start.rs'")
            .with(&format!("crates/{name}/src/lib.rs"), "");
    }
    with_pair(scratch, "a", "2").with("crates/r1/src/bin/a.rs", PRINTS_ONE)
}

/// Adds a problem that passes its pair in `testdata/MEMBER/NAME`.
fn with_problem(scratch: Scratch, member: &str, name: &str) -> Scratch {
    let source = format!("crates/{member}/src/bin/{name}.rs");
    with_pair(scratch, &format!("{member}/{name}"), "1").with(&source, PRINTS_ONE)
}

fn ask_in(scratch: &Scratch, member: &str, name: &str) -> Command {
    let mut check = ask(scratch, name);
    check.current_dir(scratch.path("crates").join(member));
    check
}

#[test]
fn a_second_member_gets_its_own_problem_and_the_first_keeps_its_pairs() {
    let scratch = members();
    let mut new = scratch.xtask(&["new", "a", "--helpers"]);
    new.current_dir(scratch.path("crates/r2")).assert().success().stdout(contains("check r2/a"));

    let scratch = with_pair(scratch, "r2/a", "1");
    scratch.xtask(&["check", "r1/a"]).assert().code(1).stdout(contains("WRONG ANSWER"));
    scratch.xtask(&["check"]).assert().code(1).stdout(contains("1 passed, 1 failed"));
}

#[test]
fn inside_a_member_only_its_own_problems_count() {
    let scratch = with_problem(with_problem(members(), "r2", "a"), "r2", "b");
    assert_means(ask(&scratch, "r1/a"), "r1/a");
    edit(&scratch, "crates/r1/src/bin/a.rs", 1);

    assert_means(ask_in(&scratch, "r2", "a"), "r2/a");
    assert_refuses(ask_in(&scratch, "r1", "b"), &["r2/b"]);
}

#[test]
fn each_member_keeps_its_own_contest_at_hand() {
    let scratch = with_problem(with_problem(members(), "r2", "old-c"), "r2", "new-d");
    assert_means(ask(&scratch, "new-d"), "new-d");
    assert_means(ask(&scratch, "r1/a"), "a");
    assert_refuses(ask_in(&scratch, "r2", "c"), &["old-c"]);
}

#[test]
fn at_the_root_a_letter_means_the_member_last_named() {
    let scratch = with_problem(with_problem(members(), "r2", "a"), "r2", "b");
    assert_refuses(ask(&scratch, "a"), &["r1/a", "r2/a"]);

    assert_means(ask(&scratch, "r2/b"), "b");
    assert_means(ask(&scratch, "a"), "r2/a");
}

#[test]
fn the_pairs_of_a_member_that_is_taken_out_do_not_fall_to_another() {
    let scratch = with_problem(members(), "r2", "a");
    fs::remove_dir_all(scratch.path("crates/r1")).unwrap();
    scratch.xtask(&["check", "a"]).assert().success().stdout(contains("1 passed"));
    scratch.xtask(&["check"]).assert().code(1).stderr(contains("no problem has run the pairs"));

    fs::remove_dir_all(scratch.path("testdata/a")).unwrap();
    scratch.xtask(&["check"]).assert().success().stdout(contains("1 passed"));
}

#[test]
fn a_members_own_binary_does_not_run_the_pairs_of_its_problems() {
    let scratch = with_problem(members(), "r2", "a").with("crates/r2/src/main.rs", "fn main() {}");
    fs::remove_dir_all(scratch.path("crates/r1")).unwrap();
    fs::remove_dir_all(scratch.path("testdata/a")).unwrap();

    let run = with_pair(scratch, "r2", "").xtask(&["check"]).assert().success();
    run.stdout(contains("  a/1\n").and(contains("  r2/1\n")).and(contains("2 passed, 0 failed")));
}

#[test]
fn pairs_that_could_be_either_members_fail_the_check() {
    let scratch = with_pair(members(), "toy", "").with("crates/r2/src/bin/a.rs", PRINTS_ONE);
    for args in [&["check"][..], &["check", "r1/a"]] {
        scratch.xtask(args).assert().code(1).stderr(contains("for r1/a, move it to"));
    }
    scratch.xtask(&["check", "toy"]).assert().success().stderr(contains("names no problem"));
}

#[test]
fn a_table_of_settings_for_no_problem_gets_a_warning() {
    let scratch = members().with_package("r2", "[package.metadata.judge.a]\ntime-limit = 2");
    let run = scratch.xtask(&["check", "a"]).assert();
    run.stderr(contains("r2").and(contains("judge] names no problem: a\n")));
}

/// Two packages as cargo-compete makes them: the binary `abc1-c` has the source `c.rs`.
fn cargo_compete() -> Scratch {
    let mut scratch = Scratch::new("fn main() {}", "");
    for name in ["abc1", "abc2"] {
        scratch = scratch
            .with_package(name, &format!("[[bin]]\nname = '{name}-c'\npath = 'src/bin/c.rs'"))
            .with(&format!("crates/{name}/src/bin/c.rs"), PRINTS_ONE)
            .with(&format!("crates/{name}/testcases/c.yml"), "type: Batch");
    }
    scratch
}

#[test]
fn a_letter_follows_the_same_rule_in_cargo_competes_layout() {
    let scratch = with_pair(with_pair(cargo_compete(), "abc1-c", "1"), "abc2-c", "1");
    assert_refuses(ask(&scratch, "c"), &["abc1-c", "abc2-c"]);

    assert_means(ask(&scratch, "abc2/c"), "abc2-c");
    assert_means(ask(&scratch, "c"), "abc2-c");
    assert_means(ask_in(&scratch, "abc1", "c"), "abc1-c");
}

#[test]
fn check_names_cargo_competes_samples_where_it_finds_no_pair() {
    let names_file = || contains("does not read cargo-compete's").and(contains("c.yml"));
    let scratch = cargo_compete();
    scratch.xtask(&["check", "abc1-c"]).assert().code(1).stderr(names_file());
    scratch.xtask(&["check"]).assert().code(1).stderr(names_file());

    let scratch = with_pair(scratch, "abc1-c", "1");
    ask(&scratch, "abc1-c").assert().success().stderr("");
}

#[test]
fn a_letter_that_the_member_at_hand_lacks_is_not_taken_from_another() {
    let scratch = with_problem(members(), "r2", "b");
    ask(&scratch, "r2/b").assert().success();
    assert_refuses(ask(&scratch, "a"), &["r1/a"]);
}
