//! The run that looks for overflows beside the judged one: its limits, and what it advises.

#![cfg(unix)]

use predicates::prelude::*;
use predicates::str::{contains, starts_with};

use crate::scratch::{is_match, Scratch};

/// A solution that evaluates one of `expressions` on each input, and then prints 4. The first
/// expression stands on line 2 and has the pair `toy/2`, and so on.
fn evaluates(expressions: &[&str]) -> Scratch {
    let mut main = String::from(
        "#![allow(unused)] use std::hint::black_box; fn main() { \
        let max = black_box(i32::MAX); let min = black_box(i32::MIN); \
        black_box(match &*std::io::read_to_string(std::io::stdin()).unwrap() {\n",
    );
    let mut scratch = Scratch::new("", "");
    for (line, expression) in (2..).zip(expressions) {
        main += &format!("\"{line}\" => {expression},\n");
        scratch = scratch
            .with(&format!("testdata/toy/{line}.in"), format!("{line}"))
            .with(&format!("testdata/toy/{line}.out"), "4");
    }
    scratch.with("crates/toy/src/main.rs", main + "_ => 0 }); println!(\"4\"); }")
}

#[test]
fn the_warning_says_that_later_overflows_are_hidden() {
    let run = evaluates(&["max * 31"]).xtask(&["check"]).assert();
    run.success().stderr(contains("only the first overflow on an input is found"));
}

#[test]
fn the_warning_names_the_wrapping_method_to_write() {
    let cases = [
        ("max + 1", "`wrapping_add`"),
        ("min - 1", "`wrapping_sub`"),
        ("max * 2", "`wrapping_mul`"),
        ("-min", "`wrapping_neg`"),
        ("1 << max", "`wrapping_shl`"),
        ("1 >> max", "`wrapping_shr`"),
        ("max.pow(2)", "`wrapping_pow`"),
        ("min.abs()", "`wrapping_abs`"),
        ("[max, max].iter().sum()", "a `fold` with `wrapping_add`"),
        ("[max, max].iter().product()", "a `fold` with `wrapping_mul`"),
    ];
    let expressions = cases.map(|(expression, _method)| expression);
    let mut run = evaluates(&expressions).xtask(&["check"]).assert().success();
    for (line, (_expression, method)) in (2..).zip(cases) {
        run = run.stderr(is_match(format!(r"main.rs:{line}:.* write {method} \(on toy/{line}\)")));
    }
}

/// This panics as `strict_add` does, which compilers before 1.91 lack.
const STRICT_ADD: &str = r#"max.checked_add(1).expect("attempt to add with overflow")"#;

#[test]
fn a_panic_that_happens_on_a_judge_too_gets_no_warning() {
    let scratch = evaluates(&[STRICT_ADD, "min / black_box(-1)", "min.rem_euclid(black_box(-1))"]);
    scratch.xtask(&["check"]).assert().code(1).stdout(contains("CRASH").count(3)).stderr("");
}

#[test]
fn under_stress_too_a_panic_that_happens_on_a_judge_gets_no_warning() {
    let scratch = evaluates(&[STRICT_ADD]);
    let mut stress = scratch.xtask(&["stress", "toy", "--against", "echo 4"]);
    let run = stress.args(["--generator", "printf 2 #", "--cases", "1"]).assert();
    run.code(1).stdout(contains("crashed")).stderr(contains("wrapping_").not());
}

#[test]
fn an_overflow_before_a_panic_of_the_same_kind_gets_its_warning() {
    let scratch = evaluates(&[&format!("{{ black_box(max + 1); {STRICT_ADD} }}")]);
    let run = scratch.xtask(&["check"]).assert().code(1);
    run.stdout(starts_with("CRASH")).stderr(contains("wrapping_add"));
}

#[cfg(target_os = "linux")]
#[test]
fn the_checked_run_is_stopped_near_the_problems_memory_limit() {
    // A run that is not stopped gets as far as the overflow.
    let hog = "{ let held = black_box(vec![1_u8; 100 << 20]); \
        std::thread::sleep(std::time::Duration::from_secs(8)); black_box(&held); max + 1 }";
    let run = evaluates(&[hog]).xtask(&["check", "--memory-limit", "32"]).assert();
    run.code(1).stdout(starts_with("MEMORY LIMIT")).stderr("");
}

#[cfg(target_os = "linux")]
#[test]
fn a_solution_near_its_memory_limit_still_gets_the_line_of_its_overflow() {
    let near_limit = "{ let held = black_box(vec![1_u8; 12 << 20]); [max, max].iter().sum() }";
    let run = evaluates(&[near_limit]).xtask(&["check", "--memory-limit", "16"]).assert();
    run.success().stderr(contains("main.rs:2:"));
}
