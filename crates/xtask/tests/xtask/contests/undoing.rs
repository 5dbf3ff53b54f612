//! A `new` that is interrupted, or that fails after it has written its files.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use assert_cmd::assert::Assert;
use predicates::str::contains;

use crate::listen::{project, read};
use crate::scratch::Scratch;

/// A project whose own `cargo` first runs the shell's `line`, once the problem `b` is written.
fn project_with_mishap(line: &str) -> Scratch {
    let cargo = env!("CARGO");
    let script = format!("#!/bin/sh\nif [ -e src/bin/b.rs ]; then {line}; fi\n'{cargo}' \"$@\"");
    let scratch = project()
        .with("cargo", script)
        .with("p/problem.yaml", "limits: {time_limit: 7}")
        .with("p/data/secret/1.in", "")
        .with("p/data/secret/1.ans", "1");
    fs::set_permissions(scratch.path("cargo"), Permissions::from_mode(0o755)).unwrap();
    scratch
}

fn make_problem(scratch: &Scratch) -> Assert {
    scratch.xtask(&["new", "b", "--from", "p"]).env("CARGO", scratch.path("cargo")).assert()
}

#[test]
fn an_interrupted_change_is_undone() {
    let scratch = project_with_mishap("kill -INT $PPID; sleep 0.3; exit 130");
    let manifest = read(&scratch, "Cargo.toml");

    make_problem(&scratch).failure();
    assert_eq!(read(&scratch, "Cargo.toml"), manifest);
    assert!(!scratch.path("src/bin/b.rs").exists());
    assert!(!scratch.path("testdata").exists());
}

#[test]
fn a_failed_change_is_not_undone_over_an_edit() {
    let scratch = project_with_mishap("echo '# Mine.' >> Cargo.toml; exit 1");

    make_problem(&scratch).code(1).stderr(contains("Cargo.toml was edited meanwhile"));
    assert!(read(&scratch, "Cargo.toml").ends_with("# Mine.\n"));
    scratch.xtask(&["check", "b"]).assert().success().stdout(contains("limits: 7 s"));
}
