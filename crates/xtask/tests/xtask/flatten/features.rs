//! Cargo features, and the one that `--lean` turns on.

use super::{assert_prints, assert_refused};
use crate::scratch::Scratch;

#[test]
fn features_are_those_of_a_default_build() {
    let main = r#"fn main() { print!("{} {}", gridkit::get(), gridkit::in_caller!()); }"#;
    let gridkit = r#"
        #![cfg_attr(not(feature = "on"), no_std)]
        #[cfg(feature = "off")] mod gone_missing_file;
        #[cfg(feature = "off")] pub use gone::*;
        #[cfg_attr(all(feature = "on", not(feature = "off")), derive(Clone), derive(Debug))]
        #[cfg_attr(feature = "off", derive(gone::Derived))]
        struct S { #[cfg(feature = "off")] gone: u8, #[cfg(feature = "implied")] kept: u8 }
        macro_rules! pick { () => {{
            #[cfg(feature = "asked")] let n = 3;
            #[cfg(not(feature = "asked"))] let n = 0;
            n
        }} }
        #[macro_export] macro_rules! in_caller { () => { cfg!(feature = "on") } }
        pub fn get() -> String {
            let s = S { #[cfg(feature = "off")] gone: 0, kept: 1 };
            let arm = match s.kept { #[cfg(feature = "off")] 1 => gone(), _ => 2 };
            let mixed = cfg!(all(feature = "on", any(unix, not(unix))));
            format!("{:?} {arm} {} {mixed} {}", s.clone(), pick!(), cfg!(feature = "for-tests"))
        }"#;
    let gridkit_manifest = "
        gone = { path = '../gone', optional = true }
        [features]
        default = ['on']
        on = ['implied']
        implied = []
        asked = []
        for-tests = []
        off = ['dep:gone']";
    let toy_manifest = "
        gridkit = { path = '../gridkit', features = ['asked'] }
        [dev-dependencies]
        gridkit = { path = '../gridkit', features = ['for-tests'] }";
    let scratch = Scratch::new(main, gridkit)
        .with_package("gridkit", gridkit_manifest)
        .with_package("toy", toy_manifest)
        .with_package("gone", "")
        .with("crates/gone/src/lib.rs", "");

    let source = assert_prints(&scratch, "S { kept: 1 } 2 3 true false false");
    assert!(!source.contains("gone") && !source.contains("feature"), "{source}");
}

/// A solution that prints whether gridkit is lean, and then whether it is lean itself. Its pair has
/// this `answer`.
fn printing_who_is_lean(answer: &str) -> Scratch {
    let main = r#"fn main() { print!("{} {}", gridkit::IS_LEAN, cfg!(feature = "lean")); }"#;
    Scratch::new(main, r#"pub const IS_LEAN: bool = cfg!(feature = "lean");"#)
        .with_package("gridkit", "[features]\nlean = []")
        .with_package("toy", "gridkit.path = '../gridkit'\n[features]\nlean = []")
        .with("testdata/toy/a.in", "")
        .with("testdata/toy/a.out", answer)
}

#[test]
fn only_gridkit_is_lean_by_default() {
    printing_who_is_lean("true false").xtask(&["check", "--flat"]).assert().success();
}

#[test]
fn the_flag_lean_makes_every_crate_lean() {
    printing_who_is_lean("true true").xtask(&["check", "--flat", "--lean"]).assert().success();
}

#[test]
fn the_flag_full_makes_no_crate_lean() {
    printing_who_is_lean("false false").xtask(&["check", "--flat", "--full"]).assert().success();
}

#[test]
fn check_takes_the_flag_full_only_with_flat() {
    printing_who_is_lean("false false").xtask(&["check", "--full"]).assert().code(2);
}

#[test]
fn the_file_that_is_tried_is_the_lean_one() {
    assert_refused(&printing_who_is_lean("false false"), "which Cargo's build passes");
}

#[test]
fn lean_turns_on_what_it_implies_in_other_crates() {
    let gridkit = r#"#[cfg(feature = "quick")] pub fn get() -> &'static str { extra::WORD }
        #[cfg(not(feature = "quick"))] pub fn get() -> &'static str { "careful" }"#;
    let scratch = Scratch::new(r#"fn main() { print!("{}", gridkit::get()); }"#, gridkit)
        .with_package("toy", "gridkit.path = '../gridkit'\n[features]\nlean = ['gridkit/quick']")
        .with_package(
            "gridkit",
            "extra = { path = '../extra', optional = true }\n[features]\nquick = ['dep:extra']",
        )
        .with_package("extra", "")
        .with("crates/extra/src/lib.rs", r#"pub const WORD: &str = "quick";"#);
    assert_prints(&scratch, "careful");
    let scratch = scratch.with("testdata/toy/a.in", "").with("testdata/toy/a.out", "quick");
    scratch.xtask(&["check", "--flat", "--lean"]).assert().success();
}
