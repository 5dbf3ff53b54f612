//! Collects what a running program prints, and stops it at a limit.

use std::io::{self, Read};
use std::process::{Child, ChildStdin, Command};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{bail, Result};
use wait4::{ResUse, Wait4};

use crate::excerpt::window;
use crate::launcher::Report;
use crate::processes::{now, Members, ProcessTree};
use crate::{memory, Ending, Limits, Outcome, Peak};

/// Tracing may be long, but only its end is kept.
const MOST_STDERR: usize = 256 << 20;
const KEPT_STDERR: usize = 64 << 10;
const KEPT_WARNINGS: usize = 100;

/// How long the pipes get to close after a run.
const GRACE: Duration = Duration::from_secs(1);

/// How often it looks at the memory, and at whether to stop.
const POLL: Duration = Duration::from_millis(20);

/// It is given each piece of standard output as that arrives.
pub type Listener = Box<dyn Fn(&[u8]) + Send>;

/// A program that has been started. It is stopped when this is dropped.
pub struct Run {
    child: Child,
    tree: ProcessTree,
    began: Instant,
    /// The peak of memory that it starts with.
    inherited: u64,
    /// A command that could not be started directly, and that the shell may not find either.
    pub doubtful_command: Option<String>,
    /// If the child is a launcher, what that says counts.
    pub report: Option<Report>,
}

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
    warnings: Vec<String>,
    excess: Option<Ending>,
    exit: Option<(io::Result<ResUse>, Instant)>,
}

impl Run {
    pub fn start(command: Command) -> io::Result<Self> {
        let (inherited, began) = (memory::reset_own_peak(), now());
        let (tree, child) = ProcessTree::start(command)?;
        Ok(Self { child, tree, began, inherited, doubtful_command: None, report: None })
    }

    pub fn stdin(&mut self) -> ChildStdin {
        self.child.stdin.take().expect("piped")
    }

    pub fn members(&self) -> Members {
        self.tree.members.clone()
    }

    /// Waits for its end. If `stop` says so first, that counts as a time-out.
    pub fn watch(
        self,
        limits: Limits,
        listener: Option<Listener>,
        mut stop: impl FnMut() -> bool,
    ) -> Result<Outcome> {
        let Self { child, mut tree, began, inherited, doubtful_command, report } = self;
        let mut watch = Watch::new(child, listener, limits.output);
        let (deadline, mut next_look) = (began + limits.time, began + POLL);
        let largest_now = || tree.members.all().map(memory::peak_so_far).max().unwrap_or(0);
        while watch.exit.is_none() && watch.excess.is_none() && now() < deadline && !stop() {
            let _ = watch.next(deadline.min(next_look));
            if now() >= next_look {
                next_look = now() + POLL;
                let exceeded = limits.memory.filter(|&limit| largest_now() > limit);
                watch.excess = watch.excess.or(exceeded.map(Ending::MemoryLimit));
            }
        }
        let (has_exited, stopped) = (watch.exit.is_some(), now());
        // The system reports nothing of a descendant that is killed.
        let largest = if has_exited { 0 } else { largest_now() };
        tree.root_has_exited = has_exited;
        drop(tree);
        let deadline = now() + GRACE;
        while watch.next(deadline).is_ok() {}

        let Watch { excess, exit, stdout, stderr, mut warnings, .. } = watch;
        note_warnings(&stderr, &mut warnings);
        let (usage, ended) =
            exit.map(|(usage, ended)| usage.map(|it| (it, ended))).transpose()?.unzip();
        let time = ended.unwrap_or(stopped).min(stopped) - began;
        let busy = usage.as_ref().map_or(Duration::ZERO, |it| it.rusage.utime + it.rusage.stime);
        let (status, peak, inherited) = match (report.map(|it| it.read()), usage) {
            (Some(Some((status, peak, inherited))), _) => (Some(status), peak, inherited),
            (Some(None), usage) => (usage.map(|it| it.status), 0, 0),
            (None, usage) => (
                usage.as_ref().map(|it| it.status),
                usage.map_or(0, |it| it.rusage.maxrss),
                inherited,
            ),
        };
        let memory = Peak::new(peak.max(largest), inherited);
        let ending = match (status.filter(|_| has_exited), memory, limits.memory) {
            (_, Peak::Exactly(peak), Some(limit)) if peak > limit => Ending::MemoryLimit(limit),
            (Some(status), ..) if status.success() => Ending::Finished,
            (Some(status), ..) => Ending::Crash(status),
            (None, ..) => Ending::TimeOut,
        };
        // With these codes, `sh` says that it cannot run or find a command.
        if let (Some(line), Some(126 | 127)) = (doubtful_command, ending.code()) {
            bail!("cannot run {line}: {}", String::from_utf8_lossy(&stderr).trim());
        }
        Ok(Outcome {
            ending: excess.unwrap_or(ending),
            time,
            busy,
            memory,
            stdout,
            stderr,
            warnings,
        })
    }
}

