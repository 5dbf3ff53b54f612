//! The solution's share of the time of an interaction.
//!
//! As on a judge, that is its time on a processor. A solution that sleeps or waits in vain uses
//! none, so the stretches in which nothing is said and the interactor only waits count too.

use std::time::{Duration, Instant};

use super::transcript::Transcript;
use crate::processes::{now, Members};
use crate::{Ending, Outcome};

/// Looking at the interactor takes time, so it is done no more often than this.
const TICK: Duration = Duration::from_millis(20);

pub struct Clock<'a> {
    limit: Duration,
    interactor: Members,
    transcript: &'a Transcript,
    /// When it last looked, and how many lines had been said by then.
    last_look: (Instant, usize),
    waited_for: Duration,
}

impl<'a> Clock<'a> {
    pub fn new(limit: Duration, interactor: Members, transcript: &'a Transcript) -> Self {
        Self { limit, interactor, transcript, last_look: (now(), 0), waited_for: Duration::ZERO }
    }

    pub fn has_run_out(&mut self) -> bool {
        let (then, lines) = self.last_look;
        if now() >= then + TICK {
            self.last_look = (now(), self.transcript.lines());
            if lines == self.last_look.1 && self.interactor.are_waiting() {
                self.waited_for += self.last_look.0 - then;
            }
        }
        self.waited_for > self.limit
    }

    /// The `run` with its own time in place of the wall time.
    pub fn settle(&self, run: Outcome) -> Outcome {
        match run.busy.max(self.waited_for) {
            time if time > self.limit => Outcome { time, ending: Ending::TimeOut, ..run },
            _ if run.ending == Ending::TimeOut => run,
            time => Outcome { time, ..run },
        }
    }
}
