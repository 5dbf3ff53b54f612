//! Runs a program on a pair, and gives a verdict.

use std::time::Duration;

use anyhow::Result;

use crate::excerpt::{end_of_stderr, start_of_stdout, MOST_LINES};
use crate::files::{open, read_answer};
use crate::interaction::interact;
use crate::pairs::Pair;
use crate::{Limits, Peak, Program, Rules, Verdict};

/// How much is shown of what the user is waiting to read.
const MOST_LINES_WANTED: usize = 200;

/// A verdict with its evidence.
pub struct Judgement {
    /// The verdict.
    pub verdict: Verdict,
    /// The program's wall time and peak memory, if it ran.
    pub usage: Option<(Duration, Peak)>,
    /// In a Kattis package, which rule was used, and where it comes from.
    pub rule: Option<String>,
    why: String,
    stderr: Vec<u8>,
}

impl Judgement {
    /// For a failure, indented lines that say why, and show the end of standard error. If this is
    /// the only input, they show more of that, and even on a pass.
    pub fn details(&self, is_only_input: bool) -> String {
        match (self.verdict, is_only_input) {
            (Verdict::Accepted, false) => String::new(),
            (_, false) => self.why.clone() + &end_of_stderr(&self.stderr, MOST_LINES),
            (_, true) => self.why.clone() + &end_of_stderr(&self.stderr, MOST_LINES_WANTED),
        }
    }
}

impl Pair {
    /// Runs `program` on the input, and judges what it does.
    pub fn judge(&self, program: &Program, rules: &Rules, mut limits: Limits) -> Result<Judgement> {
        let (rules, rule) = rules.for_input(&self.input)?;
        if let Err(error) = open(&self.input) {
            let (verdict, why) = (Verdict::NoInput, format!("    {error:#}\n"));
            return Ok(Judgement { verdict, usage: None, rule, why, stderr: Vec::new() });
        }
        let expected = read_answer(&self.answer);
        limits.output = limits.output.max(2 * expected.as_ref().map_or(0, Vec::len));

        let (run, (verdict, why)) = if let Some(interactor) = &rules.interactor {
            let (checker, answer) = (rules.comparison.as_ref(), expected.as_deref().ok());
            interact(program, interactor, checker, &self.input, answer, limits)?
        } else {
            let run = program.run(Some(&self.input), limits)?;
            let finding = match (expected, run.ending.verdict()) {
                (Ok(_), Some(verdict)) => (verdict, run.result()),
                (Ok(expected), None) => {
                    let comparison = rules.comparison.unwrap_or_default();
                    comparison.compare(&self.input, &run.stdout, &expected, limits)?
                }
                (Err(error), failure) => {
                    let failure = failure.map_or(String::new(), |_| run.result());
                    let output = start_of_stdout(&run.stdout, MOST_LINES_WANTED);
                    (Verdict::NoAnswer, format!("    {error:#}\n{failure}{output}"))
                }
            };
            (run, finding)
        };
        Ok(Judgement {
            verdict,
            usage: Some((run.time, run.memory)),
            rule,
            why,
            stderr: run.stderr,
        })
    }
}
