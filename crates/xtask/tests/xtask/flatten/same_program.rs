//! Code that a file compiles without, and then does something else.

use predicates::str::contains;

use super::{assert_prints, assert_prints_on_a_judge, assert_refused};
use crate::scratch::Scratch;

const SAYS_BYE: &str = r#"fn drop(&mut self) { print!("bye") }"#;

/// A solution that prints `expression`. Its library also has a function `gone`, which nothing uses.
fn printing(expression: &str, gridkit: &str) -> Scratch {
    let main = format!(
        "#![allow(unused)]\nuse gridkit::*;\nfn main() {{ print!(\"{{}}\", {expression}); }}"
    );
    Scratch::new(&main, &format!("{gridkit}\npub fn gone() {{}}"))
}

#[track_caller]
fn assert_pruned_and_prints(scratch: &Scratch, expected: &str) {
    let source = assert_prints(scratch, expected);
    assert!(!source.contains("gone"), "{source}");
}

#[test]
fn a_drop_runs_wherever_it_is_written() {
    let each = "macro_rules! each { ($m:ident) => { $m!(crate::Door); } }";
    for gridkit in [
        format!(
            "mod door {{ pub struct Door; pub fn door() {{}} }} pub use door::*;
            mod far {{ impl Drop for crate::door::Door {{ {SAYS_BYE} }} }}"
        ),
        format!(
            "pub struct Door;
            mod far {{ const _: () = {{ impl Drop for crate::Door {{ {SAYS_BYE} }} }}; }}"
        ),
        format!(
            "pub struct Door; {each}
            macro_rules! polite {{ ($t:ty) => {{ impl Drop for $t {{ {SAYS_BYE} }} }} }}
            mod far {{ each!(polite); }}"
        ),
    ] {
        assert_pruned_and_prints(&printing("{ let _door = Door; 1 }", &gridkit), "bye1");
    }
}

#[test]
fn an_index_does_not_fall_through_to_that_of_a_slice() {
    let gridkit = "
        use std::ops;
        pub struct Ring(pub [u8; 2]);
        impl ops::Deref for Ring { type Target = [u8]; fn deref(&self) -> &[u8] { &self.0 } }
        impl ops::Index<usize> for Ring {
            type Output = u8;
            fn index(&self, at: usize) -> &u8 { &self.0[1 - at] }
        }
        pub mod other { pub struct Index; }";
    assert_pruned_and_prints(&printing("Ring([5, 6])[0]", gridkit), "6");
}

#[test]
fn a_method_of_a_box_does_not_fall_through_to_that_of_its_contents() {
    let gridkit = "
        pub trait Depth { fn depth(&self) -> u8; }
        impl Depth for char { fn depth(&self) -> u8 { 0 } }
        impl<T> Depth for Box<T> { fn depth(&self) -> u8 { 1 } }
        pub mod other { pub struct Box; }";
    assert_pruned_and_prints(&printing("Box::new('a').depth()", gridkit), "1");
}

#[test]
fn a_types_own_write_fmt_does_not_fall_through_to_that_of_a_trait() {
    let gridkit = "
        pub struct Log;
        impl Log { pub fn write_fmt(&mut self, _: std::fmt::Arguments) -> Option<()> { None } }
        impl std::fmt::Write for Log { fn write_str(&mut self, _: &str) -> std::fmt::Result { Ok(()) } }";
    let logging = r#"{ use std::fmt::Write; format!("{:?}", writeln!(Log)) }"#;
    assert_pruned_and_prints(&printing(logging, gridkit), "None");
}

/// No name leads to the `impl` for `i32`. Without it, the literal of `width(1)` would be a `u8`.
const STEERS_A_LITERAL: &str = "
    pub trait Small {}
    impl Small for u8 {}
    pub mod far { pub struct Box; }
    mod wide { type Box = i32; impl crate::Small for Box {} }
    pub fn width<T: Small>(_: T) -> usize { size_of::<T>() }";

