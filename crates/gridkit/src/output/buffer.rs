//! Holds output until it is sent.

use std::cell::RefCell;
use std::io::{self, Write};
use std::mem::replace;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

pub const CAPACITY: usize = 1 << 16;

/// The `length` of a buffer that holds nothing. Such a buffer looks full, so that `put` needs only
/// one test to find both a full buffer and the first write to an idle one.
const IDLE: usize = usize::MAX;

/// Whether the buffer of some thread holds bytes for standard output. While it does, output from
/// another thread would overtake those bytes.
static IS_HELD: AtomicBool = AtomicBool::new(false);

pub struct Buffer {
    bytes: [u8; CAPACITY],
    length: usize,
    is_stdout: bool,
    /// The first error of the sink. After an error, nothing more is sent.
    outcome: io::Result<()>,
}

impl Buffer {
    /// Makes a buffer that several writers can share.
    pub fn new(is_stdout: bool) -> Rc<RefCell<Self>> {
        Rc::new(Self { bytes: [0; CAPACITY], length: IDLE, is_stdout, outcome: Ok(()) }.into())
    }

    /// Gives `fill` room for `most` bytes. `fill` returns how many of them to keep.
    #[inline(always)]
    pub fn put(&mut self, sink: &mut dyn Write, most: usize, fill: impl Fn(&mut [u8]) -> usize) {
        if self.length > CAPACITY - most {
            self.flush(sink);
            let overtakes = self.is_stdout && IS_HELD.swap(true, SeqCst);
            assert!(!overtakes, "another thread's Writer holds output; flush that first");
            self.length = 0;
        }

        let start = self.length;
        self.length = start + fill(&mut self.bytes[start..][..most]);
    }

    pub fn flush(&mut self, sink: &mut dyn Write) {
        // An idle buffer leaves the sink alone, or it could wait for a thread that has locked
        // standard output.
        let length = replace(&mut self.length, IDLE);
        if length == IDLE {
            return;
        }

        if self.outcome.is_ok() {
            self.outcome = sink.write_all(&self.bytes[..length]).and(sink.flush());
        }
        if self.is_stdout {
            IS_HELD.store(false, SeqCst);
        }
    }

    /// Returns the sink's error, if it had one. A `BrokenPipe` error is left in its place. That
    /// still stops all output, but writers ignore it, so the failure is reported only once.
    pub fn take_outcome(&mut self) -> io::Result<()> {
        match &mut self.outcome {
            Ok(()) => Ok(()),
            Err(error) => Err(replace(error, io::ErrorKind::BrokenPipe.into())),
        }
    }
}
