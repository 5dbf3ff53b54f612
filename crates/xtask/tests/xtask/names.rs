//! The names of problems, and of the project's programs in a COMMAND.

#![cfg(unix)]

use predicates::str::contains;

use crate::helpers::{toy, SOLVER};
use crate::scratch::{host, Scratch};

#[test]
fn a_command_that_names_a_program_of_the_project_is_built_anew() {
    let prints_its_argument = r#"fn main() { println!("{}", std::env::args().nth(1).unwrap()) }"#;
    let mut scratch = toy(&[]).with("crates/toy/examples/make.rs", prints_its_argument);
    for brute in ["brute", "target/release/brute", "crates/toy/src/bin/brute.rs"] {
        let stress = ["stress", "toy", "--cases", "1", "--generator", "make 1", "--against", brute];

        scratch = scratch.with("crates/toy/src/bin/brute.rs", SOLVER);
        scratch.xtask(&stress).assert().success().stdout(contains("agree"));

        scratch = scratch.changed("crates/toy/src/bin/brute.rs", "2 *", "3 *");
        scratch.xtask(&stress).assert().code(1).stdout(contains("differs"));
    }
}

#[test]
fn a_path_below_a_target_triple_is_built_anew() {
    let triple = host();
    let scratch = toy(&[]).with("testdata/toy/a.in", "2").with("testdata/toy/a.out", "4");
    let mut check = scratch.xtask(&["check", "--against", &format!("target/{triple}/release/toy")]);
    check.env("CARGO_BUILD_TARGET", triple).assert().success();
}

/// Two packages as cargo-compete makes them: the binary `abc1-c` has the source `c.rs`.
fn compete() -> Scratch {
    let mut scratch = Scratch::new("fn main() {}", "");
    for name in ["abc1", "abc2"] {
        scratch = scratch
            .with_package(name, &format!("[[bin]]\nname = '{name}-c'\npath = 'src/bin/c.rs'"))
            .with(&format!("crates/{name}/src/bin/c.rs"), "fn main() {}")
            .with(&format!("testdata/{name}-c/1.in"), "")
            .with(&format!("testdata/{name}-c/1.out"), "");
    }
    scratch
}

#[track_caller]
fn assert_checks_second_contest(scratch: &Scratch, folder: &str, name: &str) {
    let run = scratch.xtask(&["check", name]).current_dir(scratch.path(folder)).assert();
    run.success().stdout(contains("  abc2-c/1\n"));
}

#[test]
fn the_stem_of_a_source_names_the_problem_of_the_current_package() {
    assert_checks_second_contest(&compete(), "crates/abc2/src", "c");
}

#[test]
fn the_path_of_a_source_names_its_problem() {
    let scratch = compete();
    assert_checks_second_contest(&scratch, "crates/abc2", "src/bin/c.rs");
    assert_checks_second_contest(&scratch, "", "crates/abc2/src/bin/c.rs");
}

#[test]
fn a_package_before_a_name_wins_over_the_current_package() {
    let scratch = compete();
    assert_checks_second_contest(&scratch, "crates/abc1", "abc2/c");
    assert_checks_second_contest(&scratch, "crates/abc1", "abc2/abc2-c");
}
