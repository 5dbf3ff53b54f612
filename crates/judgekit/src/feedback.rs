//! The folder that holds a checker's files, and what a Kattis validator leaves in it.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use tempfile::TempDir;

use crate::{Finding, Verdict};

/// It lasts through all passes of one test, as a validator may keep its own files there.
pub struct Feedback(TempDir);

impl Feedback {
    pub fn new() -> Result<Self> {
        Ok(Self(tempfile::tempdir()?))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: &[u8]) -> Result<PathBuf> {
        fs::write(self.path(name), contents)?;
        Ok(self.path(name))
    }

    pub fn message(&self) -> Vec<u8> {
        fs::read(self.path("judgemessage.txt")).unwrap_or_default()
    }

    /// The input of the next pass, if the validator has asked for one.
    pub fn take_next_input(&self) -> Option<PathBuf> {
        let input = self.path(".input");
        fs::rename(self.path("nextpass.in"), &input).ok().map(|()| input)
    }

    /// Lowers a `finding` that accepts to what its score is worth, out of the `full` points.
    pub fn score(&self, finding: Finding, full: Option<f64>) -> Finding {
        let read = |name| fs::read(self.path(name)).ok();
        let (text, full) = match (read("score.txt"), read("score_multiplier.txt")) {
            _ if finding.verdict != Verdict::Accepted => return finding,
            (None, None) => return finding,
            (Some(points), None) => (points, full),
            (None, Some(share)) => (share, Some(1.0)),
            _ => {
                return Finding::new(Verdict::CheckerFailed, "    the validator left two scores\n")
            }
        };
        let unreadable = || Finding::new(Verdict::CheckerFailed, "    the score is not a number\n");
        number(&text).map_or_else(unreadable, |points| Finding::scored(points, full))
    }
}

/// The number that is all of `text`.
pub fn number(text: &[u8]) -> Option<f64> {
    std::str::from_utf8(text).ok()?.trim().parse().ok().filter(|it: &f64| it.is_finite())
}
