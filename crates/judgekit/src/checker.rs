//! Calls a program that gives a verdict, and reads that verdict.
//!
//! Three conventions are in use: those of testlib, of CMS and of Kattis. They differ in the order of
//! the arguments, and in how the program answers.

use std::path::Path;

use anyhow::Result;

use crate::excerpt::excerpt;
use crate::feedback::{number, Feedback};
use crate::verdict::UNKNOWN_FULL_SCORE;
use crate::{lines, Ending, Finding, Limits, Outcome, Program, Verdict};

/// The file that holds the solution's output, or that an interactor writes.
pub const OUTPUT: &str = ".output";

const TESTLIB_ACCEPTED: i32 = 0;
const TESTLIB_WRONG_ANSWER: i32 = 1;
const TESTLIB_WRONG_FORMAT: i32 = 2;
const TESTLIB_POINTS: i32 = 7;
const TESTLIB_OUTPUT_ENDED_EARLY: i32 = 8;

const KATTIS_ACCEPTED: i32 = 42;
const KATTIS_WRONG_ANSWER: i32 = 43;

/// A program that judges an output, or that talks to a solution and judges what it says.
#[derive(Clone)]
pub enum Checker {
    /// The program is called with INPUT, OUTPUT and ANSWER, and exits 0 to accept.
    Testlib(Program),
    /// The program is called with INPUT, ANSWER and OUTPUT, and prints a score from 0 to 1.
    Cms(Program),
    /// The program is called with INPUT, ANSWER, FEEDBACK_DIR and these flags. It reads the output
    /// from standard input, and exits 42 to accept.
    Kattis(Program, Vec<String>),
}

impl Checker {
    /// Has the checker judge `output`.
    pub(crate) fn check(
        &self,
        input: &Path,
        output: &[u8],
        answer: &[u8],
        feedback: &Feedback,
        limits: Limits,
    ) -> Result<Finding> {
        let program = self.prepare(input, output, Some(answer), feedback)?;
        let run = match self {
            Self::Kattis(..) => program.run(Some(&feedback.path(OUTPUT)), limits)?,
            Self::Testlib(_) | Self::Cms(_) => program.run(None, limits)?,
        };
        Ok(self.finding("checker", &run, feedback))
    }

    /// Writes the files that the checker is to read, and returns its program with their paths.
    pub(crate) fn prepare(
        &self,
        input: &Path,
        output: &[u8],
        answer: Option<&[u8]>,
        feedback: &Feedback,
    ) -> Result<Program> {
        let input = std::path::absolute(input)?;
        let output_file = feedback.write(OUTPUT, output)?;
        let answer_file = feedback.write(".answer", answer.unwrap_or_default())?;

        Ok(match self {
            Self::Testlib(program) if answer.is_none() => program.with_args([input, output_file]),
            Self::Testlib(program) => program.with_args([input, output_file, answer_file]),
            Self::Cms(program) => program.with_args([input, answer_file, output_file]),
            Self::Kattis(program, flags) => {
                // Validators append a file's name to this path, so it must end in a separator.
                let folder = feedback.path("");
                program.with_args([input, answer_file, folder]).with_args(flags)
            }
        })
    }

    /// Whether the checker has ended with the exit code that accepts.
    pub(crate) fn exits_to_accept(&self, ending: Ending) -> bool {
        match self {
            Self::Kattis(..) => ending.code() == Some(KATTIS_ACCEPTED),
            Self::Testlib(_) | Self::Cms(_) => ending == Ending::Finished,
        }
    }

    /// What the checker's `run` means. A message calls a testlib program by its `role`, which is
    /// "checker" or "interactor".
    pub(crate) fn finding(&self, role: &str, run: &Outcome, feedback: &Feedback) -> Finding {
        let reply = Reply { run, message: feedback.message() };
        match self {
            Self::Testlib(_) => reply.read_as_testlib(role),
            Self::Cms(_) => reply.read_as_cms(),
            Self::Kattis(..) => reply.read_as_kattis(),
        }
    }
}

/// A checker's run, and the message that it has left in its feedback folder.
struct Reply<'a> {
    run: &'a Outcome,
    message: Vec<u8>,
}

impl Reply<'_> {
    fn read_as_testlib(&self, role: &str) -> Finding {
        // testlib's `_pc(n)` exits with `n`, which may be 0, so only its message tells.
        if let Some(score) = self.testlib_score("partially correct (") {
            return Finding { score: Some(score), ..self.refusal() };
        }
        match self.run.ending.code() {
            // A CMS checker always exits 0, so taken for testlib's it would accept everything.
            Some(TESTLIB_ACCEPTED) if self.cms_score().is_some() => Finding {
                advice: Some("if the checker is for CMS, pass it with --cms-checker".into()),
                ..self.failure("checker printed a score")
            },
            Some(TESTLIB_ACCEPTED) => Finding::new(Verdict::Accepted, ""),
            Some(TESTLIB_WRONG_ANSWER | TESTLIB_WRONG_FORMAT | TESTLIB_OUTPUT_ENDED_EARLY) => {
                self.refusal()
            }
            // testlib's `quitp` gives points, and does not say how many there are in all.
            Some(TESTLIB_POINTS) => Finding {
                score: self.testlib_score("points "),
                ..Finding::new(Verdict::Unjudged, UNKNOWN_FULL_SCORE.to_owned() + &self.text())
            },
            _ => self.failure(&format!("{role} failed")),
        }
    }

    fn read_as_cms(&self) -> Finding {
        let (Ending::Finished, Some(score)) = (self.run.ending, self.cms_score()) else {
            return self.failure("checker did not exit 0 with a score from 0 to 1");
        };
        let mut finding = Finding::scored(score, Some(1.0));
        if finding.verdict != Verdict::Accepted {
            finding.why += &excerpt(&self.run.stderr);
        }
        finding
    }

    fn read_as_kattis(&self) -> Finding {
        match self.run.ending.code() {
            Some(KATTIS_ACCEPTED) => Finding::new(Verdict::Accepted, ""),
            Some(KATTIS_WRONG_ANSWER) => self.refusal(),
            _ => self.failure("validator did not exit 42 or 43"),
        }
    }

    /// The number that follows `prefix` at the start of a line of testlib's message.
    fn testlib_score(&self, prefix: &str) -> Option<String> {
        // The message of a checker that was stopped or killed does not count.
        self.run.ending.code()?;
        let message = String::from_utf8_lossy(&self.run.stderr);
        let rest = message.lines().find_map(|line| line.strip_prefix(prefix))?;
        let word = rest.split([' ', ')']).next()?;
        Some(number(word.as_bytes())?.to_string())
    }

    /// The number that is all of the checker's output, or a first line from 0 to 1 before other text.
    fn cms_score(&self) -> Option<f64> {
        let first_line = lines(&self.run.stdout).next().and_then(number);
        number(&self.run.stdout).or(first_line.filter(|score| (0.0..=1.0).contains(score)))
    }

    /// The start of all that the checker has written, indented.
    fn text(&self) -> String {
        excerpt(&[&self.message[..], &self.run.stderr, &self.run.stdout].concat())
    }

    fn refusal(&self) -> Finding {
        Finding::new(Verdict::Wrong, self.text())
    }

    /// The finding that the checker itself has failed. `what_happened` is a clause that follows the
    /// word "the", such as "checker printed a score".
    fn failure(&self, what_happened: &str) -> Finding {
        let run = self.run.describe();
        let why = format!("    the {what_happened}\n{run}{}", excerpt(&self.message));
        Finding::new(Verdict::CheckerFailed, why)
    }
}
