//! `stress`, `bench` and `explain`, on a toy problem: print a number's double.

#![cfg(unix)]

use std::fs;

use crate::scratch::{stdout_of, Scratch};
use predicates::prelude::*;
use predicates::str::{contains, is_match, starts_with};

const SOLVER: &str = r#"
fn main() {
    let Ok(number) = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse::<u64>() else {
        eprintln!("error: not a number");
        std::process::exit(1);
    };
    println!("{}", 2 * number);
}"#;

/// A case is its seed plus its index.
const GENERATOR: &str = r#"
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

const WRONG_FROM_13: &str = "read n; echo $((n < 13 ? 2 * n : 0))";

fn toy(helpers: &[(&str, &str)]) -> Scratch {
    helpers.iter().fold(Scratch::new(SOLVER, ""), |scratch, (name, source)| {
        scratch.with(&format!("crates/toy/examples/toy-{name}.rs"), source)
    })
}

#[test]
fn stress_stops_at_the_first_difference_and_says_how_to_repeat_it() {
    let scratch = toy(&[("generate", GENERATOR), ("reference", SOLVER)]);
    let run = scratch.xtask(&["stress", "toy", "--cases", "20", "--seed", "10"]).assert();
    run.success().stdout(contains("agree on 20 cases (seed 10)")).stderr("");

    let run =
        scratch.xtask(&["stress", "toy", "--seed", "10", "--against", WRONG_FROM_13]).assert();
    let answers =
        format!("Case 4 of 1000 differs.\nthe solver:\n    26\n`{WRONG_FROM_13}`:\n    0\n");
    let report = stdout_of(run.code(1).stdout(starts_with(answers)));
    let field = |name| report.lines().find_map(|line| line.strip_prefix(name)).unwrap();
    assert_eq!(fs::read_to_string(field("input: ")).unwrap(), "13\n");
    let again = shlex::split(field("repeat: cargo xtask ")).unwrap();
    scratch.xtask(&[]).args(again).assert().code(1).stdout(report);

    for (rival, verdict) in
        [("false", "crashed with exit status: 1"), ("sleep 600", "stopped after")]
    {
        let run =
            scratch.xtask(&["stress", "toy", "--time-limit", "1", "--against", rival]).assert();
        run.code(1).stdout(contains(verdict));
    }
    let run = scratch.xtask(&["stress", "toy", "--against", "./absent"]).assert();
    run.code(1).stderr(contains("cannot run ./absent"));
}

#[test]
fn bench_times_only_programs_that_agree() {
    let scratch = toy(&[("generate", GENERATOR), ("reference", SOLVER)]);
    let table = is_match(r"\nlarge( +[0-9.]+ +[0-9.]+ +[0-9.]+x){2}\ngeometric mean").unwrap();
    scratch.xtask(&["bench"]).assert().success().stdout(table.and(contains("the reference")));

    let run = scratch.xtask(&["bench", "toy", "--against", WRONG_FROM_13]).assert();
    run.code(1).stdout(contains("large").not()).stderr(contains("the answers differ on toy/large"));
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