#[test]
fn an_impl_that_only_steers_the_type_of_a_literal_stays() {
    let source = assert_prints_on_a_judge(&printing("width(1)", STEERS_A_LITERAL), &[], "4");
    assert!(!source.contains("gone"), "{source}");
}

#[test]
fn the_user_is_warned_when_pruning_cannot_tell_what_the_program_needs() {
    let run = printing("width(1)", STEERS_A_LITERAL).xtask(&["flatten", "toy"]).assert().success();
    run.stderr(contains("warning: library code that may be unused is kept"));
}

#[test]
fn a_constant_that_hides_that_of_a_trait_stays() {
    let gridkit = "
        pub trait Cost { const COST: u8 = 1; }
        impl<T> Cost for T {}
        pub mod far { pub struct Alias; }
        pub struct Road;
        mod toll { use crate::Road as Alias; impl Alias { pub const COST: u8 = 9; } }";
    assert_prints(&printing("Road::COST", gridkit), "9");
}

#[test]
fn a_static_that_runs_before_main_stays() {
    let gridkit = r#"
        mod start {
            extern "C" fn greet() { print!("hello") }
            #[used]
            #[cfg_attr(target_os = "linux", link_section = ".init_array")]
            static GREET: extern "C" fn() = greet;
        }"#;
    let expected = if cfg!(target_os = "linux") { "hello1" } else { "1" };
    assert_pruned_and_prints(&printing("1", gridkit), expected);
}

#[test]
fn impls_and_macro_calls_that_never_run_go() {
    let gridkit = "
        pub struct Near(pub u8);
        pub struct Far(pub u8);
        impl std::ops::Sub<Far> for Near { type Output = u8; fn sub(self, _: Far) -> u8 { gone(); 0 } }
        pub trait Code {
            fn code(&self) -> u8;
            fn gone_method(&self) {}
        }
        macro_rules! coded { ($t:ty, $why:expr) => {
            impl Code for $t { fn code(&self) -> u8 { $why; self.0 } }
        } }
        coded!(Near, ());
        coded!(Far, gone());";
    assert_pruned_and_prints(&printing("Near(1).code() + Far(2).0", gridkit), "3");
}

/// Two parts of this library read a file, which a judge would not have.
const READS_A_FILE: &str = r#"
    pub struct Log;
    impl Log { pub fn write_fmt(&self, text: std::fmt::Arguments) -> String { text.to_string() } }
    pub mod gone_too { pub fn help() -> &'static str { include_str!("lib.rs") } }
    pub struct Door;
    mod far { const _: () = { impl Drop for crate::Door {
        fn drop(&mut self) { print!(include_str!("lib.rs")) }
    } }; }"#;

#[test]
fn a_part_that_cannot_be_inlined_goes_if_it_never_runs() {
    assert_pruned_and_prints(&printing(r#"write!(Log, "a")"#, READS_A_FILE), "a");
}

#[test]
fn a_part_that_cannot_be_inlined_is_refused_if_it_runs() {
    let scratch = printing("{ let _door = Door; 1 }", READS_A_FILE);
    assert_refused(&scratch, "lib.rs:7: cannot flatten `include_str!`");
}

#[test]
fn each_crate_keeps_its_own_lint_levels() {
    let main = r#"#![forbid(unsafe_code)]
        #![deny(warnings)]
        fn main() { print!("{} {}", gridkit::Zero(), 257_u8); }"#;
    let scratch = Scratch::new(main, "pub fn Zero() -> u8 { unsafe { std::mem::zeroed() } }")
        .with_package("gridkit", "[lints]\nworkspace = true")
        .changed("Cargo.toml", "[workspace]", "[workspace]\nlints.rust.non-snake-case = 'allow'")
        .changed(
            "crates/toy/Cargo.toml",
            "[dependencies]",
            "[lints.rust]\noverflowing_literals.level = 'allow'\n[dependencies]",
        );
    assert_prints(&scratch, "0 1");
}
