//! `flatten`.

mod constructs;
mod dependencies;
mod editions;
mod features;
mod handover;
mod macros;
mod reexports;
mod same_program;
mod size;

use std::fs;

use assert_cmd::Command;
use predicates::str::contains;

use crate::scratch::Scratch;

/// Flattens `toy` with no warning, builds it with bare rustc, and checks what it prints.
#[track_caller]
fn assert_prints(scratch: &Scratch, expected: &str) -> String {
    scratch.xtask(&["flatten", "toy", "-o", "flat.rs"]).assert().success().stdout("").stderr("");
    let mut rustc = Command::new("rustc");
    rustc.current_dir(scratch.path("")).args(["--edition", "2021", "flat.rs"]).assert().success();
    Command::new(scratch.path("flat")).assert().success().stdout(expected.to_owned());
    fs::read_to_string(scratch.path("flat.rs")).unwrap()
}

#[track_caller]
fn assert_refused(scratch: &Scratch, message: &str) {
    scratch.xtask(&["flatten", "toy"]).assert().code(1).stdout("").stderr(contains(message));
}
