//! Source files that rely on Cargo, on other files, or on how they were saved.

use super::{assert_prints, assert_refused};
use crate::scratch::Scratch;

#[test]
fn inner_attributes_and_comments_compile_where_they_land() {
    let main = r#"//! The binary.
        #![forbid(unsafe_code)]
        #![deny(warnings)]
        fn main() { print!("{}", gridkit::a::get()); }"#;
    let gridkit = r#"//! The library.
        #![doc = include_str!("../README.md")]
        #![warn(missing_docs)]
        pub mod a;"#;
    let module = "//! A module.
        #![allow(unsafe_code)]
        pub fn get() -> u8 { unsafe { std::mem::zeroed() } }";
    assert_prints(&Scratch::new(main, gridkit).with("crates/gridkit/src/a.rs", module), "0");
}

#[test]
fn the_packages_name_and_version_are_filled_in() {
    let main = r#"fn main() { print!("{} {}", env!("CARGO_PKG_NAME"), gridkit::VERSION); }"#;
    let gridkit = r#"pub const VERSION: &str = std::env!("CARGO_PKG_VERSION");"#;
    assert_prints(&Scratch::new(main, gridkit), "toy 1.2.3");
}

#[test]
fn the_attribute_path_finds_the_files_that_cargo_finds() {
    let main = r#"
        #[path = "../common/shared.rs"] mod shared;
        #[cfg_attr(not(test), path = "chosen.rs")] mod picked;
        mod plain;
        fn main() {
            print!("{} {} ", shared::child::N, picked::N);
            print!("{} {} {}", plain::beside::N, plain::inline::below::N, plain::moved::last::N);
        }"#;
    let plain = r#"
        #[path = "two.rs"] pub mod beside;
        pub mod inline { #[path = "three.rs"] pub mod below; }
        #[path = "elsewhere"] pub mod moved { pub mod last; }"#;
    let scratch = Scratch::new(main, "")
        .with("crates/toy/common/shared.rs", "pub mod child;")
        .with("crates/toy/common/child.rs", "pub const N: u8 = 0;")
        .with("crates/toy/src/chosen.rs", "pub const N: u8 = 1;")
        .with("crates/toy/src/plain.rs", plain)
        .with("crates/toy/src/two.rs", "pub const N: u8 = 2;")
        .with("crates/toy/src/plain/inline/three.rs", "pub const N: u8 = 3;")
        .with("crates/toy/src/elsewhere/last.rs", "pub const N: u8 = 4;");
    assert_prints(&scratch, "0 1 2 3 4");
    scratch.xtask(&["check"]).assert().success();
}

#[test]
fn windows_sources_with_korean_text_survive() {
    let main = "\u{FEFF}// 전구를 켜라\r\nfn main() {\r\n    print!(\"상남자 {}\", gridkit::글());\r\n}\r\n";
    let gridkit = "/// 박테리아\r\npub fn 글() -> &'static str { /* 한 */ crate::T }\r\nconst T: &str = \"가\r\n나\";";
    let source = assert_prints(&Scratch::new(main, gridkit), "상남자 가\n나");
    assert!(source.contains("// 전구를 켜라\n") && !source.contains('\r'));
}

#[test]
fn outside_data_is_refused_at_the_line_that_is_kept() {
    for reader in ["include_str", "env"] {
        let gridkit = format!(
            r#"pub fn idle() {{
                {reader}!("CARGO_MANIFEST_DIR");
            }}
            pub fn used() {{
                {reader}!("CARGO_MANIFEST_DIR");
            }}"#
        );
        let scratch = Scratch::new("fn main() { gridkit::used() }", &gridkit);
        assert_refused(&scratch, &format!("lib.rs:5: cannot flatten `{reader}!`"));
    }
}

#[test]
fn a_condition_that_a_build_script_may_set_is_refused() {
    let scratch = Scratch::new("fn main() { dbg!(cfg!(unix));\n dbg!(cfg!(big)); }", "")
        .with("crates/toy/build.rs", r#"fn main() { println!("cargo:rustc-cfg=big"); }"#);
    assert_refused(&scratch, "main.rs:2: cannot flatten a condition that a build script may set");
}

#[test]
fn a_list_of_imports_may_have_comments() {
    for list in ["a,\n b, // A remark.\n c,\n", "a, b, // A remark.\n c", "c /* A remark. */, a, b"]
    {
        let library = format!(
            "mod inner {{ pub fn a() -> u8 {{ 1 }} pub fn b() -> u8 {{ 2 }} pub fn c() {{}} }}
            pub use inner::{{{list}}};"
        );
        let main = r#"fn main() { print!("{}", gridkit::a() + gridkit::b()); }"#;
        let source = assert_prints(&Scratch::new(main, &library), "3");
        assert!(!source.contains("fn c"), "{source}");
    }
}
