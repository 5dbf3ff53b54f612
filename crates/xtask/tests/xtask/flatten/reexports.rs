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
