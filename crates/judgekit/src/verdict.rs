//! A program's verdict on a pair.

use std::time::Duration;

use anyhow::Result;

use crate::excerpt::last_words;
use crate::pairs::Pair;
use crate::{program, read_answer, Ending, Limits, Program, Standard};

/// What a judge would say.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs)]
pub enum Verdict {
    Accepted,
    Wrong,
    Crash,
    TimeOut,
    OutputLimit,
    CheckerFailed,
    NoInput,
    NoAnswer,
}

impl Verdict {
    /// As a report shows it, in at most 12 characters.
    pub fn word(self) -> &'static str {
        match self {
            Self::Accepted => "ok",
            Self::Wrong => "WRONG ANSWER",
            Self::Crash => "CRASH",
            Self::TimeOut => "TIME-OUT",
            Self::OutputLimit => "OUTPUT LIMIT",
            Self::CheckerFailed => "CHECKER FAIL",
            Self::NoInput => "NO .in",
            Self::NoAnswer => "NO .out",
        }
    }
}

/// A verdict with its evidence.
pub struct Judgement {
    /// The verdict.
    pub verdict: Verdict,
    /// The program's wall time, if it ran.
    pub time: Option<Duration>,
    /// For a failure, indented lines that say why, and show the end of standard error.
    pub details: String,
}

impl Pair {
    /// Runs `program` on the input, and holds its output to `standard`.
    pub fn judge(
        &self,
        program: &Program,
        standard: &Standard,
        time: Duration,
    ) -> Result<Judgement> {
        let missing = |verdict, error| {
            Ok(Judgement { verdict, time: None, details: format!("    {error:#}\n") })
        };
        let expected = match (program::open(&self.input), read_answer(&self.answer)) {
            (Err(error), _) => return missing(Verdict::NoInput, error),
            (_, Err(error)) => return missing(Verdict::NoAnswer, error),
            (_, Ok(expected)) => expected,
        };
        let mut limits = Limits::new(time);
        limits.output = limits.output.max(2 * expected.len());

        let run = program.run(Some(&self.input), limits)?;
        let (verdict, details) = match run.ending {
            Ending::Finished => {
                match standard.compare(&self.input, &run.stdout, &expected, limits)? {
                    (Verdict::Accepted, _) => (Verdict::Accepted, String::new()),
                    (verdict, why) => (verdict, why + &last_words(&run.stderr)),
                }
            }
            Ending::Crash(_) => (Verdict::Crash, run.describe()),
            Ending::TimeOut => (Verdict::TimeOut, run.describe()),
            Ending::Flood(..) => (Verdict::OutputLimit, run.describe()),
        };
        Ok(Judgement { verdict, time: Some(run.time), details })
    }
}
