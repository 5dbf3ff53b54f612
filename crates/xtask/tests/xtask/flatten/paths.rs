//! Paths, names and privacy, once each library is a module.

use super::assert_prints;
use crate::scratch::Scratch;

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
fn a_path_may_follow_two_dots_or_an_arrow() {
    let main = r#"
        mod nested {
            fn two()->::gridkit::N { match () { _ =>::gridkit::TWO } }
            pub fn print() {
                let pair = gridkit::Pair { first: two(), ..gridkit::ZEROS };
                print!("{} {} {}", (0..gridkit::TWO).len(), pair.first, pair.second);
            }
        }
        fn main() { nested::print() }"#;
    let gridkit = "
        pub type N = u8;
        pub const TWO: N = 2;
        pub struct Pair { pub first: N, pub second: N }
        pub const ZEROS: Pair = Pair { first: 0, second: 0 };";
    assert_prints(&Scratch::new(main, gridkit), "2 2 0");
}

#[test]
fn a_variable_a_comment_or_a_string_is_not_taken_for_a_path() {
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
