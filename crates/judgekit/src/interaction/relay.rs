//! Passes what one side of an exchange says on to the other side.

use std::io::Write;
use std::process::ChildStdin;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::Arc;
use std::time::Duration;

use super::transcript::{Side, Transcript};

/// One direction of an exchange. Dropping it closes the input of the other side.
pub struct Relay {
    /// The side that speaks.
    pub side: Side,
    pipe: ChildStdin,
    transcript: Transcript,
    /// The number of messages that have been delivered, in both directions.
    messages: Arc<AtomicU32>,
    hold: Option<Hold>,
}

/// The wait before a relay closes its pipe.
struct Hold {
    /// Nothing is sent on this channel. The wait ends when it disconnects.
    release: Receiver<()>,
    longest: Duration,
}

impl Relay {
    pub fn new(
        side: Side,
        pipe: ChildStdin,
        transcript: &Transcript,
        messages: &Arc<AtomicU32>,
    ) -> Self {
        Self {
            side,
            pipe,
            transcript: transcript.clone(),
            messages: Arc::clone(messages),
            hold: None,
        }
    }

    /// Keeps the end of the input from the other side until the result is dropped, but for no more
    /// than `longest`.
    pub fn hold_back_end(&mut self, longest: Duration) -> Sender<()> {
        let (sender, release) = mpsc::channel();
        self.hold = Some(Hold { release, longest });
        sender
    }

    /// If the other side has gone or closed its input, the `bytes` are only recorded.
    pub fn pass_on(&self, bytes: &[u8]) {
        self.transcript.record(self.side, bytes);
        if (&self.pipe).write_all(bytes).is_ok() {
            self.messages.fetch_add(1, Ordering::Relaxed);
        }
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        if let Some(hold) = &self.hold {
            let _ = hold.release.recv_timeout(hold.longest);
        }
    }
}
