//! What `check` and `stress` say of a solution whose answers are right.

#![cfg(unix)]

use predicates::prelude::*;
use predicates::str::contains;

use crate::scratch::{is_match, Scratch};

/// The problem `toy`, whose two inputs have the answer 4.
fn solution(main: &str) -> Scratch {
    let scratch = Scratch::new(main, "pub struct Writer; impl Writer { pub fn stdout() {} }");
    ["a", "b"].iter().fold(scratch, |scratch, name| {
        scratch
            .with(&format!("testdata/toy/{name}.in"), "")
            .with(&format!("testdata/toy/{name}.out"), "4")
    })
}

#[test]
fn an_overflow_is_named_once_by_its_line_and_the_verdict_is_the_judges() {
    let main = |sum| {
        format!("fn main() {{ let all = std::hint::black_box([250_u8, 10]);\nprintln!(\"{{}}\", {sum}); }}")
    };
    let warning = |rest| {
        is_match(format!(
            r"^warning: crates/toy/src/main.rs:2:\d+: attempt to add with overflow.*{rest}\)\n$"
        ))
    };
    solution(&main("all.iter().sum::<u8>()"))
        .xtask(&["check"])
        .assert()
        .success()
        .stderr(warning("toy/a and 1 more"));

    let scratch = solution(&main("all[0] + all[1]"));
    let stress = ["stress", "toy", "--against", "echo 4", "--generator", "echo", "--cases", "3"];
    scratch.xtask(&stress).assert().success().stderr(warning("case 1 and 2 more"));
    let run = scratch.with("testdata/toy/b.out", "260").xtask(&["check"]).assert().code(1);
    run.stdout(contains("WRONG ANSWER")).stderr(warning("toy/a and 1 more"));
}

#[test]
fn warnings_of_runs_that_pass_are_folded_however_much_tracing_follows() {
    let main = r#"fn main() {
        eprintln!("warning: line {}: odd\n{}", std::process::id(), "tracing\n".repeat(30_000));
        println!("4");
    }"#;
    let run = solution(main).xtask(&["check"]).assert().success();
    run.stderr(is_match(r"^warning: line \d+: odd \(on toy/a and 1 more\)\n$"));
}

#[test]
fn only_real_code_that_prints_in_two_ways_gets_a_warning() {
    let clean = r#"// Not with println!("4").
        fn main() { gridkit::Writer::stdout(); std::io::Write::write(&mut std::io::stdout(), b"4").unwrap(); }
        #[test] fn test() { println!() }"#;
    solution(clean).xtask(&["check"]).assert().success().stderr("");
    let mixed = "fn main() { gridkit::Writer::stdout();\nprintln!(\"4\"); print!(\"\"); }";
    let run = solution(mixed).xtask(&["check"]).assert().success();
    run.stderr(
        contains("main.rs:2: print! and println! overtake").and(contains("warning").count(1)),
    );
}
