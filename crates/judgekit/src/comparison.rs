//! Decides whether the output of a finished run is a right answer.

use std::path::Path;

use anyhow::Result;

use crate::diff::{diff, differs_only_in_last_digits};
use crate::feedback::Feedback;
use crate::files::trim_end;
use crate::{Checker, Finding, Rule, Tolerance, Verdict};

/// What counts as a right answer.
#[derive(Clone)]
pub enum Comparison {
    /// The expected text, line by line.
    Lines,
    /// The expected text, word by word, where a word may differ within this tolerance.
    Words(Tolerance),
    /// Whatever this checker accepts.
    Checker(Checker),
    /// The problem has a checker of its own, which the user has not named.
    Unknown {
        /// Tells the user how to name the checker.
        advice: String,
    },
}

impl Rule {
    /// Judges the output `found` for `input`, in a problem of one pass.
    pub fn compare(&self, input: &Path, found: &[u8], expected: &[u8]) -> Result<Finding> {
        let feedback = Feedback::new()?;
        let finding = self.compare_in(&feedback, input, found, expected)?;
        if feedback.take_next_input().is_some() {
            let why = "    only `check` runs a second pass\n";
            return Ok(Finding::new(Verdict::CheckerFailed, why));
        }
        Ok(feedback.score(finding, self.spec.full_score))
    }

    /// Judges the output of one pass. A checker leaves its files in `feedback`.
    pub(crate) fn compare_in(
        &self,
        feedback: &Feedback,
        input: &Path,
        found: &[u8],
        expected: &[u8],
    ) -> Result<Finding> {
        Ok(match &self.comparison {
            None => Finding::new(Verdict::Accepted, ""),
            Some(Comparison::Lines) => compare_lines(found, expected),
            Some(Comparison::Words(tolerance)) => compare_text(found, expected, Some(*tolerance)),
            Some(Comparison::Checker(checker)) => {
                self.ask_checker(checker, feedback, input, found, expected)?
            }
            Some(Comparison::Unknown { advice }) => {
                self.compare_without_checker(advice, found, expected)
            }
        })
    }

    fn ask_checker(
        &self,
        checker: &Checker,
        feedback: &Feedback,
        input: &Path,
        found: &[u8],
        expected: &[u8],
    ) -> Result<Finding> {
        let check = |output: &[u8], feedback: &Feedback| {
            checker.check(input, output, expected, feedback, self.checker_limits)
        };
        let mut finding = check(found, feedback)?;

        // When a script has a fault, its interpreter exits with the code of a wrong answer. Such a
        // checker gives itself away by refusing the expected answer. That answer need not be right,
        // though, where there are points or several passes, or where it is an empty placeholder.
        let is_plain_refusal = finding.verdict == Verdict::Wrong
            && finding.score.is_none()
            && !self.spec.is_multi_pass
            && !trim_end(expected).is_empty();
        if is_plain_refusal && check(expected, &Feedback::new()?)?.verdict != Verdict::Accepted {
            finding.why += "    The checker refuses the expected answer too. Is it at fault?\n";
        }
        Ok(finding)
    }

    /// Without the problem's checker, only the expected answer itself is known to be right.
    fn compare_without_checker(&self, advice: &str, found: &[u8], expected: &[u8]) -> Finding {
        // The expected answer may earn less than the full points, and an empty one is a placeholder.
        let is_expected_right = !self.spec.is_scored && !trim_end(expected).is_empty();
        let difference =
            if is_expected_right { diff(expected, found, None) } else { String::new() };
        if is_expected_right && difference.is_empty() {
            return Finding::new(Verdict::Accepted, "");
        }
        Finding { advice: Some(advice.into()), ..Finding::new(Verdict::Unjudged, difference) }
    }
}

fn compare_lines(found: &[u8], expected: &[u8]) -> Finding {
    let mut finding = compare_text(found, expected, None);
    if finding.verdict == Verdict::Wrong && differs_only_in_last_digits(expected, found) {
        let advice = "if the statement allows an error, pass it with --float-tolerance";
        finding.advice = Some(advice.into());
    }
    finding
}

fn compare_text(found: &[u8], expected: &[u8], tolerance: Option<Tolerance>) -> Finding {
    let difference = diff(expected, found, tolerance);
    let verdict = if difference.is_empty() { Verdict::Accepted } else { Verdict::Wrong };
    Finding::new(verdict, difference)
}
