//! The verdicts that a judge gives.

pub const UNKNOWN_FULL_SCORE: &str =
    "    the full score is not known, so compare this one with the statement\n";

/// The relative error that a score may have, since a checker may print as few as six digits.
const SCORE_ERROR: f64 = 1e-5;

/// What a judge would say.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs)]
pub enum Verdict {
    Accepted,
    Wrong,
    Crash,
    TimeOut,
    MemoryLimit,
    OutputLimit,
    CheckerFailed,
    Unjudged,
    NoInput,
    NoAnswer,
}

impl Verdict {
    /// The verdict as a report shows it, in at most 12 characters.
    pub fn word(self) -> &'static str {
        match self {
            Self::Accepted => "ok",
            Self::Wrong => "WRONG ANSWER",
            Self::Crash => "CRASH",
            Self::TimeOut => "TIME-OUT",
            Self::MemoryLimit => "MEMORY LIMIT",
            Self::OutputLimit => "OUTPUT LIMIT",
            Self::CheckerFailed => "CHECKER FAIL",
            Self::Unjudged => "UNJUDGED",
            Self::NoInput => "NO .in",
            Self::NoAnswer => "NO .out",
        }
    }
}

/// A verdict on one output.
pub struct Finding {
    /// The verdict.
    pub verdict: Verdict,
    /// Indented lines that say why, unless the output is accepted.
    pub why: String,
    /// The points that a checker gave, such as `3 of 10`.
    pub score: Option<String>,
    /// Which flag may give a better verdict. It stands apart from `why`, so that a report on many
    /// pairs can say it once.
    pub advice: Option<String>,
}

impl Finding {
    pub(crate) fn new(verdict: Verdict, why: impl Into<String>) -> Self {
        Self { verdict, why: why.into(), score: None, advice: None }
    }

    /// The lines of `why`, and then the advice.
    pub fn why_with_advice(&self) -> String {
        match &self.advice {
            Some(advice) => format!("{}    {advice}\n", self.why),
            None => self.why.clone(),
        }
    }

    /// The finding on an output that was given `points`. The output is right if it has the
    /// `full_score`, or if the full score is infinite, which means that any score will do.
    pub(crate) fn scored(points: f64, full_score: Option<f64>) -> Self {
        let (verdict, why) = match full_score {
            None => (Verdict::Unjudged, UNKNOWN_FULL_SCORE),
            Some(full) if !full.is_finite() => (Verdict::Accepted, ""),
            Some(full) if points < 0.0 || points > full * (1.0 + SCORE_ERROR) => {
                (Verdict::CheckerFailed, "    the score is out of range\n")
            }
            Some(full) if points < full * (1.0 - SCORE_ERROR) => {
                (Verdict::Wrong, "    less than the full points\n")
            }
            Some(_) => (Verdict::Accepted, ""),
        };
        let score = match full_score {
            Some(full) if full.is_finite() => format!("{points} of {full}"),
            _ => points.to_string(),
        };
        Self { score: Some(score), ..Self::new(verdict, why) }
    }
}
