//! The limit of wall time, which is there to stop a program that only waits.
//!
//! A solution and an interactor wait for each other all the time, and on a busy machine each turn
//! may take many times as long as it does on a judge. So in an exchange, the limit counts from the
//! last message. A second, later deadline stops an exchange that keeps moving and never ends.

use std::time::{Duration, Instant};

use crate::processes::now;
use crate::Ending;

/// An exchange that keeps moving is stopped this long after the limit of wall time.
const TIME_FOR_AN_EXCHANGE: Duration = Duration::from_secs(30);

/// Each message adds this time too, so that even a long exchange on a busy machine ends in time.
/// An endless exchange that is faster than this reaches the limit of time on a processor instead.
const TIME_FOR_A_MESSAGE: Duration = Duration::from_millis(1);

pub struct WallClock {
    limit: Duration,
    began: Instant,
    /// When the number of messages last changed. Without an exchange, it is when the run began.
    last_message: Instant,
    messages: u32,
    /// The program may have been waiting for its partner's work, so that time does not count.
    partner_time: Duration,
}

impl WallClock {
    pub fn new(began: Instant, limit: Duration) -> Self {
        Self { limit, began, last_message: began, messages: 0, partner_time: Duration::ZERO }
    }

    /// Takes note of the number of `messages` so far, and of the partner's time on a processor.
    pub fn follow_exchange(&mut self, messages: u32, partner_time: Duration) {
        if messages != self.messages {
            self.messages = messages;
            self.last_message = now();
        }
        // A partner that has ended is reported with no time at all.
        self.partner_time = self.partner_time.max(partner_time);
    }

    /// Why the program must be stopped, if a deadline has passed.
    pub fn excess(&self) -> Option<Ending> {
        let longest_wait = self.limit + self.partner_time;
        let longest_exchange =
            longest_wait + TIME_FOR_AN_EXCHANGE + self.messages * TIME_FOR_A_MESSAGE;

        let now = now();
        if now > self.last_message + longest_wait {
            Some(Ending::WallTimeOut)
        } else if now > self.began + longest_exchange {
            Some(Ending::EndlessExchange)
        } else {
            None
        }
    }
}
