//! What is left out of the file, and what must never be.

use predicates::prelude::*;
use predicates::str::contains;

use super::{assert_prints, assert_prints_on_a_judge, UNTRIED};
use crate::scratch::{real_workspace, stdout_of, xtask_in, Scratch};

#[test]
fn a_real_problem_comes_first_in_its_file_and_only_what_it_needs_follows() {
    let root = real_workspace().canonicalize().unwrap();
    // With nothing on standard error, it has passed its pairs too, in the oldest edition.
    let args = ["flatten", "sangnamja", "--edition", "2015"];
    let source = stdout_of(xtask_in(&root, &args).assert().success().stderr(""));
    assert!(source.starts_with("// sangnamja: Baekjoon"));
    let places = ["fn main", "mod sangnamja {", "mod gridkit {"].map(|it| source.find(it));
    assert!(places[0].is_some() && places.is_sorted(), "{places:?}");
    let unneeded =
        ["#[test]", "cfg(test)", "assert_eq!", "--help", "enum Dir", "struct Writer", "utf16"];
    for absent in unneeded.into_iter().chain(root.to_str()) {
        assert!(!source.contains(absent), "it holds {absent}");
    }
}

#[test]
fn unused_code_goes_whatever_its_name_and_whatever_is_allowed() {
    let main = r#"#![allow(warnings)]
        pub fn used() -> gridkit::Used { gridkit::Used }
        fn main() { print!("{}", used().extra() + [1].get(0).unwrap()); }"#;
    let gridkit = r#"#![allow(dead_code, unused)]
        mod used {
            use std::collections::{HashMap as GoneMap, HashSet};
            pub struct Used;
            impl Used {
                #[allow(dead_code)]
                pub fn get(&self) -> GoneMap<u8, u8> { gone_helper() }
            }
            fn gone_helper() -> GoneMap<u8, u8> { todo!() }
        }
        mod methods { impl crate::Used { pub fn extra(&self) -> u32 { crate::indirect::N } } }
        mod indirect { pub const N: u32 = 7; pub static GONE: u8 = 0; }
        mod gone_module {
            pub struct Gone(crate::gone_too::GoneToo);
            impl Drop for Gone { fn drop(&mut self) { gone_call() } }
            fn gone_call() {}
            pub trait GoneTrait { fn act(&self) {} }
            impl GoneTrait for crate::Used {}
        }
        mod gone_too { pub enum GoneToo {} }
        #[macro_export] macro_rules! gone_macro { () => { gone_macro!() } }
        pub use {gone_module::{Gone, GoneTrait}, used::Used};"#;
    let source = assert_prints(&Scratch::new(main, gridkit), "8");
    assert!(!source.to_lowercase().contains("gone") && !source.contains("HashSet"), "{source}");
}

#[test]
fn an_import_left_in_an_emptied_module_keeps_nothing() {
    let gridkit = "
        mod types { pub struct Gone; }
        mod middle { pub use crate::types::Gone; }
        mod emptied { use crate::middle::Gone; fn gone(_: Gone) {} }
        pub fn one() -> u32 { 1 }";
    let main = r#"fn main() { print!("{}", gridkit::one()); }"#;
    let source = assert_prints(&Scratch::new(main, gridkit), "1");
    assert!(!source.to_lowercase().contains("gone"), "{source}");
}

#[test]
fn what_changes_behaviour_stays() {
    let main = r#"
        fn main() {
            let _guard = gridkit::guard();
            print!("{} {}", gridkit::Kind::Second as u8, size_of::<gridkit::Guard>());
        }"#;
    let gridkit = r#"
        pub enum Kind { First, Second }
        pub struct Unread(u8);
        pub struct Guard { unread: Option<Unread>, other: [u8; 4] }
        pub fn guard() -> Guard { Guard { unread: None, other: [0; 4] } }
        type Alias = Guard;
        impl Drop for Alias { fn drop(&mut self) { print!(" dropped"); } }
        pub fn gone() {}"#;
    assert!(!assert_prints(&Scratch::new(main, gridkit), "1 6 dropped").contains("gone"));
}

#[test]
fn what_only_idle_code_of_the_problem_or_of_a_macro_names_stays() {
    let main = r#"#![allow(unused)]
        use gridkit::{empty::*, Imported};
        fn idle() { gridkit::called() }
        fn main() { print!("1"); }"#;
    let gridkit = "
        pub struct Imported;
        pub mod empty { pub fn gone() {} }
        pub fn called() {}
        fn helper() {}
        macro_rules! make { ($name:ident) => { pub fn $name() { helper() } } }
        make!(made);
        pub fn gone_too() {}";
    assert!(!assert_prints(&Scratch::new(main, gridkit), "1").contains("gone"));
}

