//! The macros of personal libraries.

use super::{assert_prints, assert_prints_on_a_judge};
use crate::scratch::Scratch;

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
fn an_exported_macro_may_have_the_name_of_a_module_an_attribute_or_a_macro_of_std() {
    let main = r#"
        use gridkit::{dbg, warn};
        fn main() { print!("{} {} {} {}", gridkit::say!(), warn!(), gridkit::three(), dbg!()); }"#;
    let gridkit = "
        mod say_macro { #[macro_export] macro_rules! say { () => { 1 } } }
        #[macro_export] macro_rules! warn { () => { warn!(2) }; ($n:expr) => { $n } }
        pub fn three() -> u8 { warn!(3) }
        #[macro_export] macro_rules! dbg { () => { 4 } }";
    assert_prints(&Scratch::new(main, gridkit), "1 2 3 4");
}

#[test]
fn a_macro_and_a_function_of_one_name_are_kept_apart() {
    let main = r#"use gridkit::twice; fn main() { print!("{} {}", twice!(2), twice(3)); }"#;
    let gridkit = "
        mod macros {
            #[macro_export] macro_rules! twice { ($a:expr) => { 2 * $a } }
            fn twice() {}
        }
        pub fn twice(a: u32) -> u32 { 20 * a }";
    assert_prints(&Scratch::new(main, gridkit), "4 60");
}

#[test]
fn an_exported_macro_reaches_the_crate_that_it_does_under_cargo() {
    let main = r#"
        const OWN: u8 = 9;
        fn main() { print!("{} {} {}", gridkit::outer!(), gridkit::by_name!(), gridkit::callers!()); }"#;
    let gridkit = "
        #[macro_export(local_inner_macros)] macro_rules! outer { () => { inner!() } }
        #[macro_export] macro_rules! inner { () => { 3 } }
        #[macro_export] macro_rules! by_name { () => { gridkit::OWN } }
        #[macro_export] macro_rules! callers { () => { crate::OWN } }
        pub const OWN: u8 = 4;";
    assert_prints(&Scratch::new(main, gridkit), "3 4 9");
}

#[test]
fn a_prelude_can_pass_a_macro_on() {
    let main = r#"use gridkit::prelude::*; fn main() { print!("{}", least!(2, 1)); }"#;
    let gridkit = "
        mod macros {
            #[macro_export] macro_rules! least { ($a:expr, $b:expr) => { $crate::macros_least($a, $b) } }
        }
        pub fn macros_least(a: u32, b: u32) -> u32 { a.min(b) }
        pub mod prelude { pub use crate::least; }";
    assert_prints(&Scratch::new(main, gridkit), "1");
}

#[test]
fn a_macro_can_have_a_version_for_each_build() {
    let main = r#"fn main() { print!("{}", gridkit::mode!()); }"#;
    let gridkit = r#"
        mod macros {
            #[cfg(debug_assertions)] #[macro_export] macro_rules! mode { () => { "debug" } }
            #[cfg(not(debug_assertions))] #[macro_export] macro_rules! mode { () => { "release" } }
        }"#;
    assert_prints_on_a_judge(&Scratch::new(main, gridkit), &[], "debug");
}

#[test]
fn a_macro_of_the_binary_does_not_reach_the_libraries() {
    let main = r#"#![allow(unused)]
        macro_rules! vec { ($n:expr) => { [$n, $n] } }
        fn main() { print!("{} {}", vec![1].len(), gridkit::count()); }"#;
    assert_prints(&Scratch::new(main, "pub fn count() -> usize { vec![1].len() }"), "2 1");
}

#[test]
fn what_an_unused_macro_call_makes_keeps_nothing() {
    let gridkit = "
        pub struct Small;
        impl Small { pub fn new() -> Self { Small } }
        pub struct Unrelated;
        impl Unrelated { pub fn new() -> Self { Unrelated } }
        macro_rules! maker { ($f:ident) => { pub fn $f() -> Small { Small::new() } } }
        maker!(make);
        pub trait Gone { fn gone(self); }
        macro_rules! each { ($($t:ty)*) => { $(impl Gone for $t { fn gone(self) {} })* } }
        each!(u8 u16);
        pub fn one() -> usize { String::new().len() + 1 }";
    let main = r#"fn main() { print!("{}", gridkit::one()); }"#;
    let source = assert_prints(&Scratch::new(main, gridkit), "1");
    for unused in ["Unrelated", "Small", "Gone"] {
        assert!(!source.contains(unused), "{source}");
    }
}

#[test]
fn what_only_a_macro_leads_to_stays() {
    let main = r#"
        use gridkit::{call, Guard, Twice};
        fn main() { let guard = Guard; print!("{} {}", call!(guard, seven), 2u8.twice()); }"#;
    let gridkit = r#"
        macro_rules! unit { ($name:ident) => { pub struct $name; } }
        unit!(Guard);
        mod elsewhere {
            macro_rules! noisy { ($t:ty) => { impl Drop for $t { fn drop(&mut self) { print!(" dropped") } } } }
            noisy!(crate::Guard);
            impl crate::Guard { pub fn seven(&self) -> u8 { 7 } }
        }
        #[macro_export] macro_rules! call { ($on:expr, $method:ident) => { $on.$method() } }
        pub trait Twice { fn twice(self) -> Self; }
        fn two() -> u8 { 2 }
        macro_rules! body { ($n:expr) => { $n * two() } }
        macro_rules! apply { ($m:ident) => { impl Twice for u8 { fn twice(self) -> u8 { $m!(self) } } } }
        apply!(body);"#;
    assert_prints(&Scratch::new(main, gridkit), "7 4 dropped");
}

#[test]
fn a_module_that_defines_macros_stays_above_their_callers() {
    let main = r#"#[macro_use] mod macros; fn main() { print!("{}", one!()); }"#;
    let scratch =
        Scratch::new(main, "").with("crates/toy/src/macros.rs", "macro_rules! one { () => { 1 } }");
    assert_prints(&scratch, "1");
}

#[test]
fn a_macro_goes_when_only_its_namesake_or_dead_code_needs_it() {
    let main = r#"fn main() { print!("{}", gridkit::used::one() + <[u8]>::len(&[1])); }"#;
    let gridkit = r#"
        pub mod used {
            macro_rules! make { () => { pub fn one() -> usize { 1 } } }
            make!();
            pub trait Gone {}
            macro_rules! mark { ($t:ty) => { impl Gone for $t {} } }
            mark!(u8);
            pub fn len<T: Gone>(_: T) {}
        }
        pub mod unused {
            macro_rules! make { () => { pub fn gone() {} } }
            make!();
        }"#;
    let source = assert_prints(&Scratch::new(main, gridkit), "2");
    assert!(!source.to_lowercase().contains("gone"), "{source}");
}

/// A solution that imports macros under these `attributes`. Two of them are named as in `std`, and
/// a third calls a fourth by its name alone.
fn importing_macros(attributes: &str) -> Scratch {
    let main = format!(
        r#"{attributes}
        extern crate gridkit;
        fn main() {{ print!("{{}} {{}} {{}}", line!(), column!() == 800, whole!()); }}"#
    );
    let gridkit = "
        #[macro_export] macro_rules! line { () => { 70 } }
        #[macro_export] macro_rules! column { () => { 800 } }
        #[macro_export] macro_rules! half { () => { 4 } }
        #[macro_export] macro_rules! whole { () => { 2 * half!() } }";
    Scratch::new(&main, gridkit)
}

#[test]
fn macro_use_imports_every_macro() {
    assert_prints(&importing_macros("#[macro_use]\n#[allow(unused_imports)]"), "70 true 8");
}

#[test]
fn macro_use_with_a_list_imports_only_those_macros() {
    let scratch = importing_macros("#[allow(unused_imports)]\n#[macro_use(line, whole, half)]");
    assert_prints(&scratch, "70 false 8");
}

#[test]
fn a_library_of_edition_2015_has_its_macros_and_its_paths_from_the_root() {
    let gridkit = "pub fn one() -> u8 { 1 }
        #[macro_export(local_inner_macros)] macro_rules! call { ($m:ident !()) => { $m!() + two!() } }
        mod a { use one; pub fn sum() -> u8 { one() + ::one() + Vec::<u8>::new().len() as u8 } }
        #[macro_export] macro_rules! two { () => { $crate::sum() } }
        pub use a::sum;";
    let main = r#"use gridkit::two; fn main() { print!("{}", gridkit::call!(two!())); }"#;
    assert_prints(
        &Scratch::new(main, gridkit).changed("crates/gridkit/Cargo.toml", "2021", "2015"),
        "4",
    );
}

const SUM: &str = "#[macro_export] macro_rules! sum { ($a:expr, $b:expr) => { $a + $b } }";

#[test]
fn an_imported_macro_may_follow_a_colon_directly() {
    let main = r#"#[macro_use] extern crate gridkit;
        struct Point { x: u32 }
        fn main() { print!("{}", Point{x:sum!(1,2)}.x); }"#;
    assert_prints(&Scratch::new(main, SUM), "3");
}

#[test]
fn a_macro_in_one_function_hides_no_imported_macro_in_another() {
    let main = r#"#[macro_use] extern crate gridkit;
        fn other() -> u32 { macro_rules! sum { () => { 7 } } sum!() }
        fn main() { print!("{} {}", other(), sum!(1, 2)); }"#;
    assert_prints(&Scratch::new(main, SUM), "7 3");
}

const IMPORT: &str = "pub const ONE: u32 = 1;
    #[macro_export] macro_rules! import { ($library:ident) => { use $library::ONE; } }";

#[test]
fn a_call_that_is_passed_a_library_keeps_its_condition() {
    let main = r#"#[cfg(windows)] gridkit::import!(gridkit);
        #[cfg(not(windows))] const ONE: u32 = 1;
        fn main() { print!("{ONE}"); }"#;
    assert_prints(&Scratch::new(main, IMPORT), "1");
}

#[test]
fn a_call_that_is_passed_a_library_may_start_with_two_colons() {
    let main = r#"fn main() { print!("{ONE}"); } ::gridkit::import!(gridkit);"#;
    assert_prints(&Scratch::new(main, IMPORT), "1");
}