impl Watch {
    fn new(mut child: Child, listener: Option<Listener>, most_stdout: usize) -> Self {
        // No thread is joined, so a process that holds a pipe open cannot hold us.
        let (sender, events) = mpsc::sync_channel(16);
        forward(child.stdout.take().expect("piped"), Event::Stdout, sender.clone(), listener);
        forward(child.stderr.take().expect("piped"), Event::Stderr, sender.clone(), None);
        thread::spawn(move || sender.send(Event::Exit(child.wait4(), now())).ok());
        let (stdout, stderr, stderr_total, warnings, excess, exit) = Default::default();
        Self { events, most_stdout, stdout, stderr, stderr_total, warnings, excess, exit }
    }

    fn next(&mut self, deadline: Instant) -> Result<(), RecvTimeoutError> {
        let wait = deadline.checked_duration_since(now());
        match self.events.recv_timeout(wait.ok_or(RecvTimeoutError::Timeout)?)? {
            Event::Stdout(bytes) if self.stdout.len() + bytes.len() > self.most_stdout => {
                self.excess = Some(Ending::OutputLimit("standard output", self.most_stdout));
            }
            // Under a limit of address space, this process may have less room than the run may use.
            Event::Stdout(bytes) => match self
                .stdout
                .try_reserve(bytes.len())
                .or_else(|_| self.stdout.try_reserve_exact(1 << 20))
            {
                Ok(()) => self.stdout.extend(bytes),
                Err(_) => {
                    self.most_stdout = std::mem::take(&mut self.stdout).len();
                    self.excess = Some(Ending::OutputLimit("standard output", self.most_stdout));
                }
            },
            Event::Stderr(bytes) => {
                self.stderr_total += bytes.len();
                self.stderr.extend(bytes);
                let surplus = self.stderr.len().saturating_sub(KEPT_STDERR);
                let line_end = self.stderr[..surplus].iter().rposition(|&byte| byte == b'\n');
                let dropped = line_end.map_or(surplus.saturating_sub(KEPT_STDERR), |at| at + 1);
                note_warnings(&self.stderr[..dropped], &mut self.warnings);
                self.stderr.drain(..dropped);
                if self.stderr_total > MOST_STDERR {
                    self.excess = Some(Ending::OutputLimit("standard error", MOST_STDERR));
                }
            }
            Event::Exit(status, time) => self.exit = Some((status, time)),
        }
        Ok(())
    }
}

fn note_warnings(stderr: &[u8], warnings: &mut Vec<String>) {
    // Most text has no such word, and this test is far faster than splitting it into lines.
    if stderr.contains(&b'w') {
        let lines = stderr.split(|&byte| byte == b'\n').filter(|it| it.starts_with(b"warning:"));
        let room = KEPT_WARNINGS - warnings.len();
        warnings.extend(lines.take(room).map(|line| window(line.trim_ascii_end(), 0)));
    }
}

fn forward(
    mut pipe: impl Read + Send + 'static,
    event: fn(Vec<u8>) -> Event,
    to: SyncSender<Event>,
    listener: Option<Listener>,
) {
    thread::spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        loop {
            let bytes = match pipe.read(&mut buffer) {
                Ok(count @ 1..) => &buffer[..count],
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                _ => return,
            };
            listener.iter().for_each(|hear| hear(bytes));
            // A slow listener still gets the rest when the watch has ended.
            if to.send(event(bytes.to_vec())).is_err() && listener.is_none() {
                return;
            }
        }
    });
}
