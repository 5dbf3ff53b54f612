//! What is left out of the file, and what must never be.

use std::fs;

use predicates::prelude::*;
use predicates::str::contains;

use super::{assert_prints, assert_prints_on_a_judge, UNTRIED};
use crate::scratch::{real_workspace, stdout_of, xtask_in, Scratch};

/// The README's maze makes a file of about 20,000 bytes.
const MOST_BYTES_OF_THE_MAZE: usize = 21_000;

/// Flattens a solution that uses the real gridkit.
fn flattened_with_gridkit(main: &str) -> String {
    let gridkit = real_workspace().canonicalize().unwrap().join("crates/gridkit");
    let scratch = Scratch::empty()
        .with("Cargo.toml", "[workspace]\nmembers = [\"crates/toy\"]\nresolver = \"2\"\n")
        .with_package("toy", &format!("gridkit.path = '{}'", gridkit.display()))
        .with("crates/toy/src/main.rs", main);
    stdout_of(scratch.xtask(&["flatten", "toy"]).assert().success().stderr(UNTRIED))
}

/// The first program in the project's README.
fn maze_of_the_readme() -> String {
    let readme = fs::read_to_string(real_workspace().join("README.md")).unwrap();
    let (_, rest) = readme.split_once("```rust").unwrap();
    let (maze, _) = rest.split_once("```").unwrap();
    assert!(maze.contains("read_board") && maze.contains(".distances("), "{maze}");
    maze.to_owned()
}

#[test]
fn the_maze_of_the_readme_stays_small() {
    let size = flattened_with_gridkit(&maze_of_the_readme()).len();
    assert!(size <= MOST_BYTES_OF_THE_MAZE, "it has {size} bytes");
}

#[test]
fn a_line_in_the_maze_costs_no_more_if_it_is_only_for_windows() {
    let size_with = |attribute: &str| {
        let line = format!(r#"{attribute} eprintln!("{{}}", map.text());"#);
        flattened_with_gridkit(&maze_of_the_readme().replace("println!", &(line + "println!")))
            .len()
    };
    let everywhere = size_with("");
    let on_windows = size_with("#[cfg(windows)]");
    assert!(on_windows <= everywhere + 100, "{on_windows} bytes against {everywhere}");
}

#[test]
fn a_real_problem_comes_first_in_its_file_and_only_what_it_needs_follows() {
    let root = real_workspace().canonicalize().unwrap();
    // With nothing on standard error, the file has passed its pairs too, in the oldest edition.
    let args = ["flatten", "sangnamja", "--edition", "2015"];
    let source = stdout_of(xtask_in(&root, &args).assert().success().stderr(""));

    assert!(source.starts_with("// sangnamja: Baekjoon"));
    let places = ["fn main", "mod sangnamja {", "mod gridkit {"].map(|part| source.find(part));
    assert!(places[0].is_some() && places.is_sorted(), "{places:?}");

    let unneeded =
        ["#[test]", "cfg(test)", "assert_eq!", "--help", "enum Dir", "struct Writer", "utf16"];
    for absent in unneeded.into_iter().chain(root.to_str()) {
        assert!(!source.contains(absent), "it holds {absent}");
    }
}

/// Checks what the file prints, and that no name in it has the word `gone`.
#[track_caller]
fn assert_pruned_and_prints(main: &str, gridkit: &str, expected: &str) {
    let source = assert_prints(&Scratch::new(main, gridkit), expected);
    assert!(!source.to_lowercase().contains("gone"), "{source}");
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
    assert_pruned_and_prints(main, gridkit, "1");
}

#[test]
fn unread_fields_unused_variants_and_a_drop_stay() {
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
    assert_pruned_and_prints(main, gridkit, "1 6 dropped");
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
    assert_pruned_and_prints(main, gridkit, "1");
}

#[test]
fn an_impl_for_a_reference_does_not_keep_the_public_methods_of_its_type() {
    // `spare` never runs, but it stays, and it names `first` on another type.
    let main = r#"fn main() {
        let row = gridkit::Row(vec![1]);
        row.check();
        print!("{}", row.into_iter().count());
    }"#;
    let gridkit = "
        pub struct Row(pub Vec<u8>);
        impl<'a> IntoIterator for &'a Row {
            type Item = &'a u8;
            type IntoIter = std::slice::Iter<'a, u8>;
            fn into_iter(self) -> Self::IntoIter { self.0.iter() }
        }
        impl Row {
            pub fn check(&self) { if false { self.spare() } }
            fn spare(&self) { self.0.first(); }
            pub fn first(&self) { gone() }
        }
        fn gone() {}";
    assert_pruned_and_prints(main, gridkit, "1");
}

