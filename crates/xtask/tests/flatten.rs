//! `flatten`, on the real problems and on each kind of code that trips bundlers.

mod scratch;

use std::fs;

use assert_cmd::Command;
use predicates::prelude::*;
use predicates::str::contains;
use scratch::{real_workspace, stdout_of, xtask_in, Scratch};

/// Flattens `toy` with no warning, builds it with bare rustc, and checks what it prints.
#[track_caller]
fn assert_prints(scratch: &Scratch, expected: &str) -> String {
    scratch.xtask(&["flatten", "toy", "-o", "flat.rs"]).assert().success().stdout("").stderr("");
    let mut rustc = Command::new("rustc");
    rustc.current_dir(scratch.path("")).args(["--edition", "2021", "flat.rs"]).assert().success();
    Command::new(scratch.path("flat")).assert().success().stdout(expected.to_owned());
    fs::read_to_string(scratch.path("flat.rs")).unwrap()
}

#[track_caller]
fn assert_refused(scratch: &Scratch, message: &str) {
    scratch.xtask(&["flatten", "toy"]).assert().code(1).stdout("").stderr(contains(message));
}

#[test]
fn the_real_problems_are_small_clean_and_repeatable() {
    let root = real_workspace().canonicalize().unwrap();
    for (problem, unneeded) in
        [("bakterije", "bit_grid"), ("jeongu", "grid"), ("sangnamja", "grid")]
    {
        let flatten =
            || stdout_of(xtask_in(&root, &["flatten", problem]).assert().success().stderr(""));
        let source = flatten();
        assert!(source.len() <= 48 << 10, "{problem} has {} bytes", source.len());
        assert!(source.starts_with(&format!("// {problem}: Baekjoon")));
        let places =
            ["fn main", &format!("mod {problem} {{"), "mod gridkit {"].map(|it| source.find(it));
        assert!(places[0].is_some() && places.is_sorted(), "{places:?}");
        for absent in [
            "#[test]",
            "cfg(test)",
            "assert_eq!",
            &format!("mod {unneeded} "),
            root.to_str().unwrap(),
        ] {
            assert!(!source.contains(absent), "{problem} holds {absent}");
        }
        assert_eq!(source, flatten());
    }
}

#[test]
fn modules_are_found_in_every_layout() {
    let main = r#"mod own; fn main() { print!("{}", toy::sum() + own::N); }"#;
    let scratch =
        Scratch::new(main, "pub mod a; pub mod c; pub mod e { pub mod f; } pub mod r#type;")
            .with("crates/toy/src/own.rs", "pub const N: u32 = 10000; // no line end")
            .with(
                "crates/toy/src/lib.rs",
                "use gridkit::*; pub fn sum() -> u32 { a::b::N + c::d::N + e::f::N + r#type::N }",
            )
            .with("crates/gridkit/src/a.rs", "pub mod b;")
            .with("crates/gridkit/src/a/b.rs", "pub const N: u32 = 1;")
            .with("crates/gridkit/src/c/mod.rs", "pub mod d;")
            .with("crates/gridkit/src/c/d.rs", "pub const N: u32 = 20;")
            .with("crates/gridkit/src/e/f.rs", "pub const N: u32 = 300;")
            .with("crates/gridkit/src/type.rs", "pub const N: u32 = 4000;");
    assert_prints(&scratch, "14321");
}

#[test]
fn paths_reach_the_library_from_anywhere() {
    let main = r#"
        use gridkit::{self, one, two as second};
        use gridkit as kit;
        mod nested {
            use gridkit;
            pub mod deeper { pub fn get() -> u32 { let n: ::gridkit::N = gridkit::one(); n } }
            pub fn get() -> u32 { return ::gridkit::two() + gridkit::one(); }
        }
        fn main() {
            print!("{} {} {} {}", one(), second(), kit::one(), gridkit::inner::three());
            print!(" {} {}", nested::get(), crate::nested::deeper::get());
        }"#;
    let gridkit = "
        pub type N = u32;
        pub fn one() -> N { 1 }
        pub fn two() -> N { crate::inner::private() }
        pub mod inner {
            use crate as root;
            pub(crate) fn private() -> u32 { hidden::two() }
            mod hidden { pub(in crate::inner) fn two() -> u32 { 2 } }
            pub fn three() -> crate::N { root::one() + crate::two() }
        }";
    assert_prints(&Scratch::new(main, gridkit), "1 2 1 3 3 1");
}

