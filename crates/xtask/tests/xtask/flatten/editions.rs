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

/// Before edition 2021, the items are references, and this gives their size instead of 1.
const ARRAY_ITEMS: &str = "pub fn get() -> usize {
    [0_u8].into_iter().map(|item| std::mem::size_of_val(&item)).sum() }";

const PRINTS_GET: &str = r#"fn main() { print!("{}", gridkit::get()); }"#;

/// Edition 2024 reserves the word `gen`.
const NEEDS_2021: &str = "fn main() { let gen = gridkit::get(); dbg!(gen); }";

/// A solution and a library, each with its edition.
fn project(main: &str, main_edition: &str, gridkit: &str, gridkit_edition: &str) -> Scratch {
    Scratch::new(main, gridkit).changed("crates/toy/Cargo.toml", "2021", main_edition).changed(
        "crates/gridkit/Cargo.toml",
        "2021",
        gridkit_edition,
    )
}

/// Checks that the file is of the edition `chosen`, and that a note warns of the edition `broken`.
#[track_caller]
fn assert_compiles_only_in(scratch: &Scratch, chosen: &str, broken: &str) {
    let note = format!(
        "note: pick Rust {chosen} on the judge; the file does not compile in edition {broken}\n"
    );
    let run = scratch.xtask(&["flatten", "toy"]).assert().success();
    run.stdout(starts_with(format!("// toy (Rust edition {chosen})\n"))).stderr(contains(note));
}

#[test]
fn the_newest_edition_among_the_crates_is_used() {
    let scratch = project(PRINTS_GET, "2021", MEMO, "2024");
    let run = scratch.xtask(&["flatten", "toy"]).assert().success();
    run.stdout(starts_with("// toy (Rust edition 2024)\n"))
        .stderr(contains("pick Rust 2024 on the judge; in edition 2021").and(contains("lib.rs:2")));
}

#[test]
fn a_chosen_edition_is_refused_if_it_changes_the_program() {
    let scratch = project(PRINTS_GET, "2021", MEMO, "2024")
        .with("testdata/toy/a.in", "")
        .with("testdata/toy/a.out", "5");
    let run = scratch.xtask(&["flatten", "toy", "--edition", "2021"]).assert();
    run.code(1).stderr(contains("gridkit/src/lib.rs:2: the order of calls"));
    scratch.xtask(&["check", "--flat", "--edition", "2021"]).assert().code(1);
}

#[test]
fn a_newer_library_takes_the_solutions_edition_if_it_means_the_same_there() {
    let scratch = project(NEEDS_2021, "2021", "pub fn get() -> u8 { 5 }", "2024");
    assert_compiles_only_in(&scratch, "2021", "2024");
}

#[test]
fn a_newer_library_is_refused_if_the_solutions_edition_changes_it() {
    let scratch = project(NEEDS_2021, "2021", MEMO, "2024");
    assert_refused(&scratch, "gridkit/src/lib.rs:2: the order of calls");
}

#[test]
fn a_function_that_only_one_edition_instantiates_is_not_taken_on_trust() {
    // The pattern `(&a, _)` does not compile in edition 2024, so nothing calls `get` there.
    let main =
        "fn main() { [1].iter().zip(0..).filter(|(&a, _)| a > 0).count(); gridkit::get::<u8>(); }";
    let scratch = project(main, "2021", &MEMO.replace("get()", "get<T>()"), "2024");
    assert_refused(&scratch, "lib.rs:4: how long a temporary of this `if let` lives");
}

#[test]
fn an_edition_that_changes_nothing_gets_no_advice() {
    let main = r#"fn main() {
        if let Some(first) = vec![1].first() { assert!(*first > 0, "no") } else { panic!("no") }
    }"#;
    let scratch = project(main, "2024", "", "2021");
    scratch.xtask(&["flatten", "toy"]).assert().success().stderr(UNTRIED);
}

#[test]
fn a_solution_need_not_compile_in_an_older_edition() {
    let main = "struct A; impl A { fn f(&self) -> impl Sized { self } } fn main() { A.f(); }";
    assert_compiles_only_in(&project(main, "2024", "", "2021"), "2024", "2021");
}

#[test]
fn an_older_library_gets_an_edition_in_which_it_compiles() {
    let denied_by_a_lint =
        "static mut LOG: Vec<u8> = Vec::new(); pub fn get() -> usize { unsafe { LOG.len() } }";
    let refused_pattern =
        "pub fn get() -> usize { [1].iter().enumerate().filter(|(_, &n)| n > 0).count() }";
    for gridkit in [denied_by_a_lint, refused_pattern] {
        assert_compiles_only_in(&project(PRINTS_GET, "2024", gridkit, "2021"), "2021", "2024");
    }
}

#[test]
fn a_library_keeps_its_edition_if_a_newer_prelude_would_take_over_a_call() {
    let gridkit = "
        trait Narrow { fn try_into(&self) -> Result<u8, ()> { Ok(1) } }
        impl Narrow for u32 {}
        pub fn get() -> u8 { let narrow: Result<u8, _> = 300_u32.try_into(); narrow.unwrap_or(2) }";
    assert_prints_on_a_judge(&project(PRINTS_GET, "2021", gridkit, "2018"), &[], "1");
}

#[test]
fn a_library_keeps_its_edition_if_a_newer_one_would_format_its_panic() {
    let gridkit = r#"pub fn get() -> usize {
        let payload = std::panic::catch_unwind(|| panic!("{{")).unwrap_err();
        payload.downcast_ref::<&str>().unwrap().len()
    }"#;
    assert_prints_on_a_judge(&project(PRINTS_GET, "2021", gridkit, "2018"), &[], "2");
}

#[test]
fn a_library_keeps_its_edition_if_a_newer_one_would_pick_another_rule_of_its_macro() {
    let gridkit = "
        macro_rules! kind { ($e:expr) => { 2 }; (_) => { 1 } }
        pub fn get() -> u8 { kind!(_) }";
    assert_prints_on_a_judge(&project(PRINTS_GET, "2024", gridkit, "2021"), &[], "1");
}

#[test]
fn a_library_keeps_its_edition_if_a_newer_one_would_iterate_an_array_by_value() {
    let scratch = project(PRINTS_GET, "2021", ARRAY_ITEMS, "2018");
    scratch.xtask(&["flatten", "toy"]).assert().success().stdout(contains("edition 2018"));
}

#[test]
fn an_older_library_is_refused_if_the_solutions_edition_changes_it() {
    // `try_from` is in the prelude only from edition 2021 on.
    let main = "fn main() { u8::try_from(gridkit::get()).unwrap(); }";
    let scratch = project(main, "2021", ARRAY_ITEMS, "2018");
    assert_refused(&scratch, "gridkit/src/lib.rs:2: `into_iter` of an array differs");
}

#[test]
fn the_drops_of_a_temporary_and_a_variable_of_one_type_keep_their_order() {
    let library = r#"struct Loud(&'static str);
        impl Drop for Loud { fn drop(&mut self) { print!("{} ", self.0) } }
        impl Loud { fn one(&self) -> u32 { 1 } }
        pub fn get() -> u32 { let _variable = Loud("variable"); Loud("temporary").one() }"#;
    let scratch = project(PRINTS_GET, "2024", library, "2021");
    assert_prints_on_a_judge(&scratch, &[], "variable temporary 1");
}
