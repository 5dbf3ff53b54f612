//! Code that would compile as one file, and then do something else than under Cargo.

use super::{assert_prints, assert_prints_on_a_judge, assert_refused};
use crate::scratch::Scratch;

#[test]
fn a_path_that_becomes_text_stays_as_it_is_or_is_refused() {
    let gridkit = r#"pub fn one() -> u8 { 1 }
        #[macro_export] macro_rules! show { ($e:expr) => { print!("{} = {}", stringify!($e), $e) } }"#;
    let call = "gridkit::show!(gridkit::one())";
    assert_prints(&Scratch::new(&format!("fn main() {{ {call} }}"), gridkit), "gridkit::one() = 1");
    let nested = format!("fn main() {{ inner::run() }}\nmod inner {{ pub fn run() {{ {call} }} }}");
    assert_refused(
        &Scratch::new(&nested, gridkit),
        "main.rs:2: cannot flatten a path into a library",
    );
}

#[test]
fn what_a_macro_makes_private_to_a_library_stays_so_or_is_refused() {
    let gridkit = "pub struct Kit;
        #[macro_export] macro_rules! named { ($t:ty) => { impl $t { pub(crate) fn name(&self) -> u8 { 1 } } } }
        named!(Kit);
        pub fn kit() -> Kit { Kit.name(); Kit }";
    let main = r#"trait Name { fn name(&self) -> u8 { 2 } }
        impl Name for gridkit::Kit {}
        fn main() { print!("{}", gridkit::kit().name()) }"#;
    assert_prints(&Scratch::new(main, gridkit), "2");
    let both = format!("{main} struct Own; gridkit::named!(Own);");
    assert_refused(&Scratch::new(&both, gridkit), "lib.rs:2: cannot flatten `pub(crate)`");
}

#[test]
fn a_condition_that_only_the_desk_sets_is_off() {
    let scratch = Scratch::new(r#"fn main() { print!("{}", cfg!(local)) }"#, "")
        .with(".cargo/config.toml", "build.rustflags = ['--cfg', 'local']");
    assert_prints_on_a_judge(&scratch, &[], "false");
}

#[test]
fn a_library_whose_name_clashes_is_found_in_code_for_another_machine() {
    let main = r#"use gridkit; mod inner { pub fn run() { #[cfg(panic = "abort")] print!("{}", gridkit::N); } }
        fn main() { inner::run() }"#;
    assert_prints_on_a_judge(&Scratch::new(main, "pub const N: u8 = 7;"), &["-Cpanic=abort"], "7");
}