#[test]
fn exported_macros_work_by_import_and_by_path() {
    let main = r#"
        use gridkit::sum;
        mod nested { pub fn get() -> u32 { gridkit::sum!(1, gridkit::unit!()) } }
        fn main() { print!("{} {} {}", sum!(1, 2, 3), nested::get(), toy::twice!(4)); }"#;
    let scratch = Scratch::new(main, "mod a; mod b; pub use b::add; #[macro_export] macro_rules! unit { () => { 1 } }")
        .with("crates/gridkit/src/a.rs", "mod macros;")
        .with("crates/gridkit/src/b.rs", "pub fn add(a: u32, b: u32) -> u32 { a + b * crate::unit!() }")
        .with(
            "crates/gridkit/src/a/macros.rs",
            "#[macro_export]\nmacro_rules! sum {\n    () => { 0 };\n    // Peel one off.\n    \
             ($a:expr $(, $b:expr)*) => { $crate::add($a, $crate::sum!($($b),*)) };\n}",
        )
        .with(
            "crates/toy/src/lib.rs",
            "pub const TWO: u32 = 2; #[macro_export] macro_rules! twice { ($n:expr) => { $crate::TWO * $n } }",
        );
    let source = assert_prints(&scratch, "6 2 8");
    assert!(source.contains("macro_rules! sum {\n    () => { 0 };\n    // Peel one off.\n"));
}

