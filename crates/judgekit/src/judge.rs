//! Runs a program on a pair, and gives a verdict.

use std::path::Path;

use anyhow::Result;

use crate::excerpt::{end_of_stderr, start_of_stdout, MOST_LINES};
use crate::feedback::Feedback;
use crate::files::{decoded_input, read_answer};
use crate::interaction::interact;
use crate::pairs::Pair;
use crate::{Finding, Outcome, Plan, Program, Verdict};

/// How much is shown of what the user is waiting to read.
const MOST_LINES_WANTED: usize = 200;

/// A verdict with its evidence.
pub struct Judgement {
    /// The verdict, and why.
    pub finding: Finding,
    /// The program's last pass, if it ran, with the time and memory of its heaviest.
    pub run: Option<Outcome>,
}

impl Judgement {
    /// For a failure, indented lines that say why, and show the end of standard error. If this is
    /// the only input, they show more of that, and even on a pass.
    pub fn details(&self, is_only_input: bool) -> String {
        if self.finding.verdict == Verdict::Accepted && !is_only_input {
            return String::new();
        }
        let most = if is_only_input { MOST_LINES_WANTED } else { MOST_LINES };
        let stderr = self.run.as_ref().map_or(&[][..], |run| &run.stderr);
        self.finding.why.clone() + &end_of_stderr(stderr, most)
    }
}

impl Pair {
    /// Runs `program` on the input, and then on each that the validator asks for.
    pub fn judge(&self, program: &Program, plan: &Plan) -> Result<Judgement> {
        let (expected, feedback) = (read_answer(&self.answer), Feedback::new()?);
        let input = match decoded_input(&self.input) {
            Ok(None) => self.input.clone(),
            Ok(Some(text)) => feedback.write(".decoded", text.as_bytes())?,
            Err(error) => {
                let finding = Finding::new(Verdict::NoInput, format!("    {error:#}\n"));
                return Ok(Judgement { finding, run: None });
            }
        };
        let program = program.with_args(&plan.spec.args);
        let pass = |input: &Path| run_pass(&program, plan, input, &expected, &feedback);
        let ((mut run, mut finding), mut passes) = (pass(&input)?, 1);
        while let Some(input) = feedback.take_next_input() {
            if finding.verdict != Verdict::Accepted {
                break;
            } else if passes == plan.passes {
                let why = "    the validator asks for more passes than the problem has\n";
                finding = Finding::new(Verdict::CheckerFailed, why);
                break;
            }
            let (next_run, next_finding) = pass(&input)?;
            (run, finding, passes) = (next_run.after(run), next_finding, passes + 1);
        }
        let mut finding = feedback.score(finding, plan.spec.full_score);
        if passes > 1 && finding.verdict != Verdict::Accepted {
            finding.why.insert_str(0, &format!("    in pass {passes}:\n"));
        }
        run.stdout = Vec::new();
        Ok(Judgement { finding, run: Some(run) })
    }
}

fn run_pass(
    program: &Program,
    plan: &Plan,
    input: &Path,
    expected: &Result<Vec<u8>>,
    feedback: &Feedback,
) -> Result<(Outcome, Finding)> {
    let (mut limits, answer) = (plan.limits, expected.as_deref().ok());
    limits.memory = limits.memory.or(Some(u64::MAX));
    if plan.spec.output.is_none() {
        limits.output = limits.output.max(2 * answer.map_or(0, <[u8]>::len));
    }
    if let Some(interactor) = &plan.interactor {
        return interact(program, interactor, (plan, limits), input, answer, feedback);
    }
    let run = program.run(Some(input), limits)?;
    let finding = match (expected, run.ending.verdict()) {
        (Ok(_), Some(verdict)) => Finding::new(verdict, run.result()),
        (Ok(expected), None) => plan.compare_in(feedback, input, &run.stdout, expected)?,
        (Err(error), failure) => {
            let failure = failure.map_or(String::new(), |_| run.result());
            let output = start_of_stdout(&run.stdout, MOST_LINES_WANTED);
            Finding::new(Verdict::NoAnswer, format!("    {error:#}\n{failure}{output}"))
        }
    };
    Ok((run, finding))
}
