//! How a run went.

use std::time::Duration;

use devkit::fixtures::judged_lines;

use crate::diff::excerpt;

pub struct Outcome {
    pub ending: Ending,
    pub time: Duration,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

#[derive(PartialEq)]
pub enum Ending {
    Finished,
    /// With the exit code or the signal.
    Crash(String),
    TimeOut,
}

impl Outcome {
    /// Whether a judge would accept this for `expected`.
    pub fn answers(&self, expected: &[u8]) -> bool {
        self.ending == Ending::Finished && judged_lines(&self.stdout) == judged_lines(expected)
    }

    /// The answer, or why there is none, as indented lines.
    pub fn describe(&self) -> String {
        match &self.ending {
            Ending::Finished if judged_lines(&self.stdout).is_empty() => "    (no output)\n".into(),
            Ending::Finished => excerpt(&self.stdout),
            Ending::Crash(status) => {
                format!("    crashed with {status}\n{}", excerpt(&self.stderr))
            }
            Ending::TimeOut => format!("    stopped after {:.1} s\n", self.time.as_secs_f64()),
        }
    }
}
