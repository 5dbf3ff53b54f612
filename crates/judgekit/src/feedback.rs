//! The temporary folder through which a checker gets its files, and a Kattis validator answers.
//!
//! Kattis calls it the feedback directory. A validator may leave a message, a score, or the input of
//! a further pass there. The names of this crate's own files start with a dot, to keep them apart.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use tempfile::TempDir;

use crate::{Finding, Verdict};

/// The folder of one test. It lasts through all passes, as a validator may keep its own files there.
pub struct Feedback {
    folder: TempDir,
}

impl Feedback {
    pub fn new() -> Result<Self> {
        Ok(Self { folder: tempfile::tempdir()? })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Writes the file `name`, and returns its path.
    pub fn write(&self, name: &str, contents: &[u8]) -> Result<PathBuf> {
        let path = self.path(name);
        fs::write(&path, contents)?;
        Ok(path)
    }

    /// The validator's message, which is empty if it has left none.
    pub fn message(&self) -> Vec<u8> {
        self.read("judgemessage.txt").unwrap_or_default()
    }

    /// The input of the next pass, if the validator has asked for one.
    pub fn take_next_input(&self) -> Option<PathBuf> {
        let input = self.path(".input");
        fs::rename(self.path("nextpass.in"), &input).ok()?;
        Some(input)
    }

    /// If `finding` accepts the output and the validator has left a score, that score decides.
    pub fn score(&self, finding: Finding, full_score: Option<f64>) -> Finding {
        if finding.verdict != Verdict::Accepted {
            return finding;
        }
        let (score, full_score) = match (self.read("score.txt"), self.read("score_multiplier.txt"))
        {
            (None, None) => return finding,
            (Some(points), None) => (points, full_score),
            (None, Some(share)) => (share, Some(1.0)),
            (Some(_), Some(_)) => {
                return Finding::new(Verdict::CheckerFailed, "    the validator left two scores\n")
            }
        };
        match number(&score) {
            Some(points) => Finding::scored(points, full_score),
            None => Finding::new(Verdict::CheckerFailed, "    the score is not a number\n"),
        }
    }

    fn read(&self, name: &str) -> Option<Vec<u8>> {
        fs::read(self.path(name)).ok()
    }
}

/// The finite number that is all of `text`, apart from blanks.
pub fn number(text: &[u8]) -> Option<f64> {
    let number: f64 = std::str::from_utf8(text).ok()?.trim().parse().ok()?;
    number.is_finite().then_some(number)
}
