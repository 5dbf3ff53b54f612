//! Which libraries are inlined, ignored, provided or refused.

use predicates::prelude::*;
use predicates::str::contains;

use super::{assert_prints, assert_refused};
use crate::scratch::{host, Scratch};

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
fn a_librarys_own_dependency_is_inlined_too() {
    let scratch = Scratch::new(
        r#"fn main() { print!("{}", my_kit::get()); }"#,
        "pub mod a { pub const N: u32 = 3; }",
    )
    .with_package("toy", "my-kit = { path = \"../my-kit\" }\n[dev-dependencies]\nanyhow = \"1\"")
    .with_package("my-kit", "kit = { path = \"../gridkit\", package = \"gridkit\" }")
    .with("crates/my-kit/src/lib.rs", "pub fn get() -> u32 { kit::a::N }");
    assert_prints(&scratch, "3");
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

/// A solution that needs the registry crate `fastrand` on its second line, with a pair.
fn using_fastrand() -> Scratch {
    let main = "// A comment.\nfn main() { print!(\"{}\", fastrand::u8(3..4)); }";
    Scratch::new(main, "")
        .with_package("toy", "fastrand = \"2\"")
        .with("testdata/toy/a.in", "")
        .with("testdata/toy/a.out", "3")
}

#[test]
fn a_registry_crate_is_refused_at_its_line_with_the_flag_to_pass() {
    let run = using_fastrand().xtask(&["flatten", "toy"]).assert().code(1).stdout("");
    run.stderr(contains("main.rs:2: cannot inline `fastrand`"))
        .stderr(contains("pass --provided fastrand"));
}

#[test]
fn a_provided_crate_is_left_to_the_judge() {
    let scratch = using_fastrand();
    let run = scratch.xtask(&["flatten", "toy", "--provided", "fastrand"]).assert().success();
    run.stdout(contains(" fastrand::u8").and(contains("mod fastrand").not())).stderr("");
    scratch.xtask(&["check", "--flat", "--provided", "fastrand"]).assert().success();
}

#[test]
fn a_refusal_names_only_the_crates_that_the_solution_needs() {
    let gridkit =
        "pub mod prelude { pub use fastrand::bool as toss; pub use itertools::Itertools; }";
    let scratch = Scratch::new("use gridkit::prelude::*; fn main() { toss(); }", gridkit)
        .with_package("gridkit", "fastrand = '2'\nitertools = '0.14'");
    assert_refused(&scratch, "pass --provided fastrand, or");
}

#[test]
fn unused_code_goes_although_it_alone_uses_a_provided_crate() {
    let grown = "pub fn grown() -> Vec<usize> { let mut all = Vec::new(); all.push(7); all }";
    let scratch = Scratch::new(
        r#"fn main() { print!("{}", gridkit::grown()[0]); }"#,
        &format!("{grown} pub fn gone() {{ offered::grown(); }}"),
    )
    .with_package("gridkit", "offered.path = '../offered'")
    .with_package("offered", "")
    .with("crates/offered/src/lib.rs", grown);
    let run = scratch.xtask(&["flatten", "toy", "--provided", "offered"]).assert().success();
    run.stdout(contains("gone").not());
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

/// A solution that needs the registry crate `itertools` and the procedural macro `tagged`.
fn needing_two_crates() -> Scratch {
    let main = r#"use itertools::Itertools;
        #[derive(tagged::Tagged)] struct Stop;
        fn main() { print!("{}{}", [1, 2].iter().join("-"), TAG); let _ = Stop; }"#;
    let derive = r#"use proc_macro::TokenStream;
        #[proc_macro_derive(Tagged)]
        pub fn tagged(_: TokenStream) -> TokenStream { "const TAG: char = '!';".parse().unwrap() }"#;
    Scratch::new(main, "")
        .with_package("toy", "itertools = '0.14'\ntagged.path = '../tagged'")
        .with_package("tagged", "[lib]\nproc-macro = true")
        .with("crates/tagged/src/lib.rs", derive)
        .with("testdata/toy/a.in", "")
        .with("testdata/toy/a.out", "1-2!")
}

#[test]
fn all_crates_to_provide_are_named_at_once() {
    assert_refused(&needing_two_crates(), "pass --provided itertools,tagged,");
}

#[test]
fn the_provided_crates_can_be_stored_for_the_package_and_for_the_problem() {
    let stored = "
        [package.metadata.judge]
        float-tolerance = 0
        provided = ['itertools']
        toy.provided = ['tagged']
        [dependencies]";
    let scratch = needing_two_crates().changed("crates/toy/Cargo.toml", "[dependencies]", stored);
    // With a named target, Cargo builds a procedural macro in a folder of its own.
    scratch.xtask(&["check", "--flat"]).env("CARGO_BUILD_TARGET", host()).assert().success();
}

#[cfg(unix)]
#[test]
fn the_compiler_is_cargos_and_runs_where_it_finds_its_toolchain_file() {
    use std::os::unix::fs::PermissionsExt;

    // This compiler builds the flattened file only in a folder that has a toolchain file.
    let script = r#"#!/bin/sh
        case $1 in *main.rs) test -e rust-toolchain.toml || exit 1; esac
        exec rustc "$@""#;
    let scratch = Scratch::new("fn main() {}", "")
        .with("picky", script)
        .with(".cargo/config.toml", "build.rustc = './picky'");
    std::fs::set_permissions(scratch.path("picky"), PermissionsExt::from_mode(0o755)).unwrap();

    let flatten = |scratch: &Scratch| {
        let mut command = scratch.xtask(&["flatten", "toy"]);
        command.env_remove("RUSTC").current_dir(scratch.path("crates")).assert()
    };
    flatten(&scratch).failure();
    flatten(&scratch.with("rust-toolchain.toml", "[toolchain]\nprofile = 'minimal'")).success();
}
