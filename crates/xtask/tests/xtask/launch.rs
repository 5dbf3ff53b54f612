//! The alias and the scripts that start xtask, on a stand-in that is slow to build.

use std::fs;

use assert_cmd::Command;
use predicates::prelude::*;
use predicates::str::contains;

use crate::scratch::{at_once, real_workspace, Scratch};

/// Cargo draws its bar after half a second.
const SLOW_BUILD: &str = "fn main() { std::thread::sleep(std::time::Duration::from_secs(1)) }";

const PRINTS_ITS_TASK: &str = r#"fn main() { print!("{}", std::env::args().nth(1).unwrap()) }"#;

/// A workspace with the real alias and scripts, and a stand-in for xtask.
fn with_stand_in() -> Scratch {
    let mut scratch = Scratch::empty()
        .with("Cargo.toml", "[workspace]\nmembers = ['crates/*']\nresolver = '2'")
        .with_package("xtask", "")
        .with("crates/xtask/build.rs", SLOW_BUILD)
        .with("crates/xtask/src/main.rs", PRINTS_ITS_TASK);
    for path in [".cargo/config.toml", "scripts/check.sh", "scripts/flatten.sh"] {
        scratch = scratch.with(path, fs::read(real_workspace().join(path)).unwrap());
    }
    scratch
}

#[test]
fn a_first_build_draws_no_progress_bar_into_a_pipe() {
    let launchers = [
        ("cargo xtask check", "check"),
        ("sh scripts/check.sh", "check"),
        ("sh scripts/flatten.sh", "flatten"),
    ];
    at_once(launchers, |(command, task)| {
        let scratch = with_stand_in();
        let mut shell = Command::new("sh");
        shell.args(["-c", command]).current_dir(scratch.path("")).env_remove("CARGO_TARGET_DIR");
        shell.assert().success().stdout(task).stderr(contains("\r").not());
    });
}
