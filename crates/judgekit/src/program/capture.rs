//! Keeps what a program prints, and notices when that is too much.

use std::mem;

use crate::excerpt::window;
use crate::{Ending, Limits};

/// A solution may trace at length on standard error, but not without end.
const MOST_STDERR: usize = 256 << 20;

/// About this many bytes are kept of the end of standard error.
const KEPT_STDERR: usize = 64 << 10;
const KEPT_WARNINGS: usize = 100;

/// Standard output grows by this many bytes when there is no room to double it.
const SMALL_GROWTH: usize = 1 << 20;

/// What a program has printed so far.
#[derive(Default)]
pub struct Capture {
    pub stdout: Vec<u8>,
    /// The end of standard error.
    pub stderr: Vec<u8>,
    /// The warnings in the part of standard error that is no longer kept.
    earlier_warnings: Vec<String>,
    stderr_length: usize,
    /// The first limit of output that the program has gone over.
    pub excess: Option<Ending>,
}

impl Capture {
    pub fn add_stdout(&mut self, bytes: &[u8], limits: Limits) {
        if self.excess.is_some() {
            return;
        }
        self.excess = self.excess_with(bytes.len(), limits);
        if self.excess.is_some() {
            return;
        }

        // Under a limit of address space, this process may have less room than the run may use.
        let has_room = self.stdout.try_reserve(bytes.len()).is_ok()
            || self.stdout.try_reserve_exact(SMALL_GROWTH).is_ok();
        if has_room {
            self.stdout.extend_from_slice(bytes);
        } else {
            let held = mem::take(&mut self.stdout).len();
            self.excess = Some(Ending::OutputLimit("standard output", held));
        }
    }

    pub fn add_stderr(&mut self, bytes: &[u8], limits: Limits) {
        self.stderr.extend_from_slice(bytes);
        self.stderr_length += bytes.len();
        self.excess = self.excess.or(self.excess_with(0, limits));

        // Whole lines are dropped, so that no warning is cut in two. Only a very long line is cut.
        let surplus = self.stderr.len().saturating_sub(KEPT_STDERR);
        let dropped = match self.stderr[..surplus].iter().rposition(|&byte| byte == b'\n') {
            Some(line_end) => line_end + 1,
            None => surplus.saturating_sub(KEPT_STDERR),
        };
        add_warnings(&self.stderr[..dropped], &mut self.earlier_warnings);
        self.stderr.drain(..dropped);
    }

    /// The first lines that start with `warning:`, in all of standard error.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.earlier_warnings.clone();
        add_warnings(&self.stderr, &mut warnings);
        warnings
    }

    /// The limit that the program would be over, with `more_stdout` bytes on standard output.
    fn excess_with(&self, more_stdout: usize, limits: Limits) -> Option<Ending> {
        let stdout_length = self.stdout.len() + more_stdout;
        if stdout_length > limits.output {
            Some(Ending::OutputLimit("standard output", limits.output))
        } else if limits.output_includes_stderr
            && stdout_length + self.stderr_length > limits.output
        {
            Some(Ending::OutputLimit("standard output and standard error", limits.output))
        } else if self.stderr_length > MOST_STDERR {
            Some(Ending::OutputLimit("standard error", MOST_STDERR))
        } else {
            None
        }
    }
}

fn add_warnings(stderr: &[u8], warnings: &mut Vec<String>) {
    // Most tracing has no `w` at all, and this test is far faster than splitting it into lines.
    if !stderr.contains(&b'w') {
        return;
    }
    for line in stderr.split(|&byte| byte == b'\n') {
        if line.starts_with(b"warning:") && warnings.len() < KEPT_WARNINGS {
            warnings.push(window(line.trim_ascii_end(), 0));
        }
    }
}
