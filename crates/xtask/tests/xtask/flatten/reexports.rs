//! A library that is many crates behind one.

use super::assert_prints;
use crate::scratch::Scratch;

/// Checks that a `gridkit` with this code offers the crate `heap` as `gridkit::queue`, and that the
/// unused crate `idle` goes. Its manifest calls `heap` by this `alias`.
#[track_caller]
fn assert_passes_on(alias: &str, gridkit: &str) {
    let dependencies =
        format!("{alias} = {{ package = 'heap', path = '../heap' }}\nidle.path = '../idle'");
    let scratch = Scratch::new(r#"fn main() { print!("{}", gridkit::queue::top()); }"#, gridkit)
        .with_package("gridkit", &dependencies)
        .with_package("heap", "")
        .with("crates/heap/src/lib.rs", "pub fn top() -> u8 { 8 }")
        .with_package("idle", "")
        .with("crates/idle/src/lib.rs", "pub fn gone() {}");
    assert!(!assert_prints(&scratch, "8").contains("gone"));
}

#[test]
fn a_crate_can_be_passed_on_by_use() {
    assert_passes_on("heap", "pub use heap as queue;");
}

#[test]
fn a_crate_can_be_passed_on_by_extern_crate() {
    assert_passes_on("queue", "pub extern crate queue;");
    assert_passes_on("hidden", "pub extern crate hidden as queue;");
}

#[test]
fn a_crate_can_be_passed_on_by_a_macro() {
    let gridkit = "macro_rules! pass { ($($c:ident),*) => { $(pub use $c::{self, *};)* } }
        pass!(queue, idle);";
    assert_passes_on("queue", gridkit);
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
