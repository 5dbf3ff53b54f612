//! What is checked before the file is handed over, and where it may be written.

use std::fs;

use predicates::prelude::*;
use predicates::str::contains;

use super::{assert_refused, with_a_pair};
use crate::scratch::{real_workspace, xtask_in, Scratch};

#[test]
fn an_unknown_problem_is_named() {
    let run = xtask_in(&real_workspace(), &["flatten", "2423"]).assert();
    run.code(1).stdout("").stderr(contains("bakterije,").and(contains("sangnamja")));
}

const DOES_NOT_COMPILE: &str = r#"fn main() { let _: u8 = ""; }"#;

#[test]
fn a_file_that_does_not_compile_is_refused_with_the_line_of_its_first_error() {
    let scratch = Scratch::new(DOES_NOT_COMPILE, "");
    assert_refused(&scratch, "--> crates/toy/src/main.rs:1\n");
}

#[test]
fn a_file_that_does_not_compile_is_kept_and_not_handed_over() {
    let scratch = Scratch::new(DOES_NOT_COMPILE, "").with("old.rs", "old");
    let kept = scratch.path("target").join("flattened").join("toy.rs");

    let run = scratch.xtask(&["flatten", "toy", "-o", "old.rs"]).assert().code(1);
    run.stderr(contains("error[E0308]").and(contains(kept.display().to_string())));
    assert!(fs::read_to_string(kept).unwrap().lines().nth(2).unwrap().contains("let _: u8"));
    assert_eq!(fs::read_to_string(scratch.path("old.rs")).unwrap(), "old");
}

#[track_caller]
fn assert_not_overwritten(scratch: &Scratch, file: &str) {
    let mut command = scratch.xtask(&["flatten", "toy", "-o", file]);
    let run = command.current_dir(scratch.path("crates/toy/src")).assert();
    run.code(1).stderr(contains("will not overwrite"));
}

#[test]
fn a_file_of_the_solutions_build_is_not_overwritten() {
    let scratch =
        Scratch::new("mod a { mod b; } fn main() {}", "").with("crates/toy/src/a/b.rs", "");
    for file in ["main.rs", "a/../a/b.rs", "../Cargo.toml", "../../gridkit/src/lib.rs"] {
        assert_not_overwritten(&scratch, file);
    }
}

#[test]
fn a_file_that_only_a_test_reads_is_not_overwritten() {
    let scratch = Scratch::new("fn main() {} #[cfg(test)] mod tests;", "")
        .with("crates/toy/src/tests.rs", r#"const DATA: &str = include_str!("data.txt");"#)
        .with("crates/toy/src/data.txt", "")
        .with("crates/toy/tests/t.rs", r#"#[path = "../shared.rs"] mod shared;"#)
        .with("crates/toy/shared.rs", "");
    for file in ["tests.rs", "data.txt", "../shared.rs"] {
        assert_not_overwritten(&scratch, file);
    }
}

#[test]
fn an_unused_library_outside_the_workspace_is_not_overwritten() {
    let manifest = "[package]\nname = 'algo'\nversion = '0.1.0'\n[lib]\npath = 'algo.rs'";
    let library = Scratch::empty().with("Cargo.toml", manifest).with("algo.rs", "");
    let scratch = Scratch::new("fn main() {}", "")
        .with_package("toy", &format!("algo.path = {:?}", library.path("")));
    assert_not_overwritten(&scratch, library.path("algo.rs").to_str().unwrap());
}

#[test]
fn a_file_that_is_only_named_in_a_string_is_overwritten() {
    let file = "crates/toy/src/flat.rs";
    let scratch = Scratch::new(r#"fn main() { let _ = "flat.rs"; }"#, "").with(file, "old");
    scratch.xtask(&["flatten", "toy", "-o", file]).assert().success();
    assert!(fs::read_to_string(scratch.path(file)).unwrap().contains("fn main"));
}

#[test]
fn a_file_that_answers_otherwise_than_cargos_build_is_refused() {
    // Flattening moves the line.
    let scratch = with_a_pair(r#"println!("{}", line!());"#);
    assert_refused(&scratch, "a.in, which Cargo's build passes");
}

#[test]
fn a_wrong_solution_is_handed_over_with_a_warning() {
    let body = r#"println!("2");"#;
    let run = with_a_pair(body).xtask(&["flatten", "toy"]).assert().success();
    run.stdout(contains(body))
        .stderr("warning: the solution fails under Cargo too, on a (WRONG ANSWER)\n");
}

#[test]
fn a_slow_solution_is_handed_over() {
    let body = r#"std::thread::sleep(std::time::Duration::from_secs(600)); println!("1");"#;
    with_a_pair(body).xtask(&["flatten", "toy"]).assert().success().stdout(contains(body));
}

#[test]
fn a_randomised_solution_is_handed_over() {
    let body = r#"use std::hash::*; println!("{}", RandomState::new().hash_one(0) % 2);"#;
    with_a_pair(body).xtask(&["flatten", "toy"]).assert().success().stdout(contains(body));
}

#[test]
fn a_program_gets_utf8_however_its_input_was_saved() {
    let main =
        r#"fn main() { print!("{:?}", std::io::read_to_string(std::io::stdin()).unwrap()); }"#;
    let scratch = Scratch::new(main, "")
        .with("testdata/toy/a.in", b"\xFF\xFE2\0")
        .with("testdata/toy/a.out", r#""2""#)
        .with("testdata/toy/b.in", "\u{FEFF}2")
        .with("testdata/toy/b.out", r#""2""#);
    scratch.xtask(&["flatten", "toy"]).assert().success().stderr("");
    scratch.xtask(&["check", "--flat"]).assert().success().stdout(contains("2 passed"));
}

#[test]
fn a_checker_that_does_not_compile_does_not_hold_the_file_back() {
    let scratch =
        with_a_pair("").with("crates/toy/examples/judge.rs", "fn main() { unfinished }").changed(
            "crates/toy/Cargo.toml",
            "[dependencies]",
            "[package.metadata.judge]\nchecker = 'judge'\n[dependencies]",
        );
    let run = scratch.xtask(&["flatten", "toy"]).assert().success();
    run.stdout(contains("fn main")).stderr(contains("note: no pair was run"));
}