#[test]
fn lookalikes_are_left_alone() {
    let main = r#"
        mod own { pub mod gridkit { pub const N: u32 = 5; } }
        fn add(gridkit: u32, toy: u32) -> u32 { gridkit + toy }
        fn main() { let gridkit = add(own::gridkit::N, 1); print!("{gridkit} {}", gridkit::TEXT); }"#;
    let gridkit = r##"
        // mod x; crate::y
        /* mod x; /* crate::z */ */
        pub const TEXT: &str = concat!("mod x; crate::a ", r#"
"mod y;" gridkit::b"#);"##;
    let source =
        assert_prints(&Scratch::new(main, gridkit), "6 mod x; crate::a \n\"mod y;\" gridkit::b");
    assert!(source.contains("// mod x; crate::y\n        /* mod x; /* crate::z */ */"));
}

#[test]
fn tests_and_doctests_go_and_the_rest_stays() {
    let main = r#"
        #[cfg(test)] mod gone_missing_file;
        mod gone_file;
        mod gone_inline { #![cfg(test)] }
        #[test] fn gone_bare() { include_str!("data"); }
        #[cfg(all(test, unix))] use gone::*;
        #[cfg(not(test))] const A: u32 = 1;
        #[cfg(any(test, not(doc)))] const B: u32 = 2;
        #[cfg(any(test, target_endian = "little", target_endian = "big"))] const C: u32 = 3;
        struct S;
        impl S { #[cfg(test)] fn gone() {} }
        /// Kept prose.
        ///
        /// ```
        /// gone();
        /// ```
        /// ```text
        /// kept drawing
        /// ```
        /// ```rust,no_run
        /// gone();
        /// ```
        fn main() { #[cfg(test)] gone(); let S = S; print!("{A}{B}{C}"); }"#;
    let scratch = Scratch::new(main, "").with("crates/toy/src/gone_file.rs", "#![cfg(test)]");
    let source = assert_prints(&scratch, "123");
    assert!(!source.contains("gone"), "{source}");
    assert!(source.contains("/// Kept prose.\n        /// ```text\n        /// kept drawing\n"));
}

#[test]
fn inner_attributes_and_cargo_variables_compile() {
    let main = r#"//! The binary.
        #![forbid(unsafe_code)]
        #![deny(warnings)]
        fn main() { print!("{} {} {}", env!("CARGO_PKG_NAME"), gridkit::a::get(), gridkit::VERSION); }"#;
    let gridkit = r#"//! The library.
        #![doc = include_str!("../README.md")]
        #![warn(missing_docs)]
        pub mod a;
        pub const VERSION: &str = std::env!("CARGO_PKG_VERSION");"#;
    let module = "//! A module.\n#![allow(unsafe_code)]\npub fn get() -> u8 { unsafe { std::mem::zeroed() } }";
    let scratch = Scratch::new(main, gridkit).with("crates/gridkit/src/a.rs", module);
    assert!(assert_prints(&scratch, "toy 0 1.2.3").contains("mod a {\n//! A module.\n"));
}

#[test]
fn windows_sources_with_korean_text_survive() {
    let main = "\u{FEFF}// 전구를 켜라\r\nfn main() {\r\n    print!(\"상남자 {}\", gridkit::글());\r\n}\r\n";
    let gridkit = "/// 박테리아\r\npub fn 글() -> &'static str { /* 한 */ crate::T }\r\nconst T: &str = \"가\r\n나\";";
    let source = assert_prints(&Scratch::new(main, gridkit), "상남자 가\n나");
    assert!(source.contains("// 전구를 켜라\n") && !source.contains('\r'));
}

#[test]
fn only_the_modules_and_methods_in_use_are_kept() {
    let main = r#"fn main() { let unused = gridkit::Used; print!("{}", unused.extra()); }"#;
    let gridkit = "
        mod used { pub struct Used; impl Used { pub fn spare() { /* Gone */ } } }
        mod methods { impl crate::Used { pub fn extra(&self) -> u32 { crate::indirect::N } } }
        mod indirect { pub const N: u32 = 7; }
        mod unused { pub struct Gone(crate::also_unused::Gone); }
        mod also_unused { pub struct Gone; }
        pub use unused::Gone;
        pub use self::used::Used;";
    let source = assert_prints(&Scratch::new(main, gridkit), "7");
    assert!(!source.contains("Gone"), "{source}");
}

#[test]
fn a_library_of_the_users_own_is_inlined_too() {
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
fn rare_constructs_are_refused_by_file_and_line() {
    for (code, message) in [
        ("#[path = \"b.rs\"] mod a;", "cannot flatten `#[path]`"),
        ("fn f() { print!(\"{}\", include_str!(\"a\")); }", "cannot flatten `include_str!`"),
        ("const A: &str = env!(\"CARGO_MANIFEST_DIR\");", "cannot flatten `env!`"),
        ("#[cfg(not(feature = \"a\"))] fn f() {}", "cannot flatten a Cargo feature"),
        ("#[macro_use] extern crate other;", "cannot flatten `extern crate`"),
        ("#![no_std]", "cannot flatten `#![no_std]`"),
        ("mod absent;", "expected one of absent.rs and absent/mod.rs"),
        ("struct;", "expected identifier"),
    ] {
        let scratch = Scratch::new("fn main() {}", &format!("// First line.\n{code}"));
        assert_refused(&scratch, &format!("lib.rs:2: {message}"));
    }
}

#[test]
fn a_file_that_does_not_compile_is_never_handed_over() {
    let scratch = Scratch::new("fn main() { let _: u8 = \"\"; }", "").with("old.rs", "old");
    assert_refused(&scratch, "error[E0308]: mismatched types");
    scratch.xtask(&["flatten", "toy", "-o", "old.rs"]).assert().code(1);
    assert_eq!(fs::read_to_string(scratch.path("old.rs")).unwrap(), "old");

    assert_refused(&Scratch::new("fn main() { let gen = 1; dbg!(gen); }", ""), "edition 2024");
}

#[test]
fn a_foreign_dependency_and_an_unknown_problem_are_named() {
    let scratch = Scratch::new("fn main() {}", "").with_package("toy", "itertools = \"0.14\"");
    assert_refused(&scratch, "toy depends on `itertools`, which no judge has");
    let run = xtask_in(&real_workspace(), &["flatten", "2423"]).assert();
    run.code(1).stdout("").stderr(contains("bakterije,").and(contains("sangnamja")));
}

#[test]
fn a_file_over_64_kib_gets_a_warning() {
    let scratch = Scratch::new(&format!("fn main() {{}} // {}", "x".repeat(64 << 10)), "");
    let run = scratch.xtask(&["flatten", "toy"]).assert();
    run.success().stdout(contains("fn main")).stderr(contains("warning: ").and(contains("64 KiB")));
}
