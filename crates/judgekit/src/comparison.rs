//! What counts as a right answer.

use std::path::Path;

use anyhow::Result;

use crate::diff::diff;
use crate::{Checker, Limits, Tolerance, Verdict};

/// What counts as a right answer.
#[derive(Clone)]
pub enum Comparison {
    /// The expected text: line by line, or with a tolerance word by word.
    Text(Option<Tolerance>),
    /// Whatever this accepts.
    Checker(Checker),
}

impl Default for Comparison {
    fn default() -> Self {
        Self::Text(None)
    }
}

impl Comparison {
    /// The verdict on the output `found` for `input`, and unless it is accepted, why.
    pub fn compare(
        &self,
        input: &Path,
        found: &[u8],
        expected: &[u8],
        limits: Limits,
    ) -> Result<(Verdict, String)> {
        let check = |output| match self {
            Self::Checker(it) => it.check(input, output, expected, limits),
            Self::Text(tolerance) => {
                let diff = diff(expected, output, *tolerance);
                Ok((if diff.is_empty() { Verdict::Accepted } else { Verdict::Wrong }, diff))
            }
        };
        let (verdict, mut why) = check(found)?;
        // An interpreter exits with the code of a wrong answer when its script has a fault.
        if verdict == Verdict::Wrong && check(expected)?.0 != Verdict::Accepted {
            why += "    The checker refuses the expected answer too. Is it at fault?\n";
        }
        Ok((verdict, why))
    }
}
