//! A library that is many crates behind one.

use super::assert_prints;
use crate::scratch::Scratch;

#[test]
fn a_crate_can_be_passed_on_in_every_way() {
    for (name, gridkit) in [
        ("heap", "pub use heap as queue;"),
        ("queue", "pub extern crate queue;"),
        ("hidden", "pub extern crate hidden as queue;"),
        ("queue", "macro_rules! pass { ($($c:ident),*) => { $(pub use $c::{self, *};)* } }\npass!(queue, idle);"),
    ] {
        let dependencies = format!("{name} = {{ package = 'heap', path = '../heap' }}\nidle.path = '../idle'");
        let scratch = Scratch::new(r#"fn main() { print!("{}", gridkit::queue::top()); }"#, gridkit)
            .with_package("gridkit", &dependencies)
            .with_package("heap", "")
            .with("crates/heap/src/lib.rs", "pub fn top() -> u8 { 8 }")
            .with_package("idle", "")
            .with("crates/idle/src/lib.rs", "pub fn gone() {}");
        assert!(!assert_prints(&scratch, "8").contains("gone"));
    }
}

#[test]
fn a_crate_that_is_only_renamed_keeps_nothing() {
    // The compiler cannot show that code for another processor is unused, so the names must.
    let spare = "#[cfg(windows)]\npub use std::mem::swap as gone;";
    let gridkit = "pub extern crate hidden as idle;\npub fn top() -> u8 { 8 }";
    let scratch = Scratch::new(r#"fn main() { print!("{}", gridkit::top()); }"#, gridkit)
        .with_package("gridkit", "hidden = { package = 'spare', path = '../spare' }")
        .with_package("spare", "")
        .with("crates/spare/src/lib.rs", spare);
    assert!(!assert_prints(&scratch, "8").contains("gone"));
}