#[test]
fn what_only_another_machine_uses_stays() {
    let main = r#"fn main() { print!("{}", gridkit::get()); }"#;
    let gridkit = r#"
        use std::fmt::Write;
        use deep::original as renamed;
        mod deep { pub fn original() -> u32 { below() } fn below() -> u32 { 2 } }
        trait Halve { fn halve(self) -> u32; }
        impl Halve for u32 { fn halve(self) -> u32 { self / TWO } }
        const TWO: u32 = 2;
        const SHOWN: u32 = 5;
        fn by_macro() -> u32 { 10 }
        macro_rules! ten { () => { by_macro() } }
        fn gone() {}
        pub fn get() -> String {
            let mut text = String::new();
            #[cfg(debug_assertions)]
            write!(text, "{SHOWN} {} {}", renamed(), ten!().halve()).unwrap();
            text
        }"#;
    // It is pruned as `-O` sees it, and here built without.
    assert!(!assert_prints_on_a_judge(&Scratch::new(main, gridkit), &[], "5 2 5").contains("gone"));
}

#[test]
fn libraries_lose_their_comments_and_spaces_and_with_compact_so_does_the_problem() {
    let main = "/// Own.\nfn main() {\n    // Why.\n    print!(\"{}\", gridkit::text());\n}\n";
    let gridkit = "//! Top.\n\n/// Doc.\npub fn text() -> String {\n    // Note.\n    \
                   let/* a */kept = \"a // b\n    /* c */\"; // End.\n\n\n    \
                   kept /* over\n    lines */.into()\n}\n";
    let library = "mod gridkit {\npub fn text() -> String {\n\t\
                   let kept = \"a // b\n    /* c */\";\n\n\tkept\n\t.into()\n}\n}\n";
    let scratch = Scratch::new(main, gridkit);
    let source = assert_prints(&scratch, "a // b\n    /* c */");
    let own = main.replace("gridkit::", "crate::gridkit::");
    assert!(source.ends_with(&format!("{own}\n#[allow(unused)]\n{library}")), "{source}");

    let own = "fn main() {\n\tprint!(\"{}\", crate::gridkit::text());\n}\n";
    let run = scratch.xtask(&["flatten", "toy", "--compact"]).assert();
    run.success()
        .stdout(format!("// toy (Rust edition 2021)\n\n{own}\n#[allow(unused)]\n{library}"));
}

#[test]
fn a_file_over_50_000_bytes_gets_a_warning() {
    let scratch = Scratch::new(&format!("fn main() {{}} // {}", "x".repeat(50_000)), "");
    let run = scratch.xtask(&["flatten", "toy"]).assert().success().stdout(contains("fn main"));
    run.stderr(contains("warning: ").and(contains("for Luogu, SPOJ; try --compact")));
    scratch.xtask(&["flatten", "toy", "--compact"]).assert().success().stderr(UNTRIED);
}

#[test]
fn a_debug_line_keeps_only_what_it_needs() {
    let gridkit = r#"
        #[derive(Clone)] pub struct Cell;
        impl std::fmt::Debug for Cell { fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result { out.write_str("cell") } }
        impl std::ops::Not for Cell { type Output = (); fn not(self) { gone() } }
        fn gone() {}"#;
    let main = r#"fn main() { let cell = gridkit::Cell;
        #[cfg(debug_assertions)] print!("{cell:?}");
        if !cfg!(ONLINE_JUDGE) && !cfg!(feature = "off") { print!("{:?}", cell.clone()); } }"#;
    let source = assert_prints_on_a_judge(&Scratch::new(main, gridkit), &[], "cellcell");
    assert!(!source.contains("gone"), "{source}");
}

#[test]
fn an_error_in_a_guess_brings_back_only_what_running_code_needs() {
    let gridkit = "use std::ops::*;
        pub struct Row(pub u8);
        pub struct Pos;
        impl Index<usize> for Row { type Output = u8;
            fn index(&self, _: usize) -> &u8 { &self.0 } }
        impl IndexMut<usize> for Row {
            fn index_mut(&mut self, _: usize) -> &mut u8 { &mut self.0 } }
        impl Index<Pos> for Row { type Output = u8;
            fn index(&self, _: Pos) -> &u8 { &self.0 } }
        impl Not for Pos { type Output = ();
            fn not(self) { gone() } }
        fn gone() {}";
    let main = r#"use gridkit::*; fn main() { let mut row = Row(1); row[0] = 2; print!("{}", row[Pos]); }"#;
    assert!(!assert_prints(&Scratch::new(main, gridkit), "2").contains("gone"));
}
