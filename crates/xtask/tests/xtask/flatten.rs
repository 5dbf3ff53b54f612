//! `flatten`.

mod constructs;
mod dependencies;
mod editions;
mod features;
mod generated;
mod handover;
mod joining;
mod judge;
mod macros;
mod reexports;
mod same_program;
mod size;

use std::fs;

use assert_cmd::Command;
use predicates::str::contains;

use crate::scratch::{stdout_of, Scratch};

/// Flattens `toy`. That warns unless the file prints what is `expected`, as that is its pair.
#[track_caller]
fn assert_prints(scratch: &Scratch, expected: &str) -> String {
    fs::create_dir_all(scratch.path("testdata/toy")).unwrap();
    for (file, text) in [("testdata/toy/a.in", ""), ("testdata/toy/a.out", expected)] {
        fs::write(scratch.path(file), text).unwrap();
    }
    stdout_of(scratch.xtask(&["flatten", "toy", "--edition", "2021"]).assert().success().stderr(""))
}

/// Flattens `toy`, builds it with bare rustc and these `flags`, and checks what it prints.
#[track_caller]
fn assert_prints_on_a_judge(scratch: &Scratch, flags: &[&str], expected: &str) -> String {
    scratch.xtask(&["flatten", "toy", "-o", "flat.rs"]).assert().success().stdout("");
    let source = fs::read_to_string(scratch.path("flat.rs")).unwrap();
    let (mut rustc, edition) =
        (Command::new("rustc"), &source["// toy (Rust edition ".len()..][..4]);
    rustc
        .current_dir(scratch.path(""))
        .args(["--edition", edition, "flat.rs"])
        .args(flags)
        .assert()
        .success();
    Command::new(scratch.path("flat")).assert().success().stdout(expected.to_owned());
    source
}

const UNTRIED: &str = "note: no pair was run, as testdata/toy has no pair of up to 64 KiB\n";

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
