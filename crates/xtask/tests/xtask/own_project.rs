//! The installed command, in a project that has none of this workspace's layout.

use std::fs;

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;

use crate::scratch::{real_workspace, Scratch};

const TEMPLATE: &str = "fn main() { print!(\"1\") }";

/// The package `contest`, with a library and the problem `a`, which prints 1. Its manifest ends
/// with `[dependencies]` and the given text.
pub fn contest(dependencies: &str) -> Scratch {
    let package = "[package]\nname = \"contest\"\nversion = \"0.1.0\"\nedition = \"2021\"";
    Scratch::empty()
        .with("Cargo.toml", format!("{package}\n[dependencies]\n{dependencies}"))
        .with("src/lib.rs", "pub fn one() -> u8 { 1 }\npub fn unused() {}")
        .with("src/bin/a.rs", r#"fn main() { println!("{}", contest::one()); }"#)
}

pub fn on_gridkit() -> Scratch {
    contest(&format!("gridkit.path = {:?}", real_workspace().join("crates/gridkit")))
}

fn with_template() -> Scratch {
    contest("[package.metadata.judge]\ntemplate = 'start.rs'").with("start.rs", TEMPLATE)
}

/// Runs xtask as if it were installed, in a subfolder of the project.
fn installed(scratch: &Scratch, args: &[&str]) -> Assert {
    scratch.xtask(args).env_remove("CARGO_MANIFEST_DIR").current_dir(scratch.path("src")).assert()
}

fn read(scratch: &Scratch, path: &str) -> String {
    fs::read_to_string(scratch.path(path)).unwrap()
}

#[test]
fn the_version_is_shown_outside_any_project() {
    let run = Scratch::empty().xtask(&["--version"]).assert().success();
    run.stdout(format!("xtask {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn check_runs_each_binary_that_has_pairs() {
    let scratch = contest("")
        .with("testdata/a/1.in", "")
        .with("testdata/a/1.out", "1")
        .with("src/bin/unfinished.rs", "fn main() {");
    installed(&scratch, &["check"]).success().stdout(contains("a/1\n\n1 passed")).stderr("");
}

#[test]
fn flatten_takes_what_a_binary_uses_of_its_packages_library() {
    let scratch = contest("").with("src/bin/unfinished.rs", "fn main() {");
    let run = installed(&scratch, &["flatten", "a"]).success();
    run.stdout(contains("fn one").and(contains("unused()").not()));
}

#[test]
fn a_suggested_command_starts_with_the_installed_name() {
    let stress = ["stress", "a", "--generator", "echo", "--against", "echo 2"];
    installed(&contest(""), &stress).code(1).stdout(contains("repeat: xtask stress a "));
}

#[test]
fn binaries_of_one_name_are_told_apart_by_their_packages() {
    let mut scratch = Scratch::new("fn main() {}", "");
    for name in ["abc1", "abc2"] {
        let prints_name = format!("fn main() {{ print!({name:?}) }}");
        scratch = scratch
            .with_package(name, "")
            .with(&format!("crates/{name}/src/bin/sum.rs"), prints_name)
            .with(&format!("testdata/{name}/sum/1.in"), "")
            .with(&format!("testdata/{name}/sum/1.out"), name);
    }

    scratch.xtask(&["check"]).assert().success().stdout(contains("2 passed")).stderr("");
    scratch.xtask(&["flatten", "sum"]).assert().code(1).stderr(contains("abc1/sum, abc2/sum"));
}

#[test]
fn new_refuses_a_package_with_neither_gridkit_nor_a_template() {
    let scratch = contest("");
    installed(&scratch, &["new", "b"]).code(1).stderr(contains("depends on gridkit"));
    for path in ["crates", "testdata", "src/bin/b.rs"] {
        assert!(!scratch.path(path).exists());
    }
}

#[test]
fn new_refuses_the_name_of_a_binary() {
    installed(&on_gridkit(), &["new", "a"]).code(1).stderr(contains("is taken"));
}

#[test]
fn on_gridkit_a_new_problem_is_one_file_that_works_with_the_other_commands() {
    let scratch = on_gridkit();
    installed(&scratch, &["new", "b", "--helpers"]).success().stdout(contains("bin/b.rs"));

    let stress = installed(&scratch, &["stress", "b", "--cases", "20"]);
    stress.success().stdout(contains("agree on 20 cases")).stderr("");
    let flatten = installed(&scratch, &["flatten", "b", "--lean"]);
    flatten.success().stdout(contains("Writer").not()).stderr("");
}

#[test]
fn a_template_needs_no_gridkit_and_gets_no_example_pair() {
    let scratch = with_template();
    installed(&scratch, &["new", "b"]).success();
    assert_eq!(read(&scratch, "src/bin/b.rs"), TEMPLATE);
    assert_eq!(scratch.path("testdata/b").read_dir().unwrap().count(), 0);
}

#[test]
fn a_missing_template_is_named() {
    let scratch = contest("[package.metadata.judge]\ntemplate = 'start.rs'");
    let run = installed(&scratch, &["new", "b"]);
    run.code(1).stderr(contains("cannot read the template start.rs"));
}

#[test]
fn only_missing_helpers_are_added_to_a_problem_that_exists() {
    let scratch = with_template().with("examples/a-reference.rs", "mine");
    installed(&scratch, &["new", "b"]).success();

    installed(&scratch, &["new", "a", "b", "--helpers"]).success();
    assert_eq!(read(&scratch, "examples/a-reference.rs"), "mine");
    assert_eq!(read(&scratch, "examples/b-reference.rs"), TEMPLATE);
    installed(&scratch, &["new", "b", "--helpers"]).code(1).stderr(contains("has its helpers"));
}

/// A project with a Kattis package in `p`, whose one input is 1.01 and whose answer is 1.
#[cfg(unix)]
fn with_kattis_package(problem_yaml: &str) -> Scratch {
    with_template()
        .with("p/problem.yaml", problem_yaml)
        .with("p/data/secret/1.in", "1.01")
        .with("p/data/secret/1.ans", "1")
}

#[cfg(unix)]
#[test]
fn new_from_keeps_a_packages_rule_and_limits() {
    let scratch =
        with_kattis_package("validator_flags: float_tolerance 0.1\nlimits: {time_limit: 7}");
    scratch.xtask(&["new", "b", "--from", "p"]).assert().success().stderr("");

    let check = scratch.xtask(&["check", "b", "--against", "cat"]).assert();
    check.success().stdout(contains("limits: 7 s, by Cargo.toml"));
}

#[cfg(unix)]
#[test]
fn new_from_says_that_it_cannot_keep_a_packages_own_judge() {
    let scratch = with_kattis_package("validation: custom");
    let new = scratch.xtask(&["new", "b", "--from", "p"]).assert();
    new.success().stderr(contains("cannot keep the package's own judge"));

    let check = scratch.xtask(&["check", "b", "--against", "cat"]).assert();
    check.code(1).stdout(contains("UNJUDGED"));
}
