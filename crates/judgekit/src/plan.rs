//! How one input is judged, and what counts as a right answer.

use std::path::Path;

use anyhow::Result;

use crate::diff::{diff, differs_only_in_last_digits};
use crate::feedback::Feedback;
use crate::files::trim_end;
use crate::{Checker, Finding, Limits, Spec, Tolerance, Verdict};

/// What counts as a right answer.
#[derive(Clone)]
pub enum Comparison {
    /// The expected text: line by line, or with a tolerance word by word.
    Text(Option<Tolerance>),
    /// Whatever this accepts.
    Checker(Checker),
    /// Whatever a program accepts that the user has not named.
    Unknown {
        /// What to tell the user.
        advice: String,
        /// If so, the expected answer itself is surely right.
        is_pass_or_fail: bool,
    },
}

/// How one input is judged.
#[derive(Clone)]
pub struct Plan {
    /// With none, the interactor's word is final.
    pub comparison: Option<Comparison>,
    /// The program that the solution talks to.
    pub interactor: Option<Checker>,
    /// What the solution may take in each pass.
    pub limits: Limits,
    /// Lines that say which rule and which limits hold, where the user might not know.
    pub lines: Vec<String>,
    pub(crate) checker_limits: Limits,
    pub(crate) passes: usize,
    pub(crate) spec: Spec,
}

impl Plan {
    /// The same, for a run within other `limits` whose verdict is of no interest. Only a validator that leads to further
    /// passes still runs.
    pub fn unjudged(&self, limits: Limits) -> Self {
        let comparison = self.comparison.clone().filter(|_| self.spec.validation.is_multi_pass);
        Self { comparison, limits, ..self.clone() }
    }

    /// Judges the output `found` for `input`, in a problem of one pass.
    pub fn compare(&self, input: &Path, found: &[u8], expected: &[u8]) -> Result<Finding> {
        let feedback = Feedback::new()?;
        let finding = self.compare_in(&feedback, input, found, expected)?;
        Ok(match feedback.take_next_input() {
            Some(_) => {
                Finding::new(Verdict::CheckerFailed, "    only `check` runs a second pass\n")
            }
            None => feedback.score(finding, self.spec.full_score),
        })
    }

    pub(crate) fn compare_in(
        &self,
        feedback: &Feedback,
        input: &Path,
        found: &[u8],
        expected: &[u8],
    ) -> Result<Finding> {
        let by_text = |tolerance, otherwise| {
            let diff = diff(expected, found, tolerance);
            Finding::new(if diff.is_empty() { Verdict::Accepted } else { otherwise }, diff)
        };
        Ok(match &self.comparison {
            None => Finding::new(Verdict::Accepted, ""),
            Some(Comparison::Text(None)) if differs_only_in_last_digits(expected, found) => {
                let advice =
                    "    If the statement allows an error, pass it with --float-tolerance.\n";
                Finding::new(Verdict::Wrong, diff(expected, found, None) + advice)
            }
            Some(Comparison::Text(tolerance)) => by_text(*tolerance, Verdict::Wrong),
            Some(Comparison::Unknown { advice, is_pass_or_fail }) => {
                let mut finding = match *is_pass_or_fail && !trim_end(expected).is_empty() {
                    true => by_text(None, Verdict::Unjudged),
                    false => Finding::new(Verdict::Unjudged, ""),
                };
                if finding.verdict == Verdict::Unjudged {
                    finding.why.insert_str(0, &format!("    {advice}\n"));
                }
                finding
            }
            Some(Comparison::Checker(checker)) => {
                let check = |output, feedback| {
                    checker.check(input, [output, expected], feedback, self.checker_limits)
                };
                let (mut finding, fresh) = (check(found, feedback)?, Feedback::new()?);
                // An interpreter exits with the code of a wrong answer when its script has a fault.
                let is_comparable = finding.score.is_none() && !self.spec.validation.is_multi_pass;
                if finding.verdict == Verdict::Wrong
                    && is_comparable
                    && check(expected, &fresh)?.verdict != Verdict::Accepted
                {
                    finding.why +=
                        "    The checker refuses the expected answer too. Is it at fault?\n";
                }
                finding
            }
        })
    }
}
