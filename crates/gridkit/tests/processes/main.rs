//! Solutions as processes, in the full form and, from the package `gridkit-lean`, in the lean one.
//!
//! They read the command line, so this test is a program without a harness. It runs itself as the
//! solution that `SOLUTION` names.

#[cfg(feature = "lean")]
extern crate gridkit_lean as gridkit;

mod entry_points;
mod output;
mod prelude;

use std::env;
use std::io::{BufRead, BufReader, Write};
use std::process::{self, ExitCode, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use assert_cmd::assert::Assert;
use assert_cmd::Command;

const IS_FULL: bool = cfg!(not(feature = "lean"));

/// No wait is this long unless something hangs.
const HANG: Duration = Duration::from_secs(60);

fn main() -> ExitCode {
    match env::var("SOLUTION").as_deref().map(|it| it.split_once(": ").unwrap()) {
        Ok(("entry", name)) => return entry_points::solve(name),
        Ok(("output", name)) => output::solve(name),
        Ok((_, name)) => prelude::solve(name),
        Err(_) if env::args().any(|arg| arg == "--list") => {}
        Err(_) => {
            entry_points::test();
            output::test();
            prelude::test();
        }
    }
    ExitCode::SUCCESS
}

fn solution(name: &str) -> process::Command {
    let mut command = process::Command::new(env::current_exe().unwrap());
    command.env("SOLUTION", name).env("RUST_BACKTRACE", "0");
    command
}

fn run(name: &str, input: impl Into<Vec<u8>>) -> Assert {
    Command::from(solution(name)).timeout(HANG).write_stdin(input).assert()
}

/// Runs a shell `script`, in which `$0` is the solution.
fn run_in_shell(script: &str, name: &str, input: impl Into<Vec<u8>>) -> Assert {
    let mut shell = Command::new("sh");
    shell.args(["-c", script]).arg(env::current_exe().unwrap()).env("SOLUTION", name);
    shell.timeout(HANG).write_stdin(input).assert()
}

fn run_in_address_space(kibibytes: usize, name: &str, input: impl Into<Vec<u8>>) -> Assert {
    run_in_shell(&format!(r#"ulimit -v {kibibytes} && exec "$0""#), name, input)
}

/// Plays the judge of a number from 1 to 1,000, and never closes the solution's input.
fn assert_guesses_the_number(name: &'static str) {
    let (report, verdict) = mpsc::channel();
    std::thread::spawn(move || {
        let mut child =
            solution(name).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut to_solver = child.stdin.take().unwrap();
        writeln!(to_solver, "1000").unwrap();
        let mut answers = Vec::new();
        for line in BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap) {
            match line.strip_prefix("? ").map(|it| it.parse::<u32>().unwrap()) {
                Some(asked) => writeln!(to_solver, "{}", u8::from(617 > asked)).unwrap(),
                None => answers.push(line),
            }
        }
        report.send((answers, child.wait().unwrap().success())).unwrap();
    });
    assert_eq!(verdict.recv_timeout(HANG), Ok((vec!["617".into()], true)), "{name}");
}
