//! Keeps standard output in step with standard input, as an interactive problem needs.

use std::io::{self, Read};
use std::sync::OnceLock;

/// The function that flushes this thread's writers. The first `Writer::stdout` sets it, so that a
/// solution that makes no writer needs none of the writer's code.
pub static FLUSH: OnceLock<fn()> = OnceLock::new();

/// Sends what this thread's writers hold for standard output.
pub fn flush_stdout() {
    if let Some(flush) = FLUSH.get() {
        flush();
    }
}

/// Reads standard input. It flushes first, as the judge may be waiting for that output.
pub fn read_stdin(bytes: &mut [u8]) -> io::Result<usize> {
    flush_stdout();
    io::stdin().read(bytes)
}
