//! What a run has printed, what it has taken, and why it has ended.

use std::process::ExitStatus;
use std::time::Duration;

use anyhow::{ensure, Result};

use crate::excerpt::{end_of_stderr, excerpt, MOST_LINES};
use crate::Verdict;

/// The result of one run of a program, before its output is judged.
pub struct Outcome {
    /// Why the run ended.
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
    /// The program exited with code 0.
    Finished,
    /// The program exited with another code, or was ended by a signal.
    Crash(ExitStatus),
    /// The program took more time on a processor than it may.
    TimeOut,
    /// The program was stopped at the limit of wall time. If it had an interactor, their exchange
    /// had stalled.
    WallTimeOut,
    /// The program was stopped because its exchange with an interactor went on without end.
    EndlessExchange,
    /// The program took more memory than this limit, in bytes.
    MemoryLimit(u64),
    /// The program printed more on the named streams than this limit, in bytes.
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

    /// The verdict that the ending alone decides. A run that has finished is judged by its output.
    pub fn verdict(self) -> Option<Verdict> {
        match self {
            Self::Finished => None,
            Self::Crash(_) => Some(Verdict::Crash),
            Self::TimeOut | Self::WallTimeOut | Self::EndlessExchange => Some(Verdict::TimeOut),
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
            Ending::EndlessExchange => format!(
                "    stopped after {:.1} s of wall time, as the exchange did not come to an end\n",
                self.wall_time.as_secs_f64()
            ),
            Ending::MemoryLimit(limit) => format!("    took over {} MiB of memory\n", limit >> 20),
            Ending::OutputLimit(stream, limit) => {
                format!("    stopped for printing over {} MiB on {stream}\n", limit >> 20)
            }
        }
    }

    /// Joins this pass of a multi-pass problem with an `earlier` one. The limits hold for each pass,
    /// so the time and the memory are the higher of the two.
    pub(crate) fn after(self, earlier: Self) -> Self {
        Self {
            time: self.time.max(earlier.time),
            memory: self.memory.max(earlier.memory),
            warnings: [earlier.warnings, self.warnings].concat(),
            ..self
        }
    }

    /// Returns the outcome if the program finished, and otherwise an error that says how `who` failed.
    pub fn finished(self, who: &str) -> Result<Self> {
        ensure!(self.ending == Ending::Finished, "{who} failed:\n{}", self.describe().trim_end());
        Ok(self)
    }
}
