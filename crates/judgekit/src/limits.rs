//! What a run may take.

use std::time::Duration;

use anyhow::{ensure, Result};

/// The bytes of stack that a program gets, as on Codeforces.
pub const STACK: u64 = 256 << 20;

/// What a run may take before it is stopped.
#[derive(Clone, Copy)]
pub struct Limits {
    /// Time on a processor, over all threads and children.
    pub time: Duration,
    /// Wall time, which stops a program that only waits.
    pub wall_time: Duration,
    /// Bytes on standard output.
    pub output: usize,
    /// Bytes of resident memory. With any limit, even `u64::MAX`, a small peak is measured too.
    pub memory: Option<u64>,
}

impl Limits {
    /// For a solver.
    pub fn new(time: Duration) -> Self {
        Self { time, wall_time: 2 * time + Duration::from_secs(3), output: 64 << 20, memory: None }
    }

    /// The same, with another limit of `time`.
    pub fn with_time(self, time: Duration) -> Self {
        Self { output: self.output, memory: self.memory, ..Self::new(time) }
    }

    /// For a generator or a checker, which a judge's tight limits are not meant for.
    pub fn for_helper(self) -> Self {
        Self { output: 256 << 20, ..Self::new(self.time.max(Duration::from_secs(10))) }
    }
}

/// A limit of that many `seconds`.
pub fn time_limit(seconds: f64) -> Result<Duration> {
    ensure!((0.001..=1e6).contains(&seconds), "expected a time limit of 0.001 to 1000000 seconds");
    Ok(Duration::from_secs_f64(seconds))
}
