//! How a run went.

use std::process::ExitStatus;
use std::time::Duration;

use anyhow::{ensure, Result};

use crate::excerpt::{end_of_stderr, excerpt, MOST_LINES};
use crate::Verdict;

/// How a run went.
pub struct Outcome {
    /// Why it ended.
    pub ending: Ending,
    /// Its time on a processor, over all threads and children.
    pub time: Duration,
    /// The time from its start to its end.
    pub wall_time: Duration,
    /// The most resident bytes that any one of its processes had at once, or 0 if that is not known.
    pub memory: u64,
    /// All of standard output, up to the limit.
    pub stdout: Vec<u8>,
    /// The end of standard error.
    pub stderr: Vec<u8>,
    /// The first few lines of standard error that start with `warning:`, fit for a terminal.
    pub warnings: Vec<String>,
}

/// Why a run ended.
#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    /// With exit code 0.
    Finished,
    /// With another code, or a signal.
    Crash(ExitStatus),
    /// It took more time on a processor than it may.
    TimeOut,
    /// It was stopped while it waited.
    WallTimeOut,
    /// It took more than that many bytes of memory.
    MemoryLimit(u64),
    /// It was stopped because that stream went over that many bytes.
    OutputLimit(&'static str, usize),
}

impl Ending {
    /// The exit code, if the program ended with one.
    pub(crate) fn code(self) -> Option<i32> {
        match self {
            Self::Finished => Some(0),
            Self::Crash(status) => status.code(),
            _ => None,
        }
    }

    /// The verdict on a run that ended so, unless its output has to decide.
    pub fn verdict(self) -> Option<Verdict> {
        match self {
            Self::Finished => None,
            Self::Crash(_) => Some(Verdict::Crash),
            Self::TimeOut | Self::WallTimeOut => Some(Verdict::TimeOut),
            Self::MemoryLimit(_) => Some(Verdict::MemoryLimit),
            Self::OutputLimit(..) => Some(Verdict::OutputLimit),
        }
    }
}

impl Outcome {
    /// The answer or why there is none, and then the end of standard error, as indented lines.
    pub fn describe(&self) -> String {
        self.result() + &end_of_stderr(&self.stderr, MOST_LINES)
    }

    /// The answer or why there is none, as indented lines.
    pub(crate) fn result(&self) -> String {
        match self.ending {
            Ending::Finished if self.stdout.trim_ascii().is_empty() => "    (no output)\n".into(),
            Ending::Finished => excerpt(&self.stdout),
            Ending::Crash(status) => format!("    crashed with {status}\n"),
            Ending::TimeOut => {
                format!("    stopped after {:.1} s on a processor\n", self.time.as_secs_f64())
            }
            Ending::WallTimeOut => format!(
                "    stopped after {:.1} s of wall time, with {:.1} s on a processor\n",
                self.wall_time.as_secs_f64(),
                self.time.as_secs_f64()
            ),
            Ending::MemoryLimit(limit) => format!("    took over {} MiB of memory\n", limit >> 20),
            Ending::OutputLimit(stream, limit) => {
                format!("    stopped for printing over {} MiB on {stream}\n", limit >> 20)
            }
        }
    }

    /// Itself, as a later pass than `earlier`, with the time and the memory of the heavier.
    pub(crate) fn after(self, earlier: Self) -> Self {
        let (time, memory) = (self.time.max(earlier.time), self.memory.max(earlier.memory));
        Self { time, memory, warnings: [earlier.warnings, self.warnings].concat(), ..self }
    }

    /// Itself if it finished, and otherwise an error that says how `who` failed.
    pub fn finished(self, who: &str) -> Result<Self> {
        ensure!(self.ending == Ending::Finished, "{who} failed:\n{}", self.describe().trim_end());
        Ok(self)
    }
}
