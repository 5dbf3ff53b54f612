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
            r"(?m)^warning: crates/toy/src/main.rs:2:\d+: attempt to add with overflow.*{rest}\)\n$"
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
fn each_place_is_named_even_after_a_time_out() {
    let main =
        "fn main() { let all = std::fs::read(\"/dev/stdin\").unwrap(); while all.is_empty() {}
        let first: u8 = all[..2].iter().sum();
        let second: u8 = all[2..].iter().sum();
        println!(\"{}\", (first | second | 4) & 4); }";
    let scratch = solution(main).with("testdata/toy/b.in", [200, 200, 0, 0]);
    let scratch =
        scratch.with("testdata/toy/c.in", [0, 0, 200, 200]).with("testdata/toy/c.out", "4");
    let run = scratch.xtask(&["check", "--time-limit", "0.2"]).assert().code(1);
    run.stdout(contains("2 passed, 1 failed")).stderr(is_match(
        r"^warning: crates/toy/src/main.rs:2:.*toy/b\)\nwarning: crates/toy/src/main.rs:3:.*toy/c\)\n$",
    ));
}

#[test]
fn the_verdict_comes_from_one_run_with_no_checks_whatever_the_profile_says() {
    let main = r#"fn main() {
        debug_assert!(false);
        let path = format!("run-{}", std::process::id());
        std::fs::write(path, (std::hint::black_box(250_u8) + 10).to_string()).unwrap();
        std::process::exit(3)
    }"#;
    let checks = "overflow-checks = true\ndebug-assertions = true";
    let profiles = format!(
        "[profile.release]\n{checks}\n[profile.release.package.toy]\n{checks}\n[workspace]"
    );
    let scratch = solution(main).changed("Cargo.toml", "[workspace]", &profiles);
    scratch.xtask(&["check"]).assert().code(1).stdout(contains("exit status: 3").count(2));
    let files = scratch.path("").read_dir().unwrap().map(|it| it.unwrap().file_name());
    assert_eq!(files.filter(|it| it.to_string_lossy().starts_with("run-")).count(), 2);
}

#[test]
fn a_flat_file_runs_as_on_a_judge() {
    let main = r#"fn main() {
        let is_local = cfg!(feature = "local") || !cfg!(ONLINE_JUDGE);
        print!("{}", if is_local { std::fs::read_to_string("answer").unwrap() } else { "4".into() });
    }"#;
    let features =
        "[features]\ndefault = ['local']\nlocal = []\n[lints.rust]\nunexpected_cfgs = 'allow'";
    let scratch = solution(main).with_package("toy", features).with("answer", "4");
    scratch.xtask(&["check", "--flat"]).assert().code(1).stdout(contains("CRASH").count(2));
    scratch.xtask(&["flatten", "toy"]).assert().code(1).stderr(contains("--no-default-features"));
    scratch.xtask(&["check", "--flat", "--no-default-features"]).assert().success();
}

#[test]
fn stress_does_not_take_silence_for_agreement() {
    let stress = |main, rival| {
        solution(main)
            .xtask(&["stress", "toy", "--generator", "echo", "--cases", "3", "--against", rival])
            .assert()
    };
    stress("fn main() {}", "true").code(1).stderr(contains("neither program printed"));
    stress("fn main() { print!(\"4\") }", "echo 4")
        .success()
        .stderr(contains("answers were the same"));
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
