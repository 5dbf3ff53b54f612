//! The names of problems, and of the project's programs in a COMMAND.

#![cfg(unix)]

use predicates::str::contains;

use crate::helpers::{toy, SOLVER};
use crate::scratch::Scratch;

#[test]
fn a_command_that_names_a_program_of_the_project_is_built_anew() {
    let make = r#"fn main() { println!("{}", std::env::args().nth(1).unwrap()) }"#;
    let mut scratch = toy(&[]).with("crates/toy/examples/make.rs", make);
    for brute in ["brute", "target/release/brute", "crates/toy/src/bin/brute.rs"] {
        for (factor, code) in [("2 *", 0), ("3 *", 1)] {
            scratch = scratch.with("crates/toy/src/bin/brute.rs", SOLVER.replace("2 *", factor));
            let mut stress = scratch.xtask(&["stress", "toy", "--cases", "1", "--against", brute]);
            let run = stress.args(["--generator", "make 1"]).assert().code(code);
            run.stdout(contains(["agree", "differs"][code as usize]));
        }
    }
}

#[test]
fn a_path_below_a_target_triple_is_built_anew() {
    let triple = crate::scratch::host();
    let scratch = toy(&[]).with("testdata/toy/a.in", "2").with("testdata/toy/a.out", "4");
    let mut check = scratch.xtask(&["check", "--against", &format!("target/{triple}/release/toy")]);
    check.env("CARGO_BUILD_TARGET", triple).assert().success();
}

#[test]
fn a_problem_has_its_source_for_a_name_and_the_current_package_wins() {
    // cargo-compete names the binaries so.
    let scratch =
        ["abc1", "abc2"].iter().fold(Scratch::new("fn main() {}", ""), |scratch, name| {
            scratch
                .with_package(name, &format!("[[bin]]\nname = '{name}-c'\npath = 'src/bin/c.rs'"))
                .with(&format!("crates/{name}/src/bin/c.rs"), "fn main() {}")
                .with(&format!("testdata/{name}-c/1.in"), "")
                .with(&format!("testdata/{name}-c/1.out"), "")
        });
    for (folder, name) in [
        ("crates/abc2/src", "c"),
        ("crates/abc2", "src/bin/c.rs"),
        ("crates/abc1", "abc2/c"),
        ("crates/abc1", "abc2/abc2-c"),
        ("", "crates/abc2/src/bin/c.rs"),
    ] {
        let run = scratch.xtask(&["check", name]).current_dir(scratch.path(folder)).assert();
        run.success().stdout(contains("  abc2-c/1\n"));
    }
}
