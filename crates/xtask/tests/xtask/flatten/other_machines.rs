//! Code under a condition that is off here, and that may be on where the judge builds the file.

use std::fs;

use assert_cmd::Command;
use predicates::str::contains;

use super::{assert_prints_on_a_judge, UNTRIED};
use crate::scratch::{stdout_of, Scratch};

/// A machine gives each of these options a value: `all()` is true, and `any()` is false.
pub type Machine = [(&'static str, &'static str); 4];

pub const LINUX: Machine = [
    ("windows", "any()"),
    ("unix", "all()"),
    ("target_os = \"linux\"", "all()"),
    ("target_pointer_width = \"32\"", "any()"),
];

pub const WINDOWS_32: Machine = [
    ("windows", "all()"),
    ("unix", "any()"),
    ("target_os = \"linux\"", "any()"),
    ("target_pointer_width = \"32\"", "all()"),
];

/// Changes `source` so that it compiles here to the program that it is on that `machine`.
pub fn as_on(machine: Machine, source: &str) -> String {
    machine.iter().fold(source.to_owned(), |source, (option, value)| source.replace(option, value))
}

/// Builds the flattened `source` with these `flags` as that `machine` would, and gives its output.
pub fn output_on(machine: Machine, source: &str, flags: &[&str]) -> String {
    let (_, rest) = source.split_once("(Rust edition ").unwrap();
    let (edition, _) = rest.split_once(')').unwrap();
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("flat.rs"), as_on(machine, source)).unwrap();

    let mut rustc = Command::new("rustc");
    rustc
        .current_dir(&folder)
        .args(["--edition", edition, "flat.rs"])
        .args(flags)
        .assert()
        .success();
    stdout_of(Command::new(folder.path().join("flat")).assert().success())
}

/// Printing a `Cell` needs its `Debug` and its `Drop`. Following names would keep its `Not` too.
fn library_of_a_cell() -> String {
    let large = "gone(); ".repeat(100);
    format!(
        r#"
        pub struct Cell;
        impl std::fmt::Debug for Cell {{
            fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {{ out.write_str("cell") }}
        }}
        impl Drop for Cell {{
            fn drop(&mut self) {{ print!("bye") }}
        }}
        impl std::ops::Not for Cell {{
            type Output = ();
            fn not(self) {{ {large} }}
        }}
        fn gone() {{}}"#
    )
}

/// Flattens with no warning, and checks that only what Windows needs of a `Cell` has stayed.
#[track_caller]
fn assert_only_windows_prints_a_cell(scratch: &Scratch) {
    let source = stdout_of(scratch.xtask(&["flatten", "toy"]).assert().success().stderr(UNTRIED));
    assert!(!source.contains("gone"), "{source}");
    assert_eq!(output_on(WINDOWS_32, &source, &[]), "cellbye");
    assert_eq!(output_on(LINUX, &source, &[]), "");
}