#[test]
fn a_label_in_a_macro_call_does_not_keep_that_call() {
    let main = r#"use gridkit::*; fn main() { print!("{}", Plus::join(2, 3)); }"#;
    let gridkit = "
        pub trait Join { fn join(a: u64, b: u64) -> u64; }
        macro_rules! rule { ($name:ty; join: $how:expr) => {
            impl Join for $name { fn join(a: u64, b: u64) -> u64 { $how(a, b) } }
        } }
        pub struct Plus;
        rule!(Plus; join: |a, b| a + b);
        pub struct Gone;
        rule!(Gone; join: u64::min);
        rule!(u8; join: gone);
        fn gone(a: u64, _: u64) -> u64 { a }";
    assert_pruned_and_prints(main, gridkit, "5");
}

#[test]
fn a_trait_that_a_macro_makes_is_not_kept_by_the_names_of_its_bounds() {
    let main = r#"fn main() { print!("{}", gridkit::twice(2_u8)); }"#;
    let gridkit = "
        macro_rules! alias { ($name:ident: $($bound:tt)+) => {
            pub trait $name: $($bound)+ {}
            impl<T: $($bound)+> $name for T {}
        } }
        alias!(Number: Copy + std::ops::Add<Output = Self>);
        pub trait GoneBound {}
        alias!(GoneAlias: Number + GoneBound);
        pub fn twice<T: Number>(value: T) -> T { value + value }";
    assert_pruned_and_prints(main, gridkit, "4");
}

#[test]
fn of_the_methods_that_macro_calls_make_only_those_in_use_stay() {
    let main = r#"fn main() { print!("{}", gridkit::Input.small()); }"#;
    let gridkit = "
        macro_rules! reader { ($name:ident, $kind:ty) => { pub fn $name(&self) -> $kind { 1 } } }
        pub struct Input;
        impl Input {
            reader!(small, u8);
            reader!(gone, u64);
        }";
    assert_pruned_and_prints(main, gridkit, "1");
}

#[test]
fn a_macro_does_not_keep_its_namesake_in_another_module() {
    let main = r#"fn main() { print!("{}", gridkit::near::one()); }"#;
    let gridkit = "
        pub mod near {
            macro_rules! implement { () => { pub fn one() -> u8 { 1 } } }
            implement!();
        }
        pub mod gone {
            macro_rules! implement { () => { impl Drop for Gone { fn drop(&mut self) {} } } }
            pub struct Gone;
            implement!();
        }";
    assert_pruned_and_prints(main, gridkit, "1");
}

#[test]
fn a_path_into_std_does_not_keep_its_namesake_in_a_library() {
    let main = r#"fn main() { print!("{}", gridkit::lesser()); }"#;
    let gridkit = r#"
        use std::cmp::Ordering;
        pub fn lesser() -> u8 {
            #[cfg(windows)]
            assert!(std::cmp::min(1, 2).cmp(&1) == Ordering::Equal);
            1
        }
        pub fn cmp() { gone() }
        pub fn min() { gone() }
        fn gone() {}"#;
    assert_pruned_and_prints(main, gridkit, "1");
}

