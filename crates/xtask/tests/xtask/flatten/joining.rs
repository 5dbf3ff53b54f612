//! Code that would compile as one file, and then do something else than under Cargo.

use super::{assert_prints, assert_prints_on_a_judge, assert_refused};
use crate::scratch::Scratch;

/// A library whose macro `show!` prints the text of an expression, and its value.
const SHOWS: &str = r#"pub fn one() -> u8 { 1 }
    #[macro_export] macro_rules! show { ($e:expr) => { print!("{} = {}", stringify!($e), $e) } }"#;

#[test]
fn a_path_that_becomes_text_stays_as_it_is_at_the_root() {
    let main = "fn main() { gridkit::show!(gridkit::one()) }";
    assert_prints(&Scratch::new(main, SHOWS), "gridkit::one() = 1");
}

#[test]
fn a_path_that_becomes_text_is_refused_in_a_module() {
    let main = "fn main() { inner::run() }
        mod inner { pub fn run() { gridkit::show!(gridkit::one()) } }";
    assert_refused(&Scratch::new(main, SHOWS), "main.rs:2: cannot flatten a path into a library");
}

/// A library whose macro `named!` gives a type a private method `name`.
const HAS_PRIVATE_NAME: &str = "pub struct Kit;
    #[macro_export] macro_rules! named { ($t:ty) => { impl $t { pub(crate) fn name(&self) -> u8 { 1 } } } }
    named!(Kit);
    pub fn kit() -> Kit { Kit.name(); Kit }";

/// A solution that calls a `name` of its own, which the library's would hide if it were visible.
const CALLS_OWN_NAME: &str = r#"trait Name { fn name(&self) -> u8 { 2 } }
    impl Name for gridkit::Kit {}
    fn main() { print!("{}", gridkit::kit().name()) }"#;

#[test]
fn what_a_macro_makes_private_to_a_library_stays_private() {
    assert_prints(&Scratch::new(CALLS_OWN_NAME, HAS_PRIVATE_NAME), "2");
}

#[test]
fn a_macro_that_makes_something_private_in_two_crates_is_refused() {
    let main = format!("{CALLS_OWN_NAME} struct Own; gridkit::named!(Own);");
    assert_refused(&Scratch::new(&main, HAS_PRIVATE_NAME), "lib.rs:2: cannot flatten `pub(crate)`");
}

#[test]
fn a_condition_that_only_the_desk_sets_is_off() {
    let scratch = Scratch::new(r#"fn main() { print!("{}", cfg!(local)) }"#, "")
        .with(".cargo/config.toml", "build.rustflags = ['--cfg', 'local']");
    assert_prints_on_a_judge(&scratch, &[], "false");
}

#[test]
fn a_library_whose_name_clashes_is_found_in_code_for_another_machine() {
    // flatten never builds with `panic = "abort"`, just as it cannot build for another system.
    let main = r#"use gridkit;
        mod inner { pub fn run() { #[cfg(panic = "abort")] print!("{}", gridkit::N); } }
        fn main() { inner::run() }"#;
    assert_prints_on_a_judge(&Scratch::new(main, "pub const N: u8 = 7;"), &["-Cpanic=abort"], "7");
}
