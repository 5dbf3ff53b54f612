//! What a judge would say.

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
            Self::NoInput => "NO .in",
            Self::NoAnswer => "NO .out",
        }
    }
}
