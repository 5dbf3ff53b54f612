//! Ways to start a solution as a process.

use std::io::{BufRead, BufReader, Write};
use std::process::{self, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, thread};

use assert_cmd::assert::Assert;
use assert_cmd::Command;

/// No wait is this long unless something hangs.
const HANG: Duration = Duration::from_secs(60);

/// The command that runs this program as the solution `name`.
fn solution(name: &str) -> process::Command {
    let mut command = process::Command::new(env::current_exe().unwrap());
    command.env("SOLUTION", name).env("RUST_BACKTRACE", "0");
    command
}

pub fn run(name: &str, input: impl Into<Vec<u8>>) -> Assert {
    let mut command = Command::from(solution(name));
    command.timeout(HANG).write_stdin(input).assert().append_context("solution", name.to_owned())
}

/// Gives the solution a FILE argument, which only the full form takes.
#[cfg(not(feature = "lean"))]
pub fn run_on_file(name: &str, file: &std::path::Path) -> Assert {
    Command::from(solution(name)).arg(file).timeout(HANG).assert()
}

/// Runs a shell `script`, in which `$0` is the solution.
#[cfg(unix)]
pub fn run_in_shell(script: &str, name: &str, input: impl Into<Vec<u8>>) -> Assert {
    let mut shell = Command::new("sh");
    shell.args(["-c", script]).arg(env::current_exe().unwrap()).env("SOLUTION", name);
    shell.timeout(HANG).write_stdin(input).assert()
}

/// Runs the solution with a limit on its address space, as some judges do.
#[cfg(target_os = "linux")]
pub fn run_in_address_space(kibibytes: usize, name: &str, input: impl Into<Vec<u8>>) -> Assert {
    run_in_shell(&format!(r#"ulimit -v {kibibytes} && exec "$0""#), name, input)
}

/// Plays the judge of a guessing game. The judge says that its number is from 1 to 1,000, and answers
/// each line "? N" with 1 if the number is larger than N, or else with 0.
///
/// The solution's input is never closed. So the game hangs if the solution holds back a question, or
/// waits for more input than it needs.
pub fn assert_guesses_the_number(name: &'static str) {
    const SECRET: u32 = 617;

    let (sender, outcome) = mpsc::channel();
    thread::spawn(move || {
        let mut child =
            solution(name).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut to_solution = child.stdin.take().unwrap();
        let from_solution = BufReader::new(child.stdout.take().unwrap());

        writeln!(to_solution, "1000").unwrap();
        let mut answers = Vec::new();
        for line in from_solution.lines().map(Result::unwrap) {
            match line.strip_prefix("? ") {
                Some(guess) => {
                    let is_larger = SECRET > guess.parse().unwrap();
                    writeln!(to_solution, "{}", u8::from(is_larger)).unwrap();
                }
                None => answers.push(line),
            }
        }
        sender.send((answers, child.wait().unwrap())).unwrap();
    });

    let (answers, status) = outcome.recv_timeout(HANG).expect("the game did not end");
    assert_eq!(answers, [SECRET.to_string()]);
    assert!(status.success(), "{status}");
}
