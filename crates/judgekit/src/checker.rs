//! Programs that give a verdict, in the three conventions for calling them.

use std::path::Path;

use anyhow::Result;

use crate::excerpt::excerpt;
use crate::feedback::{number, Feedback};
use crate::verdict::UNKNOWN_FULL_SCORE;
use crate::{lines, Ending, Finding, Limits, Outcome, Program, Verdict};

/// The file that holds the solution's output, or that an interactor writes.
pub const OUTPUT: &str = ".output";

/// A program that judges an output, or that talks to a solution and judges that.
#[derive(Clone)]
pub enum Checker {
    /// It is called with INPUT, OUTPUT and ANSWER, and exits 0 to accept.
    Testlib(Program),
    /// It is called with INPUT, ANSWER and OUTPUT, and prints a score from 0 to 1.
    Cms(Program),
    /// It is called with INPUT, ANSWER, FEEDBACK_DIR and these flags, and exits 42 to accept.
    Kattis(Program, Vec<String>),
}

impl Checker {
    pub(crate) fn check(
        &self,
        input: &Path,
        [output, answer]: [&[u8]; 2],
        feedback: &Feedback,
        limits: Limits,
    ) -> Result<Finding> {
        let program = self.call(input, output, Some(answer), feedback)?;
        let stdin = matches!(self, Self::Kattis(..)).then(|| feedback.path(OUTPUT));
        Ok(self.finding("checker", program.run(stdin.as_deref(), limits)?, feedback))
    }

    /// Writes the files that it is to read, and gives it their paths.
    pub(crate) fn call(
        &self,
        input: &Path,
        output: &[u8],
        answer: Option<&[u8]>,
        feedback: &Feedback,
    ) -> Result<Program> {
        let input = std::path::absolute(input)?;
        // Validators append a file's name to the folder's path, so it must end in a separator.
        let folder = feedback.path("");
        let output_file = feedback.write(OUTPUT, output)?;
        let answer_file = feedback.write(".answer", answer.unwrap_or_default())?;
        Ok(match self {
            Self::Testlib(it) => {
                it.with_args([input, output_file]).with_args(answer.map(|_| answer_file))
            }
            Self::Cms(it) => it.with_args([input, answer_file, output_file]),
            Self::Kattis(it, flags) => it.with_args([input, answer_file, folder]).with_args(flags),
        })
    }

    pub(crate) fn exits_to_accept(&self, ending: Ending) -> bool {
        ending.code() == Some(if matches!(self, Self::Kattis(..)) { 42 } else { 0 })
    }

    /// What its `run` means. A message speaks of the program by its `role`.
    pub(crate) fn finding(&self, role: &str, run: Outcome, feedback: &Feedback) -> Finding {
        let said = || excerpt(&[&*feedback.message(), &run.stderr, &run.stdout].concat());
        let failure = |who: &str| {
            let message = excerpt(&feedback.message());
            Finding::new(
                Verdict::CheckerFailed,
                format!("    the {who}\n{}{message}", run.describe()),
            )
        };
        // testlib's `_pc(n)` exits with `n`, which may be 0, so only its message tells.
        let partial = testlib_score(&run, "partially correct (");
        if let (Self::Testlib(_), Some(score)) = (self, partial) {
            return Finding {
                score: Some(score.to_string()),
                ..Finding::new(Verdict::Wrong, said())
            };
        }
        let first_line = lines(&run.stdout).next().and_then(number);
        let share = number(&run.stdout).or(first_line.filter(|it| (0.0..=1.0).contains(it)));
        match (self, run.ending.code(), share) {
            (Self::Testlib(_), Some(0), Some(_)) => {
                let advice = "if the checker is for CMS, pass it with --cms-checker";
                Finding { advice: Some(advice.into()), ..failure("checker printed a score") }
            }
            (Self::Testlib(_), Some(0), None) | (Self::Kattis(..), Some(42), _) => {
                Finding::new(Verdict::Accepted, "")
            }
            // testlib's `quitp` gives points, and does not say how many there are in all.
            (Self::Testlib(_), Some(7), _) => Finding {
                score: testlib_score(&run, "points ").map(|it| it.to_string()),
                ..Finding::new(Verdict::Unjudged, UNKNOWN_FULL_SCORE.to_owned() + &said())
            },
            // testlib's 1 is a wrong answer, and 2 a wrong format.
            (Self::Testlib(_), Some(1 | 2), _) | (Self::Kattis(..), Some(43), _) => {
                Finding::new(Verdict::Wrong, said())
            }
            (Self::Cms(_), Some(0), Some(share)) => match Finding::scored(share, Some(1.0)) {
                right @ Finding { verdict: Verdict::Accepted, .. } => right,
                other => Finding { why: other.why + &excerpt(&run.stderr), ..other },
            },
            (Self::Testlib(_), ..) => failure(role),
            (Self::Cms(_), ..) => failure("checker did not exit 0 with a score from 0 to 1"),
            (Self::Kattis(..), ..) => failure("validator did not exit 42 or 43"),
        }
    }
}

/// The number that follows `prefix` at the start of a line of testlib's message.
fn testlib_score(run: &Outcome, prefix: &str) -> Option<f64> {
    run.ending.code()?;
    let message = String::from_utf8_lossy(&run.stderr);
    let rest = message.lines().find_map(|line| line.strip_prefix(prefix))?;
    number(rest.split([' ', ')']).next()?.as_bytes())
}
