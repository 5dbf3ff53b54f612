//! Which edition a file is built in, and what the user is told.

use predicates::prelude::*;
use predicates::str::{contains, starts_with};

use crate::scratch::{real_workspace, xtask_in, Scratch};

/// Before edition 2024, the borrow lasts through the `else`, and this panics.
const MEMO: &str = "
    pub fn get() -> u8 {
        let memo = std::cell::RefCell::new(None);
        let value = if let Some(value) = *memo.borrow() { value } else { *memo.borrow_mut().insert(5) };
        value
    }";

fn with_a_2024_library(main: &str) -> Scratch {
    Scratch::new(main, MEMO).changed("crates/gridkit/Cargo.toml", "2021", "2024")
}

#[test]
fn the_newest_edition_among_the_crates_is_used() {
    let scratch = with_a_2024_library(r#"fn main() { print!("{}", gridkit::get()); }"#);
    let run = scratch.xtask(&["flatten", "toy"]).assert().success();
    run.stdout(starts_with("// toy (Rust edition 2024)\n"))
        .stderr(starts_with("note: pick Rust 2024 on the judge; gridkit is written in it"));
    let scratch = scratch.with("testdata/toy/a.in", "").with("testdata/toy/a.out", "5");
    scratch.xtask(&["check", "--flat"]).assert().success();
    scratch.xtask(&["check", "--flat", "--edition", "2021"]).assert().code(1);
}

#[test]
fn older_code_keeps_its_edition_with_a_warning() {
    for body in [
        "let gen = gridkit::get(); dbg!(gen);",
        "static mut G: Vec<u8> = Vec::new(); unsafe { G.push(gridkit::get()) }",
    ] {
        let scratch = with_a_2024_library(&format!("fn main() {{ {body} }}"));
        let run = scratch.xtask(&["flatten", "toy"]).assert().success();
        run.stdout(starts_with("// toy (Rust edition 2021)\n")).stderr(
            contains("warning: pick Rust 2021").and(contains("gridkit is written in 2024")),
        );
    }
}

#[test]
fn compiling_in_an_older_edition_is_not_called_safe() {
    let scratch = Scratch::new("fn main() {}", "").changed("crates/toy/Cargo.toml", "2021", "2024");
    scratch.xtask(&["flatten", "toy"]).assert().success().stderr(contains("pick Rust 2024"));
}

#[test]
fn a_real_problem_passes_in_the_oldest_edition() {
    let args = ["check", "bakterije", "--flat", "--lean", "--edition", "2015"];
    xtask_in(&real_workspace(), &args).assert().success().stderr("");
}

#[test]
fn an_older_library_gets_an_edition_in_which_it_compiles() {
    for gridkit in [
        "static mut LOG: Vec<u8> = Vec::new(); pub fn get() -> usize { unsafe { LOG.len() } }",
        "pub fn get() -> u8 { let gen = 1; gen }",
        "pub fn get() -> usize { [1].iter().enumerate().filter(|(_, &it)| it > 0).count() }",
    ] {
        let scratch = Scratch::new("fn main() { gridkit::get(); }", gridkit);
        let scratch = scratch.changed("crates/toy/Cargo.toml", "2021", "2024");
        let run = scratch.xtask(&["flatten", "toy"]).assert().success();
        run.stdout(starts_with("// toy (Rust edition 2021)\n")).stderr(contains("pick Rust 2021"));
    }
}

#[test]
fn code_that_would_mean_something_else_is_refused_by_file_and_line() {
    let gridkit =
        "pub fn get() -> usize {\n[0_u8].into_iter().map(|it| std::mem::size_of_val(&it)).sum() }";
    let scratch = Scratch::new("fn main() { gridkit::get(); }", gridkit);
    let scratch = scratch.changed("crates/gridkit/Cargo.toml", "2021", "2018");
    let refusal = "gridkit/src/lib.rs:2: `into_iter` of an array differs";
    scratch.xtask(&["flatten", "toy"]).assert().success().stdout(contains("edition 2018"));
    scratch
        .xtask(&["flatten", "toy", "--edition", "2021"])
        .assert()
        .code(1)
        .stderr(contains(refusal));
    // This compiles only from 2021 on.
    let scratch = scratch.changed(
        "crates/toy/src/main.rs",
        "gridkit::get()",
        "u8::try_from(gridkit::get()).unwrap()",
    );
    scratch.xtask(&["flatten", "toy"]).assert().code(1).stderr(contains(refusal));

    let scratch = with_a_2024_library("fn main() { gridkit::get(); }");
    let run = scratch.xtask(&["flatten", "toy", "--edition", "2021"]).assert();
    run.code(1).stderr(contains("gridkit/src/lib.rs:4: how long a temporary"));
}
