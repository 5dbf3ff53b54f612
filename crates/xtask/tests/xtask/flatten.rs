//! `flatten`, tried on small workspaces. Each has a solution `toy` and a library `gridkit`, which is
//! only a few lines that the test gives.

mod constructs;
mod dependencies;
mod editions;
mod errors;
mod features;
mod generated;
mod handover;
mod joining;
mod judge;
mod macros;
mod other_machines;
mod paths;
mod reexports;
mod same_program;
mod size;

use std::fs;

use assert_cmd::Command;
use predicates::str::contains;

use crate::scratch::{stdout_of, Scratch};

/// What flatten says of a problem that has no pair.
const UNTRIED: &str = "note: no pair was run, as testdata/toy has no pair of up to 64 KiB\n";

/// Flattens `toy`, checks that the file prints what is `expected`, and returns the file.
///
/// The expected text becomes the answer of a pair. flatten runs that pair, and would say if it failed.
#[track_caller]
fn assert_prints(scratch: &Scratch, expected: &str) -> String {
    fs::create_dir_all(scratch.path("testdata/toy")).unwrap();
    fs::write(scratch.path("testdata/toy/a.in"), "").unwrap();
    fs::write(scratch.path("testdata/toy/a.out"), expected).unwrap();

    stdout_of(scratch.xtask(&["flatten", "toy", "--edition", "2021"]).assert().success().stderr(""))
}

/// Like `assert_prints`, but builds the file with bare rustc and these `flags`.
#[track_caller]
fn assert_prints_on_a_judge(scratch: &Scratch, flags: &[&str], expected: &str) -> String {
    scratch.xtask(&["flatten", "toy", "-o", "flat.rs"]).assert().success().stdout("");
    let source = fs::read_to_string(scratch.path("flat.rs")).unwrap();
    let (edition, _) =
        source.strip_prefix("// toy (Rust edition ").unwrap().split_once(')').unwrap();

    Command::new("rustc")
        .current_dir(scratch.path(""))
        .args(["--edition", edition, "flat.rs"])
        .args(flags)
        .assert()
        .success();
    Command::new(scratch.path("flat")).assert().success().stdout(expected.to_owned());
    source
}

/// Checks that flatten gives no file for `toy`, and that its error contains `message`.
#[track_caller]
fn assert_refused(scratch: &Scratch, message: &str) {
    scratch.xtask(&["flatten", "toy"]).assert().code(1).stdout("").stderr(contains(message));
}

/// A problem whose `main` has this `body`, with one pair whose answer is `1`.
fn with_a_pair(body: &str) -> Scratch {
    Scratch::new(&format!("fn main() {{ {body} }}"), "")
        .with("testdata/toy/a.in", "")
        .with("testdata/toy/a.out", "1\n")
}
