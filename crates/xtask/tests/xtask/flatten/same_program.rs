//! Code that a file compiles without, and then does something else.

use super::{assert_prints, assert_prints_on_a_judge, assert_refused};
use crate::scratch::Scratch;

const SAYS_BYE: &str = r#"fn drop(&mut self) { print!("bye") }"#;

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
fn a_call_does_not_fall_through_to_another_function() {
    let ring = "
        pub struct Ring(pub [u8; 2]);
        impl std::ops::Deref for Ring { type Target = [u8]; fn deref(&self) -> &[u8] { &self.0 } }
        use std::ops;
        impl ops::Index<usize> for Ring { type Output = u8; fn index(&self, at: usize) -> &u8 { &self.0[1 - at] } }
        pub mod other { pub struct Index; }";
    let boxed = "
        pub trait Depth { fn depth(&self) -> u8; }
        impl Depth for char { fn depth(&self) -> u8 { 0 } }
        impl<T> Depth for Box<T> { fn depth(&self) -> u8 { 1 } }
        pub mod other { pub struct Box; }";
    let log = "
        pub struct Log;
        impl Log { pub fn write_fmt(&mut self, _: std::fmt::Arguments) -> Option<()> { None } }
        impl std::fmt::Write for Log { fn write_str(&mut self, _: &str) -> std::fmt::Result { Ok(()) } }";
    let logging = r#"{ use std::fmt::Write; format!("{:?}", writeln!(Log)) }"#;
    let on_a_judge = r#"if cfg!(panic = "abort") { Ring([5, 6])[0] } else { 0 }"#;
    for (import, path) in [("ops", "ops::Index"), ("ops::{self, *}", "Index")] {
        let ring =
            ring.replace("std::ops;", &format!("std::{import};")).replace("ops::Index", path);
        let library = format!("{ring} pub fn first() -> u8 {{ {on_a_judge} }}");
        assert_prints_on_a_judge(&printing("first()", &library), &["-Cpanic=abort"], "6");
    }
    for (expression, gridkit, expected) in [
        ("Ring([5, 6])[0]", ring, "6"),
        ("Box::new('a').depth()", boxed, "1"),
        (logging, log, "None"),
    ] {
        assert_pruned_and_prints(&printing(expression, gridkit), expected);
    }
}

#[test]
fn what_leaves_no_function_behind_still_counts() {
    // With the first `impl` alone, the literal would be a `u8`.
    let steering = "
        pub trait Small {}
        impl Small for u8 {}
        pub mod far { pub struct Box; }
        mod wide { use std::primitive::i32 as Box; impl crate::Small for Box {} }
        pub fn width<T: Small>(_: T) -> usize { size_of::<T>() }";
    assert_pruned_and_prints(&printing("width(1)", steering), "4");
    let constants = "
        pub trait Cost { const COST: u8 = 1; }
        impl<T> Cost for T {}
        pub mod far { pub struct Alias; }
        pub struct Road;
        mod toll { use crate::Road as Alias; impl Alias { pub const COST: u8 = 9; } }";
    assert_prints(&printing("Road::COST", constants), "9");
}

#[test]
fn an_impl_that_only_another_machine_runs_stays() {
    let gridkit = r#"
        pub struct Step(u8);
        impl std::ops::Neg for Step { type Output = u8; fn neg(self) -> u8 { 9 - self.0 } }
        pub struct Door;
        impl Drop for Door { fn drop(&mut self) { print!("bye") } }
        fn step() -> Step { Step(2) }
        pub fn turned() -> u8 {
            let step = step();
            #[cfg(debug_assertions)]
            return -step;
            step.0
        }
        pub fn leave() { if cfg!(debug_assertions) { let _door = Door; } }"#;
    // It is pruned as `-O` sees it, and here built without.
    let source = assert_prints_on_a_judge(&printing("{ leave(); turned() }", gridkit), &[], "bye7");
    assert!(!source.contains("gone"), "{source}");
}

#[test]
fn a_function_that_never_runs_keeps_what_it_names_on_another_machine() {
    let gridkit = r#"pub fn log() { #[cfg(panic = "abort")] rare() } fn rare() {}"#;
    let scratch = printing("{ fn idle() { log() } 1 }", gridkit);
    assert!(!assert_prints_on_a_judge(&scratch, &["-Cpanic=abort"], "1").contains("gone"));
}

#[test]
fn what_a_constant_of_the_judge_leads_to_stays() {
    let door = |number| {
        format!("pub struct Door{number}; impl Drop for Door{number} {{ fn drop(&mut self) {{ print!(\"{number}\") }} }}")
    };
    let gridkit = (1..=4).map(door).collect::<String>()
        + "
        const FIRST: bool = cfg!(ONLINE_JUDGE);
        const DERIVED: bool = FIRST && true;
        #[cfg(ONLINE_JUDGE)] const CHOSEN: bool = true;
        #[cfg(not(ONLINE_JUDGE))] const CHOSEN: bool = false;
        trait Mode { const ON: bool; }
        impl Mode for u8 { const ON: bool = false; }
        impl Mode for i8 { const ON: bool = true; }
        #[cfg(ONLINE_JUDGE)] type Picked = i8;
        #[cfg(not(ONLINE_JUDGE))] type Picked = u8;
        pub fn one() { if DERIVED { let _it = Door1; } }
        pub fn two() { if CHOSEN { let _it = Door2; } }
        fn by_parameter<const ON: bool>() { if ON { let _it = Door3; } }
        pub fn three() { by_parameter::<FIRST>() }
        fn by_type<M: Mode>() { if M::ON { let _it = Door4; } }
        pub fn four() { by_type::<Picked>() }";
    let scratch = printing("{ one(); two(); three(); four(); 5 }", &gridkit);
    let source = assert_prints_on_a_judge(&scratch, &["--cfg", "ONLINE_JUDGE"], "12345");
    assert!(!source.contains("gone"), "{source}");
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

#[test]
fn a_part_that_cannot_be_inlined_matters_only_if_it_runs() {
    let gridkit = r#"
        pub struct Log;
        impl Log { pub fn write_fmt(&self, text: std::fmt::Arguments) -> String { text.to_string() } }
        pub mod gone_too { pub fn help() -> &'static str { include_str!("lib.rs") } }
        pub struct Door;
        mod far { const _: () = { impl Drop for crate::Door {
            fn drop(&mut self) { print!(include_str!("lib.rs")) }
        } }; }"#;
    assert_pruned_and_prints(&printing(r#"write!(Log, "a")"#, gridkit), "a");
    assert_refused(
        &printing("{ let _door = Door; 1 }", gridkit),
        "lib.rs:7: cannot flatten `include_str!`",
    );
}

#[test]
fn lints_do_not_cross_between_crates_and_the_manifests_count() {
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
