//! The installed command, in a project that has none of this workspace's layout.

use assert_cmd::Command;
use predicates::prelude::*;
use predicates::str::contains;

use crate::scratch::{real_workspace, Scratch};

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
                    &format!("crates/{name}/src/bin/sum.rs"),
                    format!("fn main() {{ print!({name:?}) }}"),
                )
                .with(&format!("testdata/{name}/sum/1.in"), "")
                .with(&format!("testdata/{name}/sum/1.out"), name)
        });
    scratch.xtask(&["check"]).assert().success().stdout(contains("2 passed")).stderr("");
    scratch.xtask(&["flatten", "sum"]).assert().code(1).stderr(contains("abc1/sum, abc2/sum"));
}

#[test]
fn new_makes_one_file_if_the_package_has_gridkit_and_otherwise_refuses() {
    let scratch = contest("");
    installed(&scratch, &["new", "b"]).code(1).stderr(contains("depends on gridkit"));
    assert!(["crates", "testdata", "src/bin/b.rs"].iter().all(|it| !scratch.path(it).exists()));

    let scratch = on_gridkit();
    installed(&scratch, &["new", "a"]).code(1).stderr(contains("is taken"));
    installed(&scratch, &["new", "b", "--helpers"]).success().stdout(contains("bin/b.rs"));
    let run = installed(&scratch, &["stress", "b", "--cases", "20"]);
    run.success().stdout(contains("agree on 20 cases")).stderr("");
    let lean = installed(&scratch, &["flatten", "b", "--lean"]).success().stderr("");
    lean.stdout(contains("Writer").not());
}

#[test]
fn a_template_needs_no_gridkit_and_helpers_can_be_added_later() {
    let template = "fn main() { print!(\"1\") }";
    let scratch = contest("[package.metadata.judge]\ntemplate = 'start.rs'");
    installed(&scratch, &["new", "b"])
        .code(1)
        .stderr(contains("cannot read the template start.rs"));
    let scratch = scratch.with("start.rs", template).with("examples/a-reference.rs", "mine");
    installed(&scratch, &["new", "b"]).success();
    let read = |path| std::fs::read_to_string(scratch.path(path)).unwrap();
    assert_eq!(read("src/bin/b.rs"), template);
    assert_eq!(scratch.path("testdata/b").read_dir().unwrap().count(), 0);

    installed(&scratch, &["new", "a", "b", "--helpers"]).success();
    assert_eq!(
        (&*read("examples/a-reference.rs"), &*read("examples/b-reference.rs")),
        ("mine", template)
    );
    installed(&scratch, &["new", "b", "--helpers"]).code(1).stderr(contains("has its helpers"));
}

#[cfg(unix)]
#[test]
fn new_from_keeps_a_packages_rule_and_limits_or_says_what_it_cannot() {
    let scratch = contest("[package.metadata.judge]\ntemplate = 'src/bin/a.rs'")
        .with("p/problem.yaml", "validator_flags: float_tolerance 0.1\nlimits: {time_limit: 7}")
        .with("p/data/secret/1.in", "1.01")
        .with("p/data/secret/1.ans", "1");
    let new =
        |scratch: &Scratch, name| scratch.xtask(&["new", name, "--from", "p"]).assert().success();
    new(&scratch, "b").stderr("");
    let run = scratch.xtask(&["check", "b", "--against", "cat"]).assert().success();
    run.stdout(contains("limits: 7 s, by Cargo.toml"));

    let scratch = scratch.with("p/problem.yaml", "validation: custom");
    new(&scratch, "c").stderr(contains("cannot keep the package's own judge"));
    scratch
        .xtask(&["check", "c", "--against", "cat"])
        .assert()
        .code(1)
        .stdout(contains("UNJUDGED"));
}
