//! Which problem a bare letter means.

use std::fs;

use predicates::str::contains;

use super::{ask, assert_means, assert_refuses, edit, in_round, with_pair, PRINTS_ONE};
use crate::listen::{click, page, project, read};
use crate::new::libraries;
use crate::scratch::Scratch;

/// Last week's round 7 has A, B and C. This week's round 9 has A and B.
fn two_rounds() -> Scratch {
    let scratch = project();
    click(&scratch, &["A. Fence", "B. Wall", "C. Well"].map(|title| in_round(7, title)));
    click(&scratch, &["A. Gate", "B. Road"].map(|title| in_round(9, title)));
    scratch
}

/// Adds a problem that the tools have not made.
fn with_problem(scratch: Scratch, name: &str) -> Scratch {
    with_pair(scratch, name, "1").with(&format!("src/bin/{name}.rs"), PRINTS_ONE)
}

#[test]
fn a_letter_means_the_problem_of_the_contest_last_clicked() {
    let scratch = two_rounds();
    let run = scratch.xtask(&["check", "a"]).assert().success();
    run.stdout(contains("cf9-a/")).stderr("note: `a` is cf9-a: A. Gate\n");
}

#[test]
fn other_commands_take_a_letter_in_either_case() {
    let scratch = two_rounds();
    scratch.xtask(&["flatten", "B"]).assert().success().stdout(contains("B. Road"));
    let run = scratch.xtask(&["new", "b", "--helpers"]).assert().success();
    run.stdout(contains("cf9-b-generate.rs"));
}

#[test]
fn a_letter_is_refused_if_another_contests_problem_was_edited_later() {
    let scratch = two_rounds();
    edit(&scratch, "src/bin/cf7-a.rs", 1);

    scratch.xtask(&["flatten", "a"]).assert().code(1).stdout("");
    scratch.xtask(&["new", "a", "--helpers"]).assert().code(1).stdout("");
    assert_refuses(ask(&scratch, "a"), &["cf7-a", "cf9-a"]);
    assert_means(ask(&scratch, "b"), "cf9-b");
}

#[test]
fn an_edit_to_a_module_counts() {
    let scratch = libraries();
    click(&scratch, &[in_round(7, "A. Fence"), in_round(9, "A. Gate")]);
    assert_means(ask(&scratch, "a"), "cf9-a");

    let scratch = scratch.with("crates/cf7-a/src/tree.rs", "");
    edit(&scratch, "crates/cf7-a/src/tree.rs", 1);
    assert_refuses(ask(&scratch, "a"), &["cf7-a", "cf9-a"]);
}

#[test]
fn a_letter_that_the_contest_at_hand_lacks_is_refused() {
    assert_refuses(ask(&two_rounds(), "c"), &["cf7-c"]);
}

#[test]
fn naming_a_problem_in_full_puts_its_contest_at_hand() {
    let scratch = two_rounds();
    for name in ["cf7-a", "contest/cf7-a", "src/bin/cf7-a.rs"] {
        assert_means(ask(&scratch, name), "cf7-a");
        assert_means(ask(&scratch, "c"), "cf7-c");

        assert_means(ask(&scratch, "cf9-a"), "cf9-a");
        assert_refuses(ask(&scratch, "c"), &["cf7-c"]);
    }
}

#[test]
fn a_second_click_puts_its_contest_at_hand() {
    let scratch = two_rounds();
    click(&scratch, &[in_round(7, "A. Fence")]);
    assert_means(ask(&scratch, "c"), "cf7-c");
}

#[test]
fn new_puts_its_contest_at_hand() {
    let scratch = with_pair(two_rounds(), "cup_c", "1").with("src/bin/cup_c.rs", PRINTS_ONE);
    scratch.xtask(&["new", "cup_d"]).assert().success();
    assert_means(ask(&scratch, "c"), "cup_c");
    assert_refuses(ask(&scratch, "a"), &["cf7-a", "cf9-a"]);
}

#[test]
fn after_a_problem_of_no_contest_a_letter_is_refused() {
    let scratch = two_rounds();
    click(&scratch, &[page("A. Hello", "")]);
    assert_refuses(ask(&scratch, "a"), &["cf7-a", "cf9-a"]);
}

#[test]
fn a_title_that_ends_in_a_letter_gives_no_letter() {
    let scratch = two_rounds();
    click(&scratch, &[page("A. Vitamin C", "")]);
    assert_refuses(ask(&scratch, "c"), &["cf7-c"]);
}

#[test]
fn neither_a_copied_heading_nor_a_link_changes_a_letter() {
    let scratch = two_rounds();
    let link = "// C. Well\n// https://codeforces.com/contest/9/problem/C\n";
    let copy = read(&scratch, "src/bin/cf9-a.rs") + link;
    let scratch = scratch.with("src/bin/cf9-b.rs", copy);

    assert_means(ask(&scratch, "a"), "cf9-a");
    ask(&scratch, "b").assert().stderr(contains("`b` is cf9-b: src"));
    assert_refuses(ask(&scratch, "c"), &["cf7-c"]);
}

#[test]
fn with_no_record_a_letter_must_fit_just_one_problem() {
    let scratch = two_rounds();
    fs::remove_dir_all(scratch.path("target")).unwrap();
    assert_means(ask(&scratch, "c"), "cf7-c");
    assert_refuses(ask(&scratch, "a"), &["cf7-a", "cf9-a"]);
}

#[test]
fn a_damaged_record_is_no_record() {
    let scratch = two_rounds().with("target/problems-at-hand.json", "[{");
    assert_refuses(ask(&scratch, "a"), &["cf7-a", "cf9-a"]);
    assert_means(ask(&scratch, "cf9-b"), "cf9-b");
    assert_means(ask(&scratch, "a"), "cf9-a");
}

#[test]
fn a_record_that_cannot_be_written_is_only_a_warning() {
    let scratch = with_problem(project(), "cup-a").with("target", "a file in the folder's place");
    ask(&scratch, "cup-a").assert().success().stderr(contains("cannot record"));
}

#[test]
fn a_project_that_is_moved_keeps_its_contest_at_hand() {
    let scratch = two_rounds();
    let elsewhere = Scratch::empty();
    fs::remove_dir(elsewhere.path("")).unwrap();
    fs::rename(scratch.path(""), elsewhere.path("")).unwrap();
    assert_means(ask(&elsewhere, "a"), "cf9-a");
}

#[test]
fn projects_that_share_a_target_folder_each_keep_their_contest() {
    let target = Scratch::empty();
    let ask_shared = |scratch: &Scratch, name: &str| {
        let mut check = ask(scratch, name);
        check.env("CARGO_TARGET_DIR", target.path(""));
        check
    };
    let first = two_rounds();
    let second = two_rounds();

    assert_means(ask_shared(&first, "cf9-b"), "cf9-b");
    assert_means(ask_shared(&second, "cf7-b"), "cf7-b");
    assert_means(ask_shared(&first, "a"), "cf9-a");
    assert_refuses(ask_shared(&first, "c"), &["cf7-c"]);
}

#[test]
fn a_binary_named_by_the_letter_wins_unless_another_was_edited_later() {
    let scratch = with_problem(two_rounds(), "a");
    edit(&scratch, "src/bin/a.rs", 1);
    assert_means(ask(&scratch, "a"), "a");

    edit(&scratch, "src/bin/cf9-a.rs", 2);
    assert_refuses(ask(&scratch, "a"), &["contest/a", "cf9-a"]);
    assert_means(ask(&scratch, "contest/a"), "a");
}
