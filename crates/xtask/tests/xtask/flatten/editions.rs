//! Which edition a file is built in, and what the user is told.

use predicates::prelude::*;
use predicates::str::{contains, starts_with};

use super::{assert_prints_on_a_judge, assert_refused, UNTRIED};
use crate::scratch::Scratch;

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
        .stderr(contains("pick Rust 2024 on the judge; in edition 2021").and(contains("lib.rs:2")));
    let scratch = scratch.with("testdata/toy/a.in", "").with("testdata/toy/a.out", "5");
    scratch.xtask(&["check", "--flat", "--edition", "2021"]).assert().code(1);
}

#[test]
fn a_newer_library_takes_the_solutions_edition_only_if_it_means_the_same_there() {
    for body in [
        "let gen = gridkit::get(); dbg!(gen);",
        "static mut G: Vec<u8> = Vec::new(); unsafe { G.push(gridkit::get()) }",
    ] {
        let scratch = with_a_2024_library(&format!("fn main() {{ {body} }}"));
        assert_refused(&scratch, "gridkit/src/lib.rs:2: the order of calls");
        let scratch = scratch.with("crates/gridkit/src/lib.rs", "pub fn get() -> u8 { 5 }");
        let run = scratch.xtask(&["flatten", "toy"]).assert().success();
        run.stdout(starts_with("// toy (Rust edition 2021)\n")).stderr(contains("pick Rust 2021"));
    }
}

#[test]
fn a_function_that_only_one_edition_instantiates_is_not_taken_on_trust() {
    let main =
        "fn main() { [1].iter().zip(0..).filter(|(&a, _)| a > 0).count(); gridkit::get::<u8>(); }";
    let scratch =
        with_a_2024_library(main).changed("crates/gridkit/src/lib.rs", "get()", "get<T>()");
    assert_refused(&scratch, "lib.rs:4: how long a temporary of this `if let` lives");
}

#[test]
fn an_edition_that_changes_nothing_gets_no_advice() {
    let main = r#"fn main() { if let Some(it) = vec![1].first() { assert!(*it > 0, "no") } else { panic!("no") } }"#;
    let scratch = Scratch::new(main, "").changed("crates/toy/Cargo.toml", "2021", "2024");
    scratch.xtask(&["flatten", "toy"]).assert().success().stderr(UNTRIED);
}

#[test]
fn a_library_keeps_its_edition_where_a_newer_one_would_change_it() {
    let narrowing =
        "trait Narrow { fn try_into(&self) -> Result<u8, ()> { Ok(1) } } impl Narrow for u32 {}
        pub fn get() -> u8 { let it: Result<u8, _> = 300_u32.try_into(); it.unwrap_or(2) }";
    let braces = r#"pub fn get() -> u8 {
        let payload = std::panic::catch_unwind(|| panic!("{{")).unwrap_err();
        payload.downcast_ref::<&str>().unwrap().len() as u8 - 1 }"#;
    let fragment =
        "macro_rules! kind { ($e:expr) => { 2 }; (_) => { 1 } } pub fn get() -> u8 { kind!(_) }";
    for (gridkit, old, new) in
        [(narrowing, "2018", "2021"), (braces, "2018", "2021"), (fragment, "2021", "2024")]
    {
        let scratch = Scratch::new(r#"fn main() { print!("{}", gridkit::get()); }"#, gridkit);
        let scratch = scratch.changed("crates/gridkit/Cargo.toml", "2021", old);
        assert_prints_on_a_judge(&scratch.changed("crates/toy/Cargo.toml", "2021", new), &[], "1");
    }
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
    // This compiles only from 2021 on.
    let scratch = scratch.changed(
        "crates/toy/src/main.rs",
        "gridkit::get()",
        "u8::try_from(gridkit::get()).unwrap()",
    );
    assert_refused(&scratch, refusal);

    let scratch = with_a_2024_library("fn main() { gridkit::get(); }");
    let run = scratch.xtask(&["flatten", "toy", "--edition", "2021"]).assert();
    run.code(1).stderr(contains("gridkit/src/lib.rs:2: the order of calls"));
}
