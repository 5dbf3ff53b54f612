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
fn a_refusal_names_only_the_crates_that_the_solution_needs() {
    let gridkit =
        "pub mod prelude { pub use fastrand::bool as toss; pub use itertools::Itertools; }";
    let scratch = Scratch::new("use gridkit::prelude::*; fn main() { toss(); }", gridkit)
        .with_package("gridkit", "fastrand = '2'\nitertools = '0.14'");
    assert_refused(&scratch, "pass --provided fastrand, or");
}

#[test]
fn unused_code_goes_although_it_alone_uses_a_provided_crate() {
    let grown = "pub fn grown() -> Vec<usize> { let mut it = Vec::new(); it.push(7); it }";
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

#[test]
fn all_crates_to_provide_are_named_at_once_and_can_be_stored() {
    let main = r#"use itertools::Itertools;
        #[derive(tagged::Tagged)] struct Stop;
        fn main() { print!("{}{}", [1, 2].iter().join("-"), TAG); let _ = Stop; }"#;
    let derive = r#"#[proc_macro_derive(Tagged)]
        pub fn tagged(_: proc_macro::TokenStream) -> proc_macro::TokenStream { "const TAG: char = '!';".parse().unwrap() }"#;
    let scratch = Scratch::new(main, "")
        .with_package("toy", "itertools = '0.14'\ntagged.path = '../tagged'")
        .with_package("tagged", "[lib]\nproc-macro = true")
        .with("crates/tagged/src/lib.rs", derive)
        .with("testdata/toy/a.in", "")
        .with("testdata/toy/a.out", "1-2!");
    assert_refused(&scratch, "pass --provided itertools,tagged,");
    let stored = "[package.metadata.judge]\nfloat-tolerance = 0\nprovided = ['itertools']\n\
        toy.provided = ['tagged']\n[dependencies]";
    let scratch = scratch.changed("crates/toy/Cargo.toml", "[dependencies]", stored);
    // With a named target, Cargo builds a procedural macro in a folder of its own.
    scratch.xtask(&["check", "--flat"]).env("CARGO_BUILD_TARGET", host()).assert().success();
}

#[cfg(unix)]
#[test]
fn the_compiler_is_cargos_and_runs_where_it_finds_its_toolchain_file() {
    use std::os::unix::fs::PermissionsExt;

    let script = "#!/bin/sh\ncase $1 in *main.rs) test -e rust-toolchain.toml || exit 1; esac\nexec rustc \"$@\"";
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
