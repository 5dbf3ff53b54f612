//! Output that has yet to be sent.

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

pub const CAPACITY: usize = 1 << 16;

/// The length of a buffer that holds nothing. It looks full, so one test finds both cases.
const IDLE: usize = usize::MAX;

/// Whether some thread's buffer holds bytes for standard output.
static IS_HELD: AtomicBool = AtomicBool::new(false);

pub struct Buffer {
    bytes: [u8; CAPACITY],
    length: usize,
    is_stdout: bool,
    /// After the first error, nothing more is sent.
    outcome: io::Result<()>,
}

impl Buffer {
    pub fn new(is_stdout: bool) -> Rc<RefCell<Self>> {
        Rc::new(Self { bytes: [0; CAPACITY], length: IDLE, is_stdout, outcome: Ok(()) }.into())
    }

    /// Gives `fill` the next `most` bytes, and keeps as many of them as that returns.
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
        // With nothing to send, it must not wait for a thread that has locked standard output.
        if let Some(bytes) = self.bytes.get(..std::mem::replace(&mut self.length, IDLE)) {
            if self.outcome.is_ok() {
                self.outcome = sink.write_all(bytes).and(sink.flush());
            }
            IS_HELD.fetch_and(!self.is_stdout, SeqCst);
        }
    }

    /// Gives an error once. From then on it counts as a closed pipe, which gets no message.
    pub fn take_outcome(&mut self) -> io::Result<()> {
        let closed = |error| std::mem::replace(error, io::ErrorKind::BrokenPipe.into());
        self.outcome.as_mut().map(drop).map_err(closed)
    }
}
