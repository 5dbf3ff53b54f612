//! Cargo features, and the one that `--lean` turns on.

use std::fs;

use predicates::str::contains;

use super::assert_prints;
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
    let features = "gone = { path = \"../gone\", optional = true }\n[features]\n\
        default = [\"on\"]\non = [\"implied\"]\nimplied = []\nasked = []\nfor-tests = []\noff = [\"dep:gone\"]";
    let with =
        |feature| format!("gridkit = {{ path = \"../gridkit\", features = [\"{feature}\"] }}");
    let scratch = Scratch::new(main, gridkit)
        .with_package("gridkit", features)
        .with_package(
            "toy",
            &format!("{}\n[dev-dependencies]\n{}", with("asked"), with("for-tests")),
        )
        .with_package("gone", "")
        .with("crates/gone/src/lib.rs", "");
    let source = assert_prints(&scratch, "S { kept: 1 } 2 3 true false false");
    assert!(!source.contains("gone") && !source.contains("feature"), "{source}");
}

#[test]
fn gridkit_is_lean_unless_told_otherwise_and_other_crates_only_if_told() {
    let main = r#"fn main() { print!("{} {}", gridkit::IS_LEAN, cfg!(feature = "lean")); }"#;
    let scratch = Scratch::new(main, r#"pub const IS_LEAN: bool = cfg!(feature = "lean");"#)
        .with_package("gridkit", "[features]\nlean = []")
        .with_package("toy", "gridkit.path = '../gridkit'\n[features]\nlean = []")
        .with("testdata/toy/a.in", "");
    for (flag, printed) in
        [("--flat", "true false"), ("--lean", "true true"), ("--full", "false false")]
    {
        fs::write(scratch.path("testdata/toy/a.out"), printed).unwrap();
        scratch
            .xtask(&["check", "--flat"])
            .args((flag != "--flat").then_some(flag))
            .assert()
            .success();
    }
    // The file that is tried is the lean one.
    scratch
        .xtask(&["flatten", "toy"])
        .assert()
        .code(1)
        .stderr(contains("which Cargo's build passes"));
    scratch.xtask(&["check", "--full"]).assert().code(2);
}

#[test]
fn a_program_gets_utf8_however_its_input_was_saved() {
    let main =
        r#"fn main() { print!("{:?}", std::io::read_to_string(std::io::stdin()).unwrap()); }"#;
    let scratch = Scratch::new(main, "")
        .with("testdata/toy/a.in", b"\xFF\xFE2\0")
        .with("testdata/toy/a.out", r#""2""#)
        .with("testdata/toy/b.in", "\u{FEFF}2")
        .with("testdata/toy/b.out", r#""2""#);
    scratch.xtask(&["flatten", "toy"]).assert().success().stderr("");
    scratch.xtask(&["check", "--flat"]).assert().success().stdout(contains("2 passed"));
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
