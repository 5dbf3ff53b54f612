//! What the user is told when the file does not compile.

use predicates::prelude::*;
use predicates::str::contains;

use super::assert_prints;
use crate::scratch::Scratch;

/// A solution of edition 2024 that changes a board in a loop. The library is of edition 2021, where
/// the iterator does not borrow the board. In edition 2024 it does.
fn changing_a_board() -> Scratch {
    let gridkit = "
        pub struct Board(pub Vec<u8>);
        impl Board {
            pub fn cells(&self) -> impl Iterator<Item = usize> { 0..self.0.len() }
        }";
    let main = "#[cfg(test)]
        mod tests {
        }
        fn main() {
            let mut board = gridkit::Board(vec![1]);
            for cell in board.cells() {
                board.0[cell] = 2;
            }
        }";
    Scratch::new(main, gridkit).changed("crates/toy/Cargo.toml", "2021", "2024")
}

#[test]
fn an_error_that_a_librarys_edition_causes_is_shown_at_the_users_line() {
    changing_a_board()
        .xtask(&["flatten", "toy"])
        .assert()
        .code(1)
        .stderr(contains("does not compile in edition 2024:\n\nerror[E0502]"))
        .stderr(contains("--> crates/toy/src/main.rs:7\n"))
        .stderr(contains("\n   7 |                 board.0[cell] = 2;\n"))
        .stderr(contains("`gridkit` is written in edition 2021"));
}

#[test]
fn an_error_in_the_solution_gets_no_advice_about_other_editions() {
    let run = changing_a_board().xtask(&["flatten", "toy"]).assert().code(1);
    run.stderr(contains("differs").not()).stderr(contains("full paths").not());
}

#[test]
fn an_error_in_a_library_is_shown_at_the_librarys_line() {
    let gridkit = "pub fn unused() {}\n\npub fn get() -> u8 {\n    let gen = 1;\n    gen\n}";
    Scratch::new("fn main() { gridkit::get(); }", gridkit)
        .xtask(&["flatten", "toy", "--edition", "2024"])
        .assert()
        .code(1)
        .stderr(contains("reserved keyword `gen`\n    --> crates/gridkit/src/lib.rs:4\n"));
}

#[test]
fn an_error_in_a_librarys_definition_is_shown_and_not_only_its_effect() {
    let gridkit = r#"extern "C" { fn abs(value: i32) -> i32; }
        pub fn get() -> i32 { unsafe { abs(-1) } }"#;
    Scratch::new("fn main() { gridkit::get(); }", gridkit)
        .xtask(&["flatten", "toy", "--edition", "2024"])
        .assert()
        .code(1)
        .stderr(contains("extern blocks must be unsafe\n    --> crates/gridkit/src/lib.rs:1\n"));
}

#[test]
fn a_file_that_only_the_desk_reads_is_no_error() {
    let main = r#"
        macro_rules! input { () => {{
            #[cfg(not(ONLINE_JUDGE))] let text = include_str!("main.rs");
            #[cfg(ONLINE_JUDGE)] let text = "1";
            text
        }} }
        fn main() { print!("{}", input!()); }"#;
    assert_prints(&Scratch::new(main, ""), "1");
}