#[test]
fn a_line_for_another_machine_keeps_only_what_it_needs() {
    for line in [
        "#[cfg(windows)] PRINT",
        "#[cfg(not(target_os = \"linux\"))] PRINT",
        "if cfg!(all(not(unix), target_pointer_width = \"32\")) { PRINT }",
        "const IS_WINDOWS: bool = cfg!(windows); if IS_WINDOWS { PRINT }",
    ] {
        let line = line.replace("PRINT", r#"print!("{:?}", gridkit::Cell);"#);
        let main = format!("fn main() {{ {line} }}");
        assert_only_windows_prints_a_cell(&Scratch::new(&main, &library_of_a_cell()));
    }
}

#[test]
fn a_librarys_function_for_each_system_keeps_only_what_it_needs() {
    let versions = r#"
        #[cfg(windows)]
        pub fn show() { print!("{:?}", Cell) }
        #[cfg(unix)]
        pub fn show() {}"#;
    let gridkit = library_of_a_cell() + versions;
    assert_only_windows_prints_a_cell(&Scratch::new("fn main() { gridkit::show() }", &gridkit));
}

#[test]
fn a_library_that_is_removed_leaves_no_blank_lines_when_pruning_runs_twice() {
    let show = r#"
        pub fn unused() { base::unused() }
        pub fn show() { #[cfg(windows)] print!("{:?}", Cell); }"#;
    let scratch = Scratch::new("fn main() { gridkit::show() }", &(library_of_a_cell() + show))
        .with_package("gridkit", "base.path = '../base'")
        .with_package("base", "")
        .with("crates/base/src/lib.rs", "pub fn unused() {\n    println!();\n}\n");

    let source = stdout_of(scratch.xtask(&["flatten", "toy"]).assert().success());
    assert!(!source.contains("gone") && !source.contains(" \n"), "{source}");
}

#[test]
fn code_that_cannot_be_built_here_keeps_all_that_it_names_and_gets_a_warning() {
    let main = r#"fn main() {
        #[cfg(target_os = "hermit")]
        { use std::os::hermit::ffi::OsStrExt; print!("{:?}", gridkit::Cell); }
    }"#;
    Scratch::new(main, &library_of_a_cell())
        .xtask(&["flatten", "toy"])
        .assert()
        .success()
        .stdout(contains("impl Drop for Cell"))
        .stderr(contains("bytes of library code are kept in case another machine needs them"))
        .stderr(contains("(crates/toy/src/main.rs:2)"));
}

#[test]
fn an_impl_is_not_lost_because_it_cannot_be_built_here_for_another_system() {
    let gridkit = r#"
        pub struct Door;
        macro_rules! polite { ($name:ty) => {
            impl Drop for $name {
                fn drop(&mut self) {
                    #[cfg(target_os = "hermit")]
                    use std::os::hermit::ffi::OsStrExt;
                    print!("bye")
                }
            }
        } }
        polite!(Door);"#;
    let main =
        r#"fn main() { let _door = gridkit::Door; #[cfg(target_os = "hermit")] print!("hello"); }"#;
    assert_prints_on_a_judge(&Scratch::new(main, gridkit), &[], "bye");
}

// The libraries below are too small to be worth a build with `panic = "abort"`. So they test what
// flatten finds by names alone.

const ABORTS: &[&str] = &["-Cpanic=abort"];

#[track_caller]
fn assert_pruned_and_prints_if_panics_abort(expression: &str, gridkit: &str, expected: &str) {
    let main = format!("use gridkit::*;\nfn main() {{ print!(\"{{}}\", {expression}); }}");
    let scratch = Scratch::new(&main, &format!("{gridkit}\npub fn gone() {{}}"));
    let source = assert_prints_on_a_judge(&scratch, ABORTS, expected);
    assert!(!source.contains("gone"), "{source}");
}

#[test]
fn what_only_another_machine_names_stays() {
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
        pub fn get() -> String {
            let mut text = String::new();
            #[cfg(panic = "abort")]
            write!(text, "{SHOWN} {} {}", renamed(), ten!().halve()).unwrap();
            text
        }"#;
    assert_pruned_and_prints_if_panics_abort("get()", gridkit, "5 2 5");
}

#[test]
fn an_impl_that_only_another_machine_runs_stays() {
    let gridkit = r#"
        pub struct Step(u8);
        impl std::ops::Neg for Step { type Output = u8; fn neg(self) -> u8 { 9 - self.0 } }
        pub struct Door;
        impl Drop for Door { fn drop(&mut self) { print!("bye") } }
        fn step() -> Step { Step(2) }
        pub fn turned() -> u8 {
            let step = step();
            #[cfg(panic = "abort")]
            return -step;
            step.0
        }
        pub fn leave() { if cfg!(panic = "abort") { let _door = Door; } }"#;
    assert_pruned_and_prints_if_panics_abort("{ leave(); turned() }", gridkit, "bye7");
}

#[test]
fn a_function_that_never_runs_keeps_what_it_names_on_another_machine() {
    let gridkit = r#"pub fn log() { #[cfg(panic = "abort")] rare() } fn rare() {}"#;
    assert_pruned_and_prints_if_panics_abort("{ fn idle() { log() } 1 }", gridkit, "1");
}

#[test]
fn an_index_on_another_machine_does_not_fall_through_to_that_of_a_slice() {
    for (import, path) in [("std::ops", "ops::Index"), ("std::ops::{self, *}", "Index")] {
        let gridkit = format!(
            r#"use {import};
            pub struct Ring(pub [u8; 2]);
            impl ops::Deref for Ring {{ type Target = [u8]; fn deref(&self) -> &[u8] {{ &self.0 }} }}
            impl {path}<usize> for Ring {{
                type Output = u8;
                fn index(&self, at: usize) -> &u8 {{ &self.0[1 - at] }}
            }}
            pub mod other {{ pub struct Index; }}
            pub fn first() -> u8 {{ if cfg!(panic = "abort") {{ Ring([5, 6])[0] }} else {{ 0 }} }}"#
        );
        assert_pruned_and_prints_if_panics_abort("first()", &gridkit, "6");
    }
}

#[test]
fn what_a_constant_of_another_machine_leads_to_stays() {
    let mut gridkit = r#"
        const FIRST: bool = cfg!(panic = "abort");
        const DERIVED: bool = FIRST && true;
        #[cfg(panic = "abort")] const CHOSEN: bool = true;
        #[cfg(not(panic = "abort"))] const CHOSEN: bool = false;
        trait Mode { const ON: bool; }
        impl Mode for u8 { const ON: bool = false; }
        impl Mode for i8 { const ON: bool = true; }
        #[cfg(panic = "abort")] type Picked = i8;
        #[cfg(not(panic = "abort"))] type Picked = u8;
        pub fn one() { if DERIVED { let _door = Door1; } }
        pub fn two() { if CHOSEN { let _door = Door2; } }
        fn by_parameter<const ON: bool>() { if ON { let _door = Door3; } }
        pub fn three() { by_parameter::<FIRST>() }
        fn by_type<M: Mode>() { if M::ON { let _door = Door4; } }
        pub fn four() { by_type::<Picked>() }"#
        .to_owned();
    for number in 1..=4 {
        gridkit += &format!(
            "\npub struct Door{number};
            impl Drop for Door{number} {{ fn drop(&mut self) {{ print!(\"{number}\") }} }}"
        );
    }
    let calls = "{ one(); two(); three(); four(); 5 }";
    assert_pruned_and_prints_if_panics_abort(calls, &gridkit, "12345");
}

#[test]
fn an_impl_for_a_type_of_std_stays_although_an_unused_type_has_its_name() {
    let main = r#"fn main() { print!("{}", gridkit::get()); }"#;
    for (import, pointer) in [("", "Box"), ("use std::rc::Rc;", "Rc"), ("use std::rc::*;", "Rc")] {
        let library = format!(
            r#"pub mod unused {{ pub struct {pointer}; }}
            mod traits {{
                {import}
                pub trait Get {{ fn get(&self) -> u8; }}
                impl Get for u8 {{ fn get(&self) -> u8 {{ 1 }} }}
                impl<T> Get for {pointer}<T> {{ fn get(&self) -> u8 {{ 2 }} }}
                pub fn call() -> u8 {{
                    #[cfg(windows)] return {pointer}::new(0_u8).get();
                    0_u8.get()
                }}
            }}
            pub use traits::call as get;"#
        );
        let scratch = Scratch::new(main, &library);
        let source = stdout_of(scratch.xtask(&["flatten", "toy"]).assert().success());
        assert_eq!(output_on(WINDOWS_32, &source, &[]), "2", "{source}");
    }
}
