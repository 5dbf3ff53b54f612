//! Keeps standard output in step with standard input.

use std::io::{self, Read};
use std::sync::OnceLock;

/// The first writer sets it. A solution that makes none then needs none of the writer's code.
pub static FLUSH: OnceLock<fn()> = OnceLock::new();

/// Sends what this thread's writers hold for standard output.
pub fn flush_stdout() {
    FLUSH.get().iter().for_each(|flush| flush());
}

/// Flushes before it waits, as the judge may be waiting for that output.
pub fn read_stdin(bytes: &mut [u8]) -> io::Result<usize> {
    flush_stdout();
    io::stdin().read(bytes)
}
