//! Runs a program on a pair, and gives a verdict.

use std::path::Path;

use anyhow::Result;

use crate::excerpt::{end_of_stderr, start_of_stdout, MOST_LINES};
use crate::feedback::Feedback;
use crate::files::{decoded_input, read_answer};
use crate::interaction::interact;
use crate::pairs::Pair;
use crate::{Finding, Limits, Outcome, Program, Rule, Verdict};

/// How many lines are shown of a text that the user ran the program in order to read: the output
/// for an input with no answer, or the standard error for a lone input.
const MOST_LINES_WANTED: usize = 200;

/// Outside a package, only the validator knows how many passes a test has. This bound stops a
/// validator that asks for passes without end.
const MOST_PASSES: usize = 100;

/// A verdict with its evidence.
pub struct Judgement {
    /// The verdict, and why.
    pub finding: Finding,
    /// The program's run, unless the input could not be read. After several passes this is the last
    /// run, with the largest time and memory of them all.
    pub run: Option<Outcome>,
}

impl Judgement {
    /// For a failure, indented lines that say why, followed by the end of standard error. For the
    /// only input of a check, more of standard error is shown, even if the answer is right.
    pub fn details(&self, is_only_input: bool) -> String {
        if self.finding.verdict == Verdict::Accepted && !is_only_input {
            return String::new();
        }
        let most_lines = if is_only_input { MOST_LINES_WANTED } else { MOST_LINES };
        let stderr = self.run.as_ref().map_or(&[][..], |run| &run.stderr);
        self.finding.why_with_advice() + &end_of_stderr(stderr, most_lines)
    }
}

impl Pair {
    /// Runs `program` on the input. In a multi-pass problem, the program then runs on each further
    /// input that the validator makes.
    pub fn judge(&self, program: &Program, rule: &Rule) -> Result<Judgement> {
        let feedback = Feedback::new()?;
        let input = match decoded_input(&self.input) {
            Ok(None) => self.input.clone(),
            Ok(Some(text)) => feedback.write(".decoded", text.as_bytes())?,
            Err(error) => {
                let finding = Finding::new(Verdict::NoInput, format!("    {error:#}\n"));
                return Ok(Judgement { finding, run: None });
            }
        };
        let expected = read_answer(&self.answer);
        let program = program.with_args(&rule.spec.args);

        let (mut run, mut finding) = run_pass(&program, rule, &input, &expected, &feedback)?;
        let mut passes = 1;
        while finding.verdict == Verdict::Accepted {
            let Some(input) = feedback.take_next_input() else { break };
            if passes == rule.spec.most_passes.unwrap_or(MOST_PASSES) {
                let why = "    the validator asks for more passes than the problem has\n";
                finding = Finding::new(Verdict::CheckerFailed, why);
                break;
            }
            let (next_run, next_finding) = run_pass(&program, rule, &input, &expected, &feedback)?;
            run = next_run.after(run);
            finding = next_finding;
            passes += 1;
        }

        let mut finding = feedback.score(finding, rule.spec.full_score);
        if passes > 1 && finding.verdict != Verdict::Accepted {
            finding.why.insert_str(0, &format!("    in pass {passes}:\n"));
        }
        // The output has been judged, and it may be large.
        run.stdout = Vec::new();
        Ok(Judgement { finding, run: Some(run) })
    }
}

/// Runs `program` once. `expected` is an error if the answer file cannot be read.
fn run_pass(
    program: &Program,
    rule: &Rule,
    input: &Path,
    expected: &Result<Vec<u8>>,
    feedback: &Feedback,
) -> Result<(Outcome, Finding)> {
    let answer = expected.as_deref().ok();
    let limits = limits_of_pass(rule, answer.unwrap_or_default());
    if let Some(interactor) = &rule.interactor {
        return interact(program, interactor, rule, limits, input, answer, feedback);
    }

    let run = program.run(Some(input), limits)?;
    let finding = match (expected, run.ending.verdict()) {
        (Ok(expected), None) => rule.compare_in(feedback, input, &run.stdout, expected)?,
        (Ok(_), Some(failure)) => Finding::new(failure, run.result()),
        (Err(error), failure) => {
            let failure = if failure.is_some() { run.result() } else { String::new() };
            let output = start_of_stdout(&run.stdout, MOST_LINES_WANTED);
            Finding::new(Verdict::NoAnswer, format!("    {error:#}\n{failure}{output}"))
        }
    };
    Ok((run, finding))
}

fn limits_of_pass(rule: &Rule, answer: &[u8]) -> Limits {
    let mut limits = rule.limits;
    // A verdict shows the peak of memory, which is measured exactly only under some limit.
    limits.memory = limits.memory.or(Some(u64::MAX));
    // The default limit of output must leave room for a right answer, however long.
    if rule.spec.output.is_none() {
        limits.output = limits.output.max(2 * answer.len());
    }
    limits
}
