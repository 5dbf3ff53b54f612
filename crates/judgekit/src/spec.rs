//! What a problem asks of its judge, as its package or a manifest says.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{bail, Result};
use itertools::Itertools;

/// What a problem asks of its judge, for one input.
#[derive(Clone, Default)]
pub struct Spec {
    /// Whether it takes more than comparing text.
    pub validation: Validation,
    /// With these, it is judged as on Kattis. They go to its validator, or to the default rule.
    pub flags: Option<Vec<String>>,
    /// The arguments of the solution.
    pub args: Vec<String>,
    /// Its limit of time, and the file that has that.
    pub time: Option<(Duration, &'static str)>,
    /// The same for memory, in bytes.
    pub memory: Option<(u64, &'static str)>,
    /// The limit of time of its checker or its interactor.
    pub(crate) checker_time: Option<Duration>,
    /// Its limit of output, in bytes.
    pub output: Option<u64>,
    /// The most times that the solution is run.
    pub passes: Option<usize>,
    /// The points of a perfect output, if they are known. They are infinite if any score will do.
    pub full_score: Option<f64>,
    /// The files that the flags are in.
    pub(crate) source: String,
    /// Where its own judge is.
    pub(crate) own_judge: Option<PathBuf>,
}

/// The ways in which a problem takes more than comparing text. Its text is a list of words.
#[derive(Clone, Copy, Default, PartialEq)]
#[expect(missing_docs)]
pub struct Validation {
    pub is_custom: bool,
    pub is_interactive: bool,
    pub is_multi_pass: bool,
    pub is_scored: bool,
}

impl Validation {
    /// All that either of the two asks for.
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            is_custom: self.is_custom || other.is_custom,
            is_interactive: self.is_interactive || other.is_interactive,
            is_multi_pass: self.is_multi_pass || other.is_multi_pass,
            is_scored: self.is_scored || other.is_scored,
        }
    }

    /// The same, with what one of Kattis's words for a `type` or a `validation` adds.
    fn with(mut self, word: &str) -> Result<Self> {
        match word {
            "default" | "pass-fail" => {}
            "custom" => self.is_custom = true,
            "interactive" => self.is_interactive = true,
            "multi-pass" => self.is_multi_pass = true,
            "score" | "scoring" => self.is_scored = true,
            _ => bail!("cannot judge `{word}`; expected custom, interactive, multi-pass or score"),
        }
        Ok(self)
    }
}

impl FromStr for Validation {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        text.split_whitespace().try_fold(Self::default(), Self::with)
    }
}

impl fmt::Display for Validation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let holds = [self.is_custom, self.is_interactive, self.is_multi_pass, self.is_scored];
        let words = ["custom", "interactive", "multi-pass", "score"].into_iter().zip(holds);
        write!(out, "{}", words.filter(|it| it.1).map(|it| it.0).format(" "))
    }
}
