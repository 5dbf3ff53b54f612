//! Runs a program on a pair, and gives a verdict.

use std::time::Duration;

use anyhow::Result;

use crate::excerpt::end_of_stderr;
use crate::files::{open, read_answer};
use crate::pairs::Pair;
use crate::{Comparison, Ending, Limits, Peak, Program, Verdict};

/// A verdict with its evidence.
pub struct Judgement {
    /// The verdict.
    pub verdict: Verdict,
    /// The program's wall time and peak memory, if it ran.
    pub usage: Option<(Duration, Peak)>,
    /// For a failure, indented lines that say why, and show the end of standard error.
    pub details: String,
}

impl Pair {
    /// Runs `program` on the input, and judges its output.
    pub fn judge(
        &self,
        program: &Program,
        comparison: &Comparison,
        mut limits: Limits,
    ) -> Result<Judgement> {
        let missing = |verdict, error| {
            Ok(Judgement { verdict, usage: None, details: format!("    {error:#}\n") })
        };
        let expected = match (open(&self.input), read_answer(&self.answer)) {
            (Err(error), _) => return missing(Verdict::NoInput, error),
            (_, Err(error)) => return missing(Verdict::NoAnswer, error),
            (_, Ok(expected)) => expected,
        };
        limits.output = limits.output.max(2 * expected.len());

        let run = program.run(Some(&self.input), limits)?;
        let (verdict, details) = match run.ending {
            Ending::Finished => {
                match comparison.compare(&self.input, &run.stdout, &expected, limits)? {
                    (Verdict::Accepted, _) => (Verdict::Accepted, String::new()),
                    (verdict, why) => (verdict, why + &end_of_stderr(&run.stderr)),
                }
            }
            Ending::Crash(_) => (Verdict::Crash, run.describe()),
            Ending::TimeOut => (Verdict::TimeOut, run.describe()),
            Ending::MemoryLimit(_) => (Verdict::MemoryLimit, run.describe()),
            Ending::OutputLimit(..) => (Verdict::OutputLimit, run.describe()),
        };
        Ok(Judgement { verdict, usage: Some((run.time, run.memory)), details })
    }
}
