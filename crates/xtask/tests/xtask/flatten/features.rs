//! Cargo features, and the one that `--lean` turns on.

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
fn any_library_may_use_the_lean_switch_and_the_lean_file_is_tried() {
    let gridkit = r#"pub fn get() -> u8 {
        #[cfg(not(feature = "lean"))] eprintln!("checking");
        if cfg!(feature = "lean") { 2 } else { 1 }
    }"#;
    let scratch = Scratch::new(r#"fn main() { print!("{}", gridkit::get()); }"#, gridkit);
    let scratch = scratch.with_package("gridkit", "[features]\nlean = []");
    assert!(assert_prints(&scratch, "1").contains("checking"));
    let lean = ["flatten", "toy", "--lean", "--compact"];
    scratch.xtask(&lean).assert().code(1).stderr(contains("which Cargo's build passes"));
    let kept = std::fs::read_to_string(scratch.path("target/flattened/toy.rs")).unwrap();
    assert!(!kept.contains("checking"));
    scratch.xtask(&["check", "--flat", "--lean"]).assert().code(1);
    scratch.xtask(&["check", "--lean"]).assert().code(2);
}

#[test]
fn lean_turns_on_what_it_implies_in_other_crates_and_cfg_select_sees_it() {
    let gridkit = r#"cfg_select! {
        any(feature = "quick") => { pub fn get() -> &'static str { extra::WORD } }
        _ => { pub fn get() -> &'static str { "careful" } }
    }"#;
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
