//! `bench` and `explain`, on a toy problem: print a number's double.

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

/// A case is its seed plus its index.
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

pub const WRONG_FROM_13: &str = "read n; echo $((n < 13 ? 2 * n : 0))";

pub fn toy(helpers: &[(&str, &str)]) -> Scratch {
    helpers.iter().fold(Scratch::new(SOLVER, ""), |scratch, (name, source)| {
        scratch.with(&format!("crates/toy/examples/toy-{name}.rs"), source)
    })
}

#[test]
fn bench_times_only_programs_that_agree() {
    let scratch = toy(&[("generate", GENERATOR), ("reference", SOLVER)]);
    let table = is_match(r"\nlarge +[0-9.]+ +[0-9.]+ +[0-9.]+x( +[-0-9.x]+){3}\ngeometric mean");
    scratch.xtask(&["bench"]).assert().success().stdout(table.and(contains("the reference")));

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
fn explain_leads_with_the_solvers_answer_or_its_message() {
    let scratch = toy(&[("explain", EXPLAINER)]).with("case", "4\n");
    let run = scratch.xtask(&["explain", "toy", "case"]).assert();
    run.success().stdout("answer: 8\n\ntwice 4\n").stderr("");
    let run = scratch.xtask(&["explain", "toy"]).write_stdin("5\n").assert();
    run.success().stdout("answer: 10\n\ntwice 5\n");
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
