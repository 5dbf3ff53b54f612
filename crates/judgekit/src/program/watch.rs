//! Collects what a running program prints, and stops it at a limit.

use std::io::{self, Read};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use wait4::{ResUse, Wait4};

use crate::processes::ProcessTree;
use crate::{memory, Ending, Limits, Outcome, Peak};

/// Tracing may be long, but only its end is kept.
const MOST_STDERR: usize = 256 << 20;
const KEPT_STDERR: usize = 64 << 10;

/// How long the pipes get to close after a run.
const GRACE: Duration = Duration::from_secs(1);

/// How often the memory is looked at, if it has a limit.
const POLL: Duration = Duration::from_millis(20);

enum Event {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
    Exit(io::Result<ResUse>, Instant),
}

struct Watch {
    events: Receiver<Event>,
    most_stdout: usize,
    stdout: Vec<u8>,
    stderr: Vec<u8>,
    stderr_total: usize,
    excess: Option<Ending>,
    exit: Option<(io::Result<ResUse>, Instant)>,
}

pub fn run(command: Command, limits: Limits) -> io::Result<Outcome> {
    memory::reset_own_peak();
    let inherited = memory::peak_so_far(std::process::id());
    let began = Instant::now();
    let (tree, mut child) = ProcessTree::start(command)?;
    let id = child.id();
    // No thread is joined, so a process that holds a pipe open cannot hold us.
    let (sender, events) = mpsc::sync_channel(16);
    forward(child.stdout.take().expect("piped"), Event::Stdout, sender.clone());
    forward(child.stderr.take().expect("piped"), Event::Stderr, sender.clone());
    thread::spawn(move || sender.send(Event::Exit(child.wait4(), Instant::now())).ok());
    let (stdout, stderr, most_stdout) = (Vec::new(), Vec::new(), limits.output);
    let mut watch =
        Watch { events, most_stdout, stdout, stderr, stderr_total: 0, excess: None, exit: None };

    let deadline = began + limits.time;
    while watch.exit.is_none() && watch.excess.is_none() && Instant::now() < deadline {
        let _ = watch.next(limits.memory.map_or(deadline, |_| deadline.min(Instant::now() + POLL)));
        let exceeded = limits.memory.filter(|&limit| memory::peak_so_far(id) > limit);
        watch.excess = watch.excess.or(exceeded.map(Ending::MemoryLimit));
    }
    let (has_exited, stopped) = (watch.exit.is_some(), Instant::now());
    tree.finish(has_exited);
    let deadline = Instant::now() + GRACE;
    while watch.next(deadline).is_ok() {}

    let Watch { excess, exit, stdout, stderr, .. } = watch;
    let (usage, ended) =
        exit.map(|(usage, ended)| usage.map(|it| (it, ended))).transpose()?.unzip();
    let reported = usage.as_ref().map_or(0, |usage| usage.rusage.maxrss);
    let memory = Peak::new(reported, inherited);
    let ending = match (usage.filter(|_| has_exited), memory, limits.memory) {
        (_, Peak::Exactly(peak), Some(limit)) if peak > limit => Ending::MemoryLimit(limit),
        (Some(usage), ..) if usage.status.success() => Ending::Finished,
        (Some(usage), ..) => Ending::Crash(usage.status),
        (None, ..) => Ending::TimeOut,
    };
    let time = ended.unwrap_or(stopped).min(stopped) - began;
    Ok(Outcome { ending: excess.unwrap_or(ending), time, memory, stdout, stderr })
}

impl Watch {
    fn next(&mut self, deadline: Instant) -> Result<(), RecvTimeoutError> {
        let wait = deadline.checked_duration_since(Instant::now());
        match self.events.recv_timeout(wait.ok_or(RecvTimeoutError::Timeout)?)? {
            Event::Stdout(bytes) if self.stdout.len() + bytes.len() > self.most_stdout => {
                self.excess = Some(Ending::OutputLimit("standard output", self.most_stdout));
            }
            Event::Stdout(bytes) => self.stdout.extend(bytes),
            Event::Stderr(bytes) => {
                self.stderr_total += bytes.len();
                self.stderr.extend(bytes);
                self.stderr.drain(..self.stderr.len().saturating_sub(KEPT_STDERR));
                if self.stderr_total > MOST_STDERR {
                    self.excess = Some(Ending::OutputLimit("standard error", MOST_STDERR));
                }
            }
            Event::Exit(status, time) => self.exit = Some((status, time)),
        }
        Ok(())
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
