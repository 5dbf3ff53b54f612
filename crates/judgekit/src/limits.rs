//! The limits of time, memory and output within which a program runs.

use std::time::Duration;

use anyhow::{ensure, Result};

/// The bytes of stack that a program gets, as on Codeforces.
pub const STACK: u64 = 256 << 20;

const SOLVER_OUTPUT: usize = 64 << 20;
const HELPER_OUTPUT: usize = 256 << 20;
const LEAST_HELPER_TIME: Duration = Duration::from_secs(10);

/// However short the time limit is, a program gets this much wall time to start on a busy machine.
const SPARE_WALL_TIME: Duration = Duration::from_secs(3);

/// What a run may take before it is stopped.
#[derive(Clone, Copy)]
pub struct Limits {
    /// Time on a processor, over all threads and children.
    pub time: Duration,
    /// Wall time, which stops a program that only waits. In an exchange with an interactor, it counts
    /// from the last message.
    pub wall_time: Duration,
    /// Bytes on standard output.
    pub output: usize,
    /// Whether the bytes on standard error count towards `output` too, as they do on Kattis.
    pub output_includes_stderr: bool,
    /// Bytes of resident memory. With any limit, the program is started through a
    /// [launcher](crate::launcher), without which a peak below this process's own cannot be
    /// measured. So `u64::MAX` measures the peak exactly, and limits nothing.
    pub memory: Option<u64>,
}

impl Limits {
    /// The limits for a solver that may take `time`, and any amount of memory.
    pub fn new(time: Duration) -> Self {
        Self {
            time,
            wall_time: 2 * time + SPARE_WALL_TIME,
            output: SOLVER_OUTPUT,
            output_includes_stderr: false,
            memory: None,
        }
    }

    /// These limits with another `time`, and with the wall time that goes with it.
    pub fn with_time(self, time: Duration) -> Self {
        Self { time, wall_time: Self::new(time).wall_time, ..self }
    }

    /// These limits with `bytes` more of memory, if memory is limited at all.
    pub fn with_more_memory(self, bytes: u64) -> Self {
        Self { memory: self.memory.map(|limit| limit.saturating_add(bytes)), ..self }
    }

    /// The limits for a generator or a checker, which a judge's tight limits are not meant for.
    pub fn for_helper(self) -> Self {
        Self { output: HELPER_OUTPUT, ..Self::new(self.time.max(LEAST_HELPER_TIME)) }
    }
}

/// Converts a time limit that a user or a package has given in `seconds`.
pub fn time_limit(seconds: f64) -> Result<Duration> {
    ensure!((0.001..=1e6).contains(&seconds), "expected a time limit of 0.001 to 1000000 seconds");
    Ok(Duration::from_secs_f64(seconds))
}
