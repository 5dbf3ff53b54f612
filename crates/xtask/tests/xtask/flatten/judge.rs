//! The conditions by which code asks whether it runs on a judge. In the file they are true, although
//! most judges do not set them.

use predicates::prelude::*;
use predicates::str::contains;

use super::{assert_prints_on_a_judge, assert_refused, with_a_pair};
use crate::scratch::Scratch;

/// Builds the file with no condition set, and checks that it does not ask for one.
#[track_caller]
fn assert_decided_and_prints(scratch: &Scratch, expected: &str) -> String {
    let source = assert_prints_on_a_judge(scratch, &[], expected);
    assert!(!source.contains("ONLINE_JUDGE") && !source.contains("atcoder"), "{source}");
    source
}

#[test]
fn the_solution_takes_the_judges_side_wherever_it_asks() {
    let main = r#"
        #[cfg(not(ONLINE_JUDGE))] mod desk;
        #[cfg_attr(atcoder, derive(Debug))]
        struct Point { #[cfg(not(atcoder))] label: char, row: u8 }
        fn sum(#[cfg(ONLINE_JUDGE)] first: u8, #[cfg(not(ONLINE_JUDGE))] desk: u8, last: u8) -> u8 {
            #[cfg(ONLINE_JUDGE)] { first + last }
            #[cfg(not(ONLINE_JUDGE))] { desk }
        }
        fn main() {
            #[cfg(not(ONLINE_JUDGE))] print!("trace");
            if !cfg!(ONLINE_JUDGE) || option_env!("ONLINE_JUDGE").is_none() { print!("trace") }
            let point = Point { #[cfg(not(atcoder))] label: 'a', row: 1 };
            let arm = match point.row { #[cfg(not(ONLINE_JUDGE))] 1 => 0, _ => 2 };
            let list = [#[cfg(not(ONLINE_JUDGE))] 0, #[cfg(any(atcoder, windows))] 3];
            print!("{point:?} {arm} {list:?} {}", sum(2, 2));
        }"#;
    let scratch = Scratch::new(main, "").with("crates/toy/src/desk.rs", "");
    assert_decided_and_prints(&scratch, "Point { row: 1 } 2 [3] 4");
}

#[test]
fn a_library_and_its_macros_take_the_judges_side() {
    let main =
        r#"fn main() { gridkit::trace!(); print!("{} {}", gridkit::get(), gridkit::place!()); }"#;
    let gridkit = r#"
        #[macro_export] macro_rules! trace { () => { #[cfg(not(ONLINE_JUDGE))] print!("trace"); } }
        #[cfg(atcoder)] #[macro_export] macro_rules! place { () => { "judge" } }
        #[cfg(not(atcoder))] #[macro_export] macro_rules! place { () => { "desk" } }
        macro_rules! cfg_if { (if #[cfg($when:meta)] { $yes:item } else { $no:item }) => {
            #[cfg($when)] $yes
            #[cfg(not($when))] $no
        } }
        cfg_if! { if #[cfg(ONLINE_JUDGE)] { pub fn get() -> u8 { 1 } } else { pub fn get() -> u8 { 0 } } }"#;
    assert_decided_and_prints(&Scratch::new(main, gridkit), "1 judge");
}

#[test]
fn a_condition_that_is_passed_to_a_macro_is_decided() {
    let main = r#"
        use gridkit::{by_meta, by_name, by_tokens};
        fn main() {
            print!("{} {} ", by_meta!(not(ONLINE_JUDGE)), by_meta!(feature = "fast"));
            print!("{} {}", by_name!(atcoder), by_tokens!(ONLINE_JUDGE));
        }"#;
    let gridkit = "
        #[macro_export] macro_rules! by_meta { ($when:meta) => { cfg!($when) } }
        #[macro_export] macro_rules! by_name { ($when:ident) => { cfg!($when) } }
        #[macro_export] macro_rules! by_tokens { ($($when:tt)*) => { cfg!($($when)*) } }";
    let manifest = "gridkit.path = '../gridkit'\n[features]\ndefault = ['fast']\nfast = []";
    let scratch = Scratch::new(main, gridkit).with_package("toy", manifest);
    assert_decided_and_prints(&scratch, "false true true true");
}

#[test]
fn what_only_the_desk_needs_is_neither_inlined_nor_refused() {
    let main = r#"
        #[cfg(not(ONLINE_JUDGE))] use {fastrand as _, gridkit::ANSWER};
        #[cfg(not(ONLINE_JUDGE))] const INPUT: &str = include_str!("main.rs");
        #[cfg(ONLINE_JUDGE)] use quick::ANSWER;
        fn main() { print!("{ANSWER}"); }"#;
    let dependencies = "fastrand = '2'\ngridkit.path = '../gridkit'\nquick.path = '../quick'";
    let scratch = Scratch::new(main, "#![no_std] pub const ANSWER: u8 = 0;")
        .with_package("toy", dependencies)
        .with_package("quick", "")
        .with("crates/quick/src/lib.rs", "pub const ANSWER: u8 = 7;");
    assert!(!assert_decided_and_prints(&scratch, "7").contains("gridkit"));
}

#[test]
fn a_macro_that_quotes_a_path_only_at_the_desk_is_not_refused() {
    let main = r#"
        mod inner { pub fn run() { gridkit::debug!(gridkit::ONE); print!("{}", gridkit::ONE); } }
        fn main() { inner::run() }"#;
    let gridkit = r#"
        pub const ONE: u8 = 1;
        #[macro_export] macro_rules! debug { ($e:expr) => {
            #[cfg(not(ONLINE_JUDGE))] println!("{} = {}", stringify!($e), $e);
        } }"#;
    assert_decided_and_prints(&Scratch::new(main, gridkit), "1");
}

#[test]
fn a_build_script_that_declares_the_condition_is_no_reason_to_refuse() {
    let script = r#"fn main() { println!("cargo::rustc-check-cfg=cfg(ONLINE_JUDGE)"); }"#;
    let scratch = Scratch::new(r#"fn main() { print!("{}", cfg!(ONLINE_JUDGE)); }"#, "")
        .with("crates/toy/build.rs", script);
    assert_decided_and_prints(&scratch, "true");
}

#[test]
fn a_file_that_passes_is_handed_over_whatever_the_desks_side_does() {
    let scratch = with_a_pair(r#"assert!(cfg!(ONLINE_JUDGE)); println!("1");"#);
    scratch.xtask(&["flatten", "toy"]).assert().success().stderr("");
}

#[test]
fn a_file_is_refused_if_only_the_judges_side_is_wrong() {
    let scratch = with_a_pair(r#"println!("{}", if cfg!(atcoder) { 2 } else { 1 });"#);
    assert_refused(&scratch, "In the file, `ONLINE_JUDGE` and `atcoder` are true");
}

#[test]
fn both_verdicts_are_given_if_the_two_sides_fail_in_different_ways() {
    let scratch = with_a_pair(r#"assert!(cfg!(ONLINE_JUDGE)); println!("2");"#);
    let run = scratch.xtask(&["flatten", "toy"]).assert().success();
    run.stderr(
        contains("fails under Cargo too").and(contains("(CRASH, but WRONG ANSWER as one file)")),
    );
}