#[test]
fn an_unused_impl_that_must_stay_keeps_the_method_that_it_calls() {
    // Without the `get` of `Big` itself, the other `get` would call itself, and rustc would warn.
    let main = r#"#![allow(unused)]
        use gridkit::*;
        fn idle() { takes(Big) }
        fn main() { print!("{}", 1_u8.one()); }"#;
    let gridkit = "
        pub trait Base { fn one(&self) -> u8 { 1 } fn get(&self) -> u8; }
        macro_rules! base { ($t:ty) => {
            impl Base for $t { fn one(&self) -> u8 { 1 } fn get(&self) -> u8 { 2 } }
        } }
        base!(u8);
        pub struct Big;
        impl Big { pub fn get(&self) -> u8 { 3 } }
        impl Base for Big { fn get(&self) -> u8 { self.get() } }
        pub fn takes<T: Base>(_: T) {}";
    assert_pruned_and_prints(main, gridkit, "1");
}

#[test]
fn a_debug_line_keeps_only_what_it_needs() {
    let gridkit = r#"
        #[derive(Clone)]
        pub struct Cell;
        impl std::fmt::Debug for Cell {
            fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result { out.write_str("cell") }
        }
        impl std::ops::Not for Cell { type Output = (); fn not(self) { gone() } }
        fn gone() {}"#;
    let main = r#"fn main() {
        let cell = gridkit::Cell;
        #[cfg(debug_assertions)] print!("{cell:?}");
        if !cfg!(local) && !cfg!(feature = "off") { print!("{:?}", cell.clone()); }
    }"#;
    let source = assert_prints_on_a_judge(&Scratch::new(main, gridkit), &[], "cellcell");
    assert!(!source.contains("gone"), "{source}");
}

const COMMENTED_MAIN: &str =
    "/// Own.\nfn main() {\n    // Why.\n    print!(\"{}\", gridkit::text());\n}\n";

const COMMENTED_LIBRARY: &str = r#"//! Top.

/// Doc.
pub fn text() -> String {
    // Note.
    let/* a */kept = "a // b
    /* c */"; // End.


    kept /* over
    lines */.into()
}
"#;

const COMPACT_LIBRARY: &str = "#[allow(unused)]\nmod gridkit {\npub fn text() -> String {\n\t\
                               let kept = \"a // b\n    /* c */\";\n\n\tkept\n\t.into()\n}\n}\n";

#[test]
fn a_library_loses_its_comments_and_spaces_but_the_problem_does_not() {
    let scratch = Scratch::new(COMMENTED_MAIN, COMMENTED_LIBRARY);
    let source = assert_prints(&scratch, "a // b\n    /* c */");
    let main = COMMENTED_MAIN.replace("gridkit::", "crate::gridkit::");
    assert!(source.ends_with(&format!("{main}\n{COMPACT_LIBRARY}")), "{source}");
}

#[test]
fn with_compact_the_problem_loses_its_comments_too() {
    let scratch = Scratch::new(COMMENTED_MAIN, COMMENTED_LIBRARY);
    let main = "fn main() {\n\tprint!(\"{}\", crate::gridkit::text());\n}\n";
    let run = scratch.xtask(&["flatten", "toy", "--compact"]).assert().success();
    run.stdout(format!("// toy (Rust edition 2021)\n\n{main}\n{COMPACT_LIBRARY}"));
}

#[test]
fn a_file_over_50_000_bytes_gets_a_warning() {
    let scratch = Scratch::new(&format!("fn main() {{}} // {}", "x".repeat(50_000)), "");
    let run = scratch.xtask(&["flatten", "toy"]).assert().success().stdout(contains("fn main"));
    run.stderr(contains("warning: ").and(contains("for Luogu, SPOJ; try --compact")));
    scratch.xtask(&["flatten", "toy", "--compact"]).assert().success().stderr(UNTRIED);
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
    assert_pruned_and_prints(main, gridkit, "2");
}
