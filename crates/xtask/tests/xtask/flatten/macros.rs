//! The macros of personal libraries.

use super::assert_prints;
use crate::scratch::Scratch;

#[test]
fn an_exported_macro_may_have_any_name_and_any_way_to_reach_its_crate() {
    let main = r#"
        use gridkit::{dbg, warn};
        fn main() {
            print!("{} {} {} {} {}", gridkit::say!(), warn!(), gridkit::outer!(), gridkit::by_name!(), dbg!());
        }"#;
    let gridkit = "
        mod say_macro { #[macro_export] macro_rules! say { () => { 1 } } }
        #[macro_export] macro_rules! warn { () => { warn!(2) }; ($n:expr) => { $n } }
        #[macro_export(local_inner_macros)] macro_rules! outer { () => { inner!() } }
        #[macro_export] macro_rules! inner { () => { 3 } }
        #[macro_export] macro_rules! by_name { () => { gridkit::four() } }
        #[macro_export] macro_rules! dbg { () => { 5 } }
        pub fn four() -> u8 { warn!(4) }";
    assert_prints(&Scratch::new(main, gridkit), "1 2 3 4 5");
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
    assert!(["Unrelated", "Small", "Gone"].iter().all(|it| !source.contains(it)), "{source}");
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

#[test]
fn macro_use_may_have_a_list_and_other_attributes_and_reaches_into_macros() {
    let gridkit = r#"
        #[macro_export] macro_rules! line { () => { 70 } }
        #[macro_export] macro_rules! column { () => { 80 } }
        #[macro_export] macro_rules! half { () => { 4 } }
        #[macro_export] macro_rules! whole { () => { 2 * half!() } }"#;
    for (attributes, expected) in [
        ("#[macro_use]\n#[allow(unused_imports)]", "70 true 8"),
        ("#[allow(unused_imports)]\n#[macro_use(line, whole, half)]", "70 false 8"),
    ] {
        let body = r#"print!("{} {} {}", line!(), column!() == 80, whole!());"#;
        let main = format!("{attributes}\nextern crate gridkit;\nfn main() {{ {body} }}");
        assert_prints(&Scratch::new(&main, gridkit), expected);
    }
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
