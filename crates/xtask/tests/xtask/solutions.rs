//! What `check` and `stress` say of a solution whose answers are right.

#![cfg(unix)]

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;

use crate::scratch::{is_match, Scratch};

/// The problem `toy`, whose inputs `a` and `b` are empty and have the answer 4.
fn solution(main: &str) -> Scratch {
    Scratch::new(main, "pub struct Writer; impl Writer { pub fn stdout() {} }")
        .with("testdata/toy/a.in", "")
        .with("testdata/toy/a.out", "4")
        .with("testdata/toy/b.in", "")
        .with("testdata/toy/b.out", "4")
}

/// Runs `stress` on three cases.
fn stress(scratch: &Scratch, rival: &str) -> Assert {
    let args = ["stress", "toy", "--generator", "echo", "--cases", "3", "--against", rival];
    scratch.xtask(&args).assert()
}

/// A solution whose line 2 prints `sum`, which adds up the bytes 250 and 10 in `all`.
fn overflowing(sum: &str) -> Scratch {
    solution(&format!(
        r#"fn main() {{ let all = std::hint::black_box([250_u8, 10]);
        println!("{{}}", {sum}); }}"#
    ))
}

/// Matches a standard error that ends with the warning for that overflow, on these `inputs`.
fn warns_of_overflow(inputs: &str) -> impl Predicate<str> {
    is_match(format!(
        r"(?m)^warning: crates/toy/src/main.rs:2:\d+: attempt to add with overflow.*{inputs}\)\n$"
    ))
}

#[test]
fn an_overflow_inside_std_is_named_once_by_the_solutions_line() {
    let run = overflowing("all.iter().sum::<u8>()").xtask(&["check"]).assert();
    run.success().stderr(warns_of_overflow("toy/a and 1 more"));
}

#[test]
fn stress_warns_of_an_overflow_too() {
    let run = stress(&overflowing("all[0] + all[1]"), "echo 4");
    run.success().stderr(warns_of_overflow("case 1 and 2 more"));
}

#[test]
fn an_overflow_is_a_wrong_answer_as_on_a_judge_and_not_a_crash() {
    let scratch = overflowing("all[0] + all[1]").with("testdata/toy/b.out", "260");
    let run = scratch.xtask(&["check"]).assert().code(1);
    run.stdout(contains("WRONG ANSWER")).stderr(warns_of_overflow("toy/a and 1 more"));
}

#[test]
fn each_overflowing_line_is_named_even_after_a_time_out() {
    let main = r#"fn main() { let all = std::fs::read("/dev/stdin").unwrap(); while all.is_empty() {}
        let first: u8 = all[..2].iter().sum();
        let second: u8 = all[2..].iter().sum();
        println!("{}", (first | second | 4) & 4); }"#;
    let scratch = solution(main)
        .with("testdata/toy/b.in", [200, 200, 0, 0])
        .with("testdata/toy/c.in", [0, 0, 200, 200])
        .with("testdata/toy/c.out", "4");

    let run = scratch.xtask(&["check", "--time-limit", "0.2"]).assert().code(1);
    let first = r"warning: crates/toy/src/main.rs:2:.*toy/b\)\n";
    let second = r"warning: crates/toy/src/main.rs:3:.*toy/c\)\n";
    run.stdout(contains("2 passed, 1 failed")).stderr(is_match(format!("^{first}{second}$")));
}

#[test]
fn the_verdict_comes_from_one_run_with_no_checks_whatever_the_profile_says() {
    // Each run that gets past the assertion and the overflow leaves a file.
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
    let names = scratch.path("").read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(names.filter(|name| name.to_string_lossy().starts_with("run-")).count(), 2);
}

#[test]
fn a_flat_file_runs_as_on_a_judge() {
    let main = r#"fn main() {
        let is_local = cfg!(feature = "local") || !cfg!(ONLINE_JUDGE);
        let answer = if is_local { std::fs::read_to_string("answer").unwrap() } else { "4".into() };
        print!("{answer}");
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
    stress(&solution("fn main() {}"), "true").code(1).stderr(contains("neither program printed"));
}

#[test]
fn stress_warns_if_the_answer_never_varies() {
    let run = stress(&solution(r#"fn main() { print!("4") }"#), "echo 4");
    run.success().stderr(contains("answers were the same"));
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
fn printing_both_with_a_writer_and_with_println_gets_one_warning() {
    let main = r#"fn main() { gridkit::Writer::stdout();
        println!("4"); print!(""); }"#;
    let run = solution(main).xtask(&["check"]).assert().success();
    run.stderr(contains("main.rs:2: print! and println! overtake"))
        .stderr(contains("warning").count(1));
}

#[test]
fn println_in_a_comment_or_a_test_gets_no_warning() {
    let main = r#"// Not with println!("4").
        fn main() {
            gridkit::Writer::stdout();
            std::io::Write::write(&mut std::io::stdout(), b"4").unwrap();
        }
        #[test] fn test() { println!() }"#;
    solution(main).xtask(&["check"]).assert().success().stderr("");
}
