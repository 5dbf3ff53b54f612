//! Which libraries are inlined, ignored, provided or refused.

use predicates::prelude::*;
use predicates::str::contains;

use super::{assert_prints, assert_refused};
use crate::scratch::Scratch;

const USES_ALGO: &str = r#"fn main() { print!("{}", algo::N); }"#;

fn library_elsewhere() -> Scratch {
    let manifest = "[package]\nname = \"algo\"\nversion = \"0.1.0\"\nedition = \"2021\"";
    Scratch::empty().with("Cargo.toml", manifest).with("src/lib.rs", "pub const N: u8 = 7;")
}

#[test]
fn a_path_dependency_is_inlined_wherever_it_lies() {
    let library = library_elsewhere();
    let dependency = format!("algo.path = {:?}", library.path(""));
    assert_prints(&Scratch::new(USES_ALGO, "").with_package("toy", &dependency), "7");
}

#[cfg(unix)]
#[test]
fn a_git_dependency_is_inlined() {
    let library = library_elsewhere();
    let script = "git init -q && git add . && git -c user.name=a -c user.email=a@b commit -qm a";
    assert_cmd::Command::new("sh")
        .args(["-c", script])
        .current_dir(library.path(""))
        .assert()
        .success();
    let dependency = format!("algo.git = \"file://{}\"", library.path("").display());
    let scratch = Scratch::new(USES_ALGO, "").with_package("toy", &dependency);
    let run = scratch.xtask(&["flatten", "toy"]).env("CARGO_HOME", scratch.path("home")).assert();
    run.success().stdout(contains("const N: u8 = 7"));
}

#[test]
fn a_dependency_is_ignored_unless_needed_code_names_it() {
    let gridkit = r#"pub fn one() -> u8 { 1 }
        pub mod unused { use fastrand::Rng; pub fn f(_: Rng) -> &'static str { include_str!("a") } }"#;
    let scratch = Scratch::new(r#"fn main() { print!("{}", gridkit::one()); }"#, gridkit)
        .with_package("gridkit", "fastrand = \"2\"")
        .with_package(
            "toy",
            "gridkit.path = \"../gridkit\"\nodd.path = \"../odd\"\nfastrand = \"2\"",
        )
        .with_package("odd", "")
        .with("crates/odd/src/lib.rs", "#![no_std]");
    assert!(!assert_prints(&scratch, "1").contains("odd"));
}

#[test]
fn a_registry_crate_is_refused_unless_the_judge_provides_it() {
    let main = "// A comment.\nfn main() { print!(\"{}\", fastrand::u8(3..4)); }";
    let scratch = Scratch::new(main, "").with_package("toy", "fastrand = \"2\"");
    let scratch = scratch.with("testdata/toy/a.in", "").with("testdata/toy/a.out", "3");
    assert_refused(&scratch, "main.rs:2: cannot inline `fastrand`");
    assert_refused(&scratch, "pass --provided fastrand");
    let run = scratch.xtask(&["flatten", "toy", "--provided", "fastrand"]).assert().success();
    run.stdout(contains(" fastrand::u8").and(contains("mod fastrand").not())).stderr("");
    scratch.xtask(&["check", "--flat", "--provided", "fastrand"]).assert().success();
}

#[test]
fn extern_crate_works_in_a_binary_and_in_a_library() {
    let main = r#"
        #[macro_use] extern crate gridkit;
        extern crate gridkit as kit;
        mod inner { pub fn get() -> u8 { two!() + kit::one() + gridkit::one() + crate::kit::one() } }
        fn main() { print!("{} {}", inner::get(), gridkit::one()); }"#;
    let gridkit = "
        extern crate alloc;
        extern crate core;
        extern crate self as me;
        mod a { pub fn one() -> u8 { core::cmp::min(alloc::vec![1][0], me::TWO) } }
        pub const TWO: u8 = 2;
        pub use a::one;
        #[macro_export] macro_rules! two { () => { $crate::TWO } }";
    assert_prints(&Scratch::new(main, gridkit), "5 1");
}
