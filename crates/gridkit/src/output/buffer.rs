//! Output that has yet to be sent.

use std::io::{self, Write};

pub const CAPACITY: usize = 1 << 16;

pub struct Buffer {
    bytes: [u8; CAPACITY],
    length: usize,
    /// After the first error, nothing more is sent.
    outcome: io::Result<()>,
}

impl Buffer {
    pub fn new() -> Self {
        Self { bytes: [0; CAPACITY], length: 0, outcome: Ok(()) }
    }

    /// Gives `fill` the next `most` bytes, and keeps as many of them as that returns.
    #[inline(always)]
    pub fn put(
        &mut self,
        sink: &mut dyn Write,
        most: usize,
        fill: impl FnOnce(&mut [u8]) -> usize,
    ) {
        if self.length > CAPACITY - most {
            self.flush(sink);
            self.length = 0;
        }
        let start = self.length;
        self.length = start + fill(&mut self.bytes[start..][..most]);
    }

    pub fn flush(&mut self, sink: &mut dyn Write) {
        let length = std::mem::take(&mut self.length);
        // With nothing to send, it must not wait for a thread that has locked standard output.
        if length > 0 && self.outcome.is_ok() {
            self.outcome = sink.write_all(&self.bytes[..length]).and(sink.flush());
        }
    }

    /// Gives an error once. From then on it counts as a closed pipe, which gets no message.
    pub fn take_outcome(&mut self) -> io::Result<()> {
        let closed = |error| std::mem::replace(error, io::ErrorKind::BrokenPipe.into());
        self.outcome.as_mut().map(drop).map_err(closed)
    }
}
