//! What a judge would say.

pub const UNKNOWN_FULL_SCORE: &str =
    "    the full score is not known, so compare this one with the statement\n";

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
    /// As a report shows it, in at most 12 characters.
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
    /// Indented lines that say why, unless it is accepted.
    pub why: String,
    /// The points that a checker gave, such as `3 of 10`.
    pub score: Option<String>,
}

impl Finding {
    pub(crate) fn new(verdict: Verdict, why: impl Into<String>) -> Self {
        Self { verdict, why: why.into(), score: None }
    }

    /// An output that was given `points` is right if those are the `full` points, or if those are
    /// infinite, which means that any score will do.
    pub(crate) fn scored(points: f64, full: Option<f64>) -> Self {
        let bound = full.filter(|it| it.is_finite());
        let score = bound.map_or(points.to_string(), |full| format!("{points} of {full}"));
        // A checker may print as few as six digits.
        let (verdict, why) = match bound {
            Some(full) if points > full * (1.0 + 1e-5) || points < 0.0 => {
                (Verdict::CheckerFailed, "    the score is out of range\n")
            }
            Some(full) if points < full * (1.0 - 1e-5) => {
                (Verdict::Wrong, "    less than the full points\n")
            }
            _ if full.is_none() => (Verdict::Unjudged, UNKNOWN_FULL_SCORE),
            _ => (Verdict::Accepted, ""),
        };
        Self { verdict, why: why.into(), score: Some(score) }
    }
}
