//! One project that grows by a contest every week. This file has what the tests below it share.

mod fixed_limits;
mod letters;
mod members;
mod pages;
mod season;
#[cfg(unix)]
mod undoing;

use std::fs::File;
use std::time::{Duration, SystemTime};

use assert_cmd::Command;
use serde_json::{json, Value};

use crate::listen::page;
use crate::scratch::Scratch;

const PRINTS_ONE: &str = "fn main() { print!(\"1\") }";

/// A page with a sample for each of the `answers`.
fn page_with(title: &str, url: &str, answers: &[u32]) -> Value {
    let sample = |answer: &u32| json!({"input": "1\n", "output": format!("{answer}\n")});
    let mut page = page(title, url);
    page["tests"] = answers.iter().map(sample).collect();
    page
}

/// The page of a problem such as `A. Sum` in a round on Codeforces.
fn in_round(round: u32, title: &str) -> Value {
    let letter = title.split('.').next().unwrap();
    page(title, &format!("https://codeforces.com/contest/{round}/problem/{letter}"))
}

/// Adds a pair with an empty input to `testdata/FOLDER`.
fn with_pair(scratch: Scratch, folder: &str, answer: &str) -> Scratch {
    scratch
        .with(&format!("testdata/{folder}/1.in"), "")
        .with(&format!("testdata/{folder}/1.out"), answer)
}

/// Makes it look as if the file was edited that many `days` from now.
fn edit(scratch: &Scratch, path: &str, days: u64) {
    let file = File::options().write(true).open(scratch.path(path)).unwrap();
    file.set_modified(SystemTime::now() + Duration::from_secs(24 * 60 * 60 * days)).unwrap();
}

/// A `check` of `name` that builds nothing, and so only shows which problem the name means.
fn ask(scratch: &Scratch, name: &str) -> Command {
    scratch.xtask(&["check", name, "--against", "echo 1"])
}

/// The problem whose pairs the `check` runs, or else its standard error.
fn answer_to(check: &mut Command) -> Result<String, String> {
    let output = check.output().unwrap();
    let stdout = String::from_utf8(output.stdout).unwrap();
    let verdict = stdout.lines().find(|line| line.contains(" ms "));
    match verdict.and_then(|line| line.rsplit(' ').next()?.rsplit_once('/')) {
        Some((problem, _pair)) => Ok(problem.into()),
        None => {
            assert_eq!(output.status.code(), Some(1));
            Err(String::from_utf8(output.stderr).unwrap())
        }
    }
}

#[track_caller]
fn assert_means(mut check: Command, problem: &str) {
    assert_eq!(answer_to(&mut check), Ok(problem.into()));
}

/// Asserts that the `check` runs nothing, and offers each of the `names`.
#[track_caller]
fn assert_refuses(mut check: Command, names: &[&str]) {
    let message = answer_to(&mut check).unwrap_err();
    assert!(message.contains("in full"), "{message}");
    assert!(names.iter().all(|name| message.contains(name)), "{message}");
}

#[cfg(unix)]
#[test]
fn checking_one_of_a_thousand_problems_takes_little_memory() {
    let mut scratch = with_pair(crate::listen::project(), "p1", "");
    for number in 0..1000 {
        scratch = scratch.with(&format!("src/bin/p{number}.rs"), "");
    }

    // The outer check measures the inner one.
    let inner = format!("'{}' check p1 --against cat >&2", env!("CARGO_BIN_EXE_xtask"));
    let mut outer = scratch.xtask(&["check", "p1", "--memory-limit", "100", "--against", &inner]);
    outer.assert().success();
}
