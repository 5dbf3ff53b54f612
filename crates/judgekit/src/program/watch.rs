//! Collects what a running program prints, and stops it at a limit.

use std::io::{self, Read};
use std::process::{Child, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use crate::children::Family;
use crate::{Ending, Limits, Outcome};

/// Tracing may be long, but only its end is kept.
const MOST_STDERR: usize = 256 << 20;
const KEPT_STDERR: usize = 64 << 10;

/// How long the pipes get to close after a run: before strays are looked for, and after that.
const GRACE: [Duration; 2] = [Duration::from_millis(20), Duration::from_secs(1)];

enum Event {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
    Exit(io::Result<ExitStatus>, Instant),
}

struct Watch {
    events: Receiver<Event>,
    most_stdout: usize,
    stdout: Vec<u8>,
    stderr: Vec<u8>,
    stderr_total: usize,
    flood: Option<Ending>,
    exit: Option<(io::Result<ExitStatus>, Instant)>,
}

pub fn to_the_end(
    family: Family,
    mut child: Child,
    began: Instant,
    limits: Limits,
) -> io::Result<Outcome> {
    // No thread is joined, so a stray that holds a pipe open cannot hold us.
    let (sender, events) = mpsc::sync_channel(16);
    forward(child.stdout.take().expect("piped"), Event::Stdout, sender.clone());
    forward(child.stderr.take().expect("piped"), Event::Stderr, sender.clone());
    thread::spawn(move || sender.send(Event::Exit(child.wait(), Instant::now())).ok());
    let (stdout, stderr, most_stdout) = (Vec::new(), Vec::new(), limits.output);
    let mut watch =
        Watch { events, most_stdout, stdout, stderr, stderr_total: 0, flood: None, exit: None };

    while watch.exit.is_none() && watch.flood.is_none() && watch.next(began + limits.time).is_ok() {
    }
    let (exit, stopped) = (watch.exit.take(), Instant::now());
    match exit {
        Some(_) => family.stop_group(),
        None => family.stop(),
    }
    if !watch.drains_within(GRACE[0]) {
        family.stop_strays();
        watch.drains_within(GRACE[1]);
    }
    family.forget();

    let (ending, ended) = match exit {
        Some((Ok(status), ended)) if status.success() => (Ending::Finished, ended),
        Some((status, ended)) => (Ending::Crash(status?), ended),
        None => (Ending::TimeOut, stopped),
    };
    let Watch { flood, stdout, stderr, .. } = watch;
    Ok(Outcome { ending: flood.unwrap_or(ending), time: ended - began, stdout, stderr })
}

impl Watch {
    fn next(&mut self, deadline: Instant) -> Result<(), RecvTimeoutError> {
        let wait = deadline.checked_duration_since(Instant::now());
        match self.events.recv_timeout(wait.ok_or(RecvTimeoutError::Timeout)?)? {
            Event::Stdout(bytes) if self.stdout.len() + bytes.len() > self.most_stdout => {
                self.flood = Some(Ending::Flood("standard output", self.most_stdout));
            }
            Event::Stdout(bytes) => self.stdout.extend(bytes),
            Event::Stderr(bytes) => {
                self.stderr_total += bytes.len();
                self.stderr.extend(bytes);
                self.stderr.drain(..self.stderr.len().saturating_sub(KEPT_STDERR));
                if self.stderr_total > MOST_STDERR {
                    self.flood = Some(Ending::Flood("standard error", MOST_STDERR));
                }
            }
            Event::Exit(status, time) => self.exit = Some((status, time)),
        }
        Ok(())
    }

    /// Takes what is left, and says whether the pipes have closed.
    fn drains_within(&mut self, time: Duration) -> bool {
        let deadline = Instant::now() + time;
        loop {
            if let Err(why) = self.next(deadline) {
                return why == RecvTimeoutError::Disconnected;
            }
        }
    }
}

fn forward(
    mut pipe: impl Read + Send + 'static,
    event: fn(Vec<u8>) -> Event,
    to: SyncSender<Event>,
) {
    thread::spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        loop {
            match pipe.read(&mut buffer) {
                Ok(count @ 1..) if to.send(event(buffer[..count].to_vec())).is_ok() => {}
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                _ => return,
            }
        }
    });
}
