//! Each kind of code that trips bundlers.

use predicates::prelude::*;
use predicates::str::contains;

use super::{assert_prints, assert_prints_on_a_judge, assert_refused};
use crate::scratch::{real_workspace, xtask_in, Scratch};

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
    assert!(source.contains("macro_rules! sum {\n\t() => { 0 };\n\t($a:expr"));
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
    assert_prints(&Scratch::new(main, gridkit), "6 mod x; crate::a \n\"mod y;\" gridkit::b");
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
    assert_prints(&scratch, "toy 0 1.2.3");
}

#[test]
fn windows_sources_with_korean_text_survive() {
    let main = "\u{FEFF}// 전구를 켜라\r\nfn main() {\r\n    print!(\"상남자 {}\", gridkit::글());\r\n}\r\n";
    let gridkit = "/// 박테리아\r\npub fn 글() -> &'static str { /* 한 */ crate::T }\r\nconst T: &str = \"가\r\n나\";";
    let source = assert_prints(&Scratch::new(main, gridkit), "상남자 가\n나");
    assert!(source.contains("// 전구를 켜라\n") && !source.contains('\r'));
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
fn outside_data_is_refused_at_the_line_that_is_kept() {
    for name in ["include_str", "env"] {
        let function = |it| format!("pub fn {it}() {{\n    {name}!(\"CARGO_MANIFEST_DIR\");\n}}\n");
        let scratch =
            Scratch::new("fn main() { gridkit::used() }", &(function("idle") + &function("used")));
        assert_refused(&scratch, &format!("lib.rs:5: cannot flatten `{name}!`"));
    }
}

#[test]
fn an_unknown_problem_is_named() {
    let run = xtask_in(&real_workspace(), &["flatten", "2423"]).assert();
    run.code(1).stdout("").stderr(contains("bakterije,").and(contains("sangnamja")));
}

#[test]
fn a_condition_that_a_build_script_may_set_is_refused() {
    let scratch = Scratch::new("fn main() { dbg!(cfg!(unix));\n dbg!(cfg!(big)); }", "")
        .with("crates/toy/build.rs", r#"fn main() { println!("cargo:rustc-cfg=big"); }"#);
    assert_refused(&scratch, "main.rs:2: cannot flatten a condition that a build script may set");
}

#[test]
fn a_local_name_hides_a_library_just_where_cargo_lets_it() {
    let main = r#"
        mod algo { pub fn get() -> u32 { 103 } }
        mod by_glob { use super::*; pub fn get() -> u32 { algo::get() } }
        mod elsewhere { use algo::get as first; pub fn get() -> u32 { first() + algo::get() } }
        fn main() {
            print!("{} {} {} {}", algo::get(), ::algo::get(), by_glob::get(), elsewhere::get());
        }"#;
    let scratch = Scratch::new(main, "")
        .with_package("toy", "algo = { path = \"../algo\" }")
        .with_package("algo", "")
        .with("crates/algo/src/lib.rs", "pub fn get() -> u32 { 3 }");
    assert_prints(&scratch, "103 3 103 6");
}

#[test]
fn a_problem_may_have_a_module_or_a_function_of_its_own_name() {
    let module = "pub mod toy { pub const X: u32 = 1; } pub fn get() -> u32 { toy::X + 1 }";
    for (main, library, output) in [
        ("use toy::{toy::X, get}; fn main() { print!(\"{X}{}\", get()); }", module, "12"),
        ("use toy::toy; fn main() { print!(\"{}\", toy::X); }", module, "1"),
        ("mod toy { pub const X: u8 = 7; } fn main() { print!(\"{}\", toy::X); }", module, "7"),
        (
            "use toy::toy; fn main() { print!(\"{}\", toy() + toy::toy()); }",
            "pub fn toy() -> u8 { 4 }",
            "8",
        ),
    ] {
        assert_prints(&Scratch::new(main, "").with("crates/toy/src/lib.rs", library), output);
    }
}

#[test]
fn a_renamed_library_can_be_imported_by_its_new_name() {
    let main = r#"use kit::{self, one}; fn main() { print!("{}", one() + kit::one()); }"#;
    let scratch = Scratch::new(main, "pub fn one() -> u8 { 1 }")
        .with_package("toy", "kit = { path = \"../gridkit\", package = \"gridkit\" }");
    assert_prints(&scratch, "2");
}

#[test]
fn what_is_private_to_a_library_stays_private() {
    let main = r#"
        use gridkit::*;
        trait Rows { fn rows(&self) -> u32 { 2 } }
        impl Rows for Scanner {}
        impl Rows for toy::Own {}
        fn main() { print!("{} {} {}", Scanner.rows(), toy::Own.rows(), Scanner.open()); drop(Scanner); }"#;
    let gridkit = "
        pub struct Scanner;
        pub(crate) fn drop<T>(_: T) { print!(\"hidden\"); }
        mod inner {
            impl crate::Scanner {
                pub(crate) fn rows(&self) -> u32 { 1 }
                pub fn open(&self) -> u32 { self.rows() }
            }
        }";
    let own = "pub struct Own; impl Own { pub(in crate) fn rows(&self) -> u32 { 1 } }";
    assert_prints(&Scratch::new(main, gridkit).with("crates/toy/src/lib.rs", own), "2 2 1");
}

#[test]
fn a_macro_can_be_passed_on_share_a_name_or_have_a_version_for_each_build() {
    let main = r#"
        use gridkit::prelude::*;
        use gridkit::twice;
        const OWN: u32 = 9;
        fn main() { print!("{} {} {} {} {}", least!(2, 1), twice!(2), twice(3), gridkit::mode!(), gridkit::own!()); }"#;
    let gridkit = r#"
        mod macros {
            #[macro_export] macro_rules! least { ($a:expr, $b:expr) => { $crate::macros_least($a, $b) } }
            #[macro_export] macro_rules! twice { ($a:expr) => { 2 * $a } }
            #[macro_export] macro_rules! own { () => { crate::OWN } }
            #[cfg(debug_assertions)] #[macro_export] macro_rules! mode { () => { "debug" } }
            #[cfg(not(debug_assertions))] #[macro_export] macro_rules! mode { () => { "release" } }
            fn twice() {}
        }
        pub const OWN: u32 = 0;
        pub fn macros_least(a: u32, b: u32) -> u32 { a.min(b) }
        pub fn twice(a: u32) -> u32 { 20 * a }
        pub mod prelude { pub use crate::least; }"#;
    assert_prints_on_a_judge(&Scratch::new(main, gridkit), &[], "1 4 60 debug 9");
}

#[test]
fn a_macro_of_the_binary_does_not_reach_the_libraries() {
    let main = r#"#![allow(unused)]
        macro_rules! vec { ($n:expr) => { [$n, $n] } }
        fn main() { print!("{} {}", vec![1].len(), gridkit::count()); }"#;
    assert_prints(&Scratch::new(main, "pub fn count() -> usize { vec![1].len() }"), "2 1");
}
