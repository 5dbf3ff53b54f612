//! `bench`, `explain` and missing helpers, on a toy problem whose answer is twice its one number.

#![cfg(unix)]

use crate::scratch::{is_match, Scratch};
use predicates::prelude::*;
use predicates::str::contains;

pub const SOLVER: &str = r#"
fn main() {
    let Ok(number) = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse::<u64>() else {
        eprintln!("error: not a number");
        std::process::exit(1);
    };
    println!("{}", 2 * number);
}"#;

/// The number of a case is its seed plus its index. The one shape, `large`, is 1000.
pub const GENERATOR: &str = r#"
fn main() {
    let args: Vec<String> = std::env::args().collect();
    match args[1].as_str() {
        "case" => println!("{}", args[2].parse::<u64>().unwrap() + args[3].parse::<u64>().unwrap()),
        "shapes" => println!("large"),
        _ => println!("1000"),
    }
}"#;

const EXPLAINER: &str = r#"
fn main() {
    print!("twice {}", std::io::read_to_string(std::io::stdin()).unwrap());
}"#;

/// A rival, as a shell command, that answers 0 for any number from 13 on.
pub const WRONG_FROM_13: &str = "read n; echo $((n < 13 ? 2 * n : 0))";

/// A project with the toy problem. Each helper is given as the end of its name, and its source.
pub fn toy(helpers: &[(&str, &str)]) -> Scratch {
    let mut scratch = Scratch::new(SOLVER, "");
    for (name, source) in helpers {
        scratch = scratch.with(&format!("crates/toy/examples/toy-{name}.rs"), source);
    }
    scratch
}

#[test]
fn bench_prints_a_row_for_each_shape_and_a_summary() {
    let scratch = toy(&[("generate", GENERATOR), ("reference", SOLVER)]);
    let table = is_match(r"\nlarge +[0-9.]+ +[0-9.]+ +[0-9.]+x( +[-0-9.x]+){3}\ngeometric mean");
    scratch.xtask(&["bench"]).assert().success().stdout(table.and(contains("the reference")));
}

#[test]
fn bench_does_not_time_programs_that_differ() {
    let scratch = toy(&[("generate", GENERATOR)]);
    let run = scratch.xtask(&["bench", "toy", "--against", WRONG_FROM_13]).assert();
    run.code(1).stdout(contains("large").not()).stderr(contains("the answers differ on toy/large"));
}

#[test]
fn bench_keeps_an_input_beyond_the_statement_out_of_its_summary() {
    let refuse_all = "fn main() { std::process::exit(1) }";
    let scratch = toy(&[("generate", GENERATOR), ("reference", SOLVER), ("validate", refuse_all)]);
    let run = scratch.xtask(&["bench"]).assert();
    run.success().stdout(contains("\nlarge * ").and(contains("mean").not()));
}

#[test]
fn explain_prints_the_solvers_answer_and_then_the_picture() {
    let scratch = toy(&[("explain", EXPLAINER)]).with("case", "4\n");
    let run = scratch.xtask(&["explain", "toy", "case"]).assert();
    run.success().stdout("answer: 8\n\ntwice 4\n").stderr("");
}

#[test]
fn explain_reads_standard_input_if_no_file_is_named() {
    let scratch = toy(&[("explain", EXPLAINER)]);
    let run = scratch.xtask(&["explain", "toy"]).write_stdin("5\n").assert();
    run.success().stdout("answer: 10\n\ntwice 5\n");
}

#[test]
fn explain_shows_only_the_solvers_message_for_refused_input() {
    let scratch = toy(&[("explain", EXPLAINER)]);
    let run = scratch.xtask(&["explain", "toy"]).write_stdin("five").assert();
    run.code(1).stdout("").stderr("error: not a number\n");
}

#[test]
fn a_missing_helper_is_named_by_its_file() {
    let scratch = toy(&[]);
    for (task, helper) in [("stress", "reference"), ("bench", "generate"), ("explain", "explain")] {
        let file = format!("add crates/toy/examples/toy-{helper}.rs");
        scratch.xtask(&[task, "toy"]).assert().code(1).stderr(contains(file));
    }
}
