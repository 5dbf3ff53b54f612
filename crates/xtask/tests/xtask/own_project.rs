//! The installed command, in a project that has none of this workspace's layout.

use assert_cmd::Command;
use predicates::prelude::*;
use predicates::str::contains;

use crate::scratch::{real_workspace, Scratch};

fn contest(dependencies: &str) -> Scratch {
    let package = "[package]\nname = \"contest\"\nversion = \"0.1.0\"\nedition = \"2021\"";
    Scratch::empty()
        .with("Cargo.toml", format!("{package}\n[dependencies]\n{dependencies}"))
        .with("src/lib.rs", "pub fn one() -> u8 { 1 }\npub fn unused() {}")
        .with("src/bin/a.rs", r#"fn main() { println!("{}", contest::one()); }"#)
}

fn installed(scratch: &Scratch, args: &[&str]) -> assert_cmd::assert::Assert {
    let mut command: Command = scratch.xtask(args);
    command.env_remove("CARGO_MANIFEST_DIR").current_dir(scratch.path("src")).assert()
}

#[test]
fn each_binary_is_a_problem() {
    let scratch = contest("").with("testdata/a/1.in", "").with("testdata/a/1.out", "1");
    let scratch = scratch.with("src/bin/unfinished.rs", "fn main() {");
    installed(&scratch, &["check"]).success().stdout(contains("a/1\n\n1 passed")).stderr("");
    installed(&scratch, &["flatten", "a"])
        .success()
        .stdout(contains("fn one").and(contains("unused()").not()));
    let run = installed(&scratch, &["stress", "a", "--generator", "echo", "--against", "echo 2"]);
    run.code(1).stdout(contains("repeat: xtask stress a "));
}

#[test]
fn binaries_of_one_name_are_told_apart_by_their_packages() {
    let scratch =
        ["abc1", "abc2"].iter().fold(Scratch::new("fn main() {}", ""), |scratch, name| {
            scratch
                .with_package(name, "")
                .with(
                    &format!("crates/{name}/src/bin/a.rs"),
                    format!("fn main() {{ print!({name:?}) }}"),
                )
                .with(&format!("testdata/{name}/a/1.in"), "")
                .with(&format!("testdata/{name}/a/1.out"), name)
        });
    scratch.xtask(&["check"]).assert().success().stdout(contains("2 passed")).stderr("");
    scratch.xtask(&["flatten", "a"]).assert().code(1).stderr(contains("abc1/a, abc2/a"));
}

#[test]
fn new_makes_one_file_if_the_package_has_gridkit_and_otherwise_refuses() {
    let scratch = contest("");
    installed(&scratch, &["new", "b"]).code(1).stderr(contains("depends on gridkit"));
    assert!(["crates", "testdata", "src/bin/b.rs"].iter().all(|it| !scratch.path(it).exists()));

    let scratch = contest(&format!("gridkit.path = {:?}", real_workspace().join("crates/gridkit")));
    installed(&scratch, &["new", "a"]).code(1).stderr(contains("is taken"));
    installed(&scratch, &["new", "b"]).success().stdout(contains("src/bin/b.rs"));
    installed(&scratch, &["check", "b", "--flat", "--lean"]).success().stdout(contains("1 passed"));
}
