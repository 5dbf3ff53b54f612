//! Collects what a running program prints, and stops it at a limit.

use std::io::{self, Read};
use std::process::{self, Child, ChildStdin, Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{bail, Result};
use tempfile::TempDir;
use wait4::{ResUse, Wait4};

use crate::excerpt::window;
use crate::launcher::Report;
use crate::processes::{now, Members, ProcessTree};
use crate::usage::Usage;
use crate::{Ending, Limits, Outcome};

/// Tracing may be long, but only its end is kept.
const MOST_STDERR: usize = 256 << 20;
const KEPT_STDERR: usize = 64 << 10;
const KEPT_WARNINGS: usize = 100;

/// How long the pipes get to close after a run.
const GRACE: Duration = Duration::from_secs(1);

/// How often it looks at the time and the memory, and at whether to stop.
const POLL: Duration = Duration::from_millis(20);

/// It is given each piece of standard output as that arrives.
pub type Listener = Box<dyn Fn(&[u8]) + Send>;

/// A program that has been started. It is stopped when this is dropped.
pub struct Run {
    child: Child,
    tree: ProcessTree,
    began: Instant,
    /// A command that could not be started directly, and that the shell may not find either.
    pub doubtful_command: Option<String>,
    /// If the child is a launcher, what that says counts.
    pub report: Option<Report>,
    /// A folder that was made for it alone.
    pub folder: Option<TempDir>,
}

enum Event {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
    Exit(io::Result<ResUse>, Instant),
}

struct Watch {
    events: Receiver<Event>,
    most_stdout: usize,
    output_includes_stderr: bool,
    stdout: Vec<u8>,
    stderr: Vec<u8>,
    stderr_total: usize,
    warnings: Vec<String>,
    excess: Option<Ending>,
    exit: Option<(io::Result<ResUse>, Instant)>,
}

impl Run {
    pub fn start(command: Command) -> io::Result<Self> {
        let began = now();
        let (tree, child) = ProcessTree::start(command)?;
        Ok(Self { child, tree, began, doubtful_command: None, report: None, folder: None })
    }

    pub fn stdin(&mut self) -> ChildStdin {
        self.child.stdin.take().expect("piped")
    }

    pub fn members(&self) -> Members {
        self.tree.members.clone()
    }

    /// Waits for its end, or until `stop` says so. The time of a `partner`, which it may be waiting
    /// for, extends its limit of wall time.
    pub fn watch(
        self,
        limits: Limits,
        listener: Option<Listener>,
        partner: Option<Members>,
        stop: impl Fn() -> bool,
    ) -> Result<Outcome> {
        let Self { child, mut tree, began, doubtful_command, report, folder: _folder } = self;
        let mut watch = Watch::new(child, listener, limits);
        let (mut seen, mut extension, mut next_look) =
            (Usage::default(), Duration::ZERO, began + POLL);
        while watch.exit.is_none() && watch.excess.is_none() && !stop() {
            let _ = watch.next(next_look);
            if watch.exit.is_none() && now() >= next_look {
                // A launcher is not part of the program.
                seen = seen.max(Usage::so_far(tree.members.all().skip(report.iter().len())));
                extension =
                    extension.max(Usage::so_far(partner.iter().flat_map(Members::all)).time);
                if excess_of(seen, limits).is_some() || now() > began + limits.wall_time + extension
                {
                    break;
                }
                next_look = now() + POLL;
            }
        }
        let stopped = now();
        tree.root_has_exited = watch.exit.is_some();
        let exit = watch.exit.take();
        drop(tree);
        let deadline = now() + GRACE;
        while watch.next(deadline).is_ok() {}

        let Watch { excess, stdout, stderr, mut warnings, .. } = watch;
        note_warnings(&stderr, &mut warnings);
        let (used, ended) = exit.unzip();
        let (status, at_end) = used.transpose()?.map(|it| result_of(&it, report)).unzip();
        // The system reports nothing of a descendant that is killed, or that nobody waits for.
        let usage = seen.max(at_end.unwrap_or_default());
        let ending = excess.or(excess_of(usage, limits)).unwrap_or(match status {
            Some(status) if status.success() => Ending::Finished,
            Some(status) => Ending::Crash(status),
            None => Ending::WallTimeOut,
        });
        // With these codes, `sh` says that it cannot run or find a command.
        if let (Some(line), Some(126 | 127)) = (doubtful_command, ending.code()) {
            bail!("cannot run {line}: {}", String::from_utf8_lossy(&stderr).trim());
        }
        let (Usage { time, memory }, wall_time) = (usage, ended.unwrap_or(stopped) - began);
        Ok(Outcome { ending, time, wall_time, memory, stdout, stderr, warnings })
    }
}

fn excess_of(usage: Usage, limits: Limits) -> Option<Ending> {
    let memory = limits.memory.filter(|&limit| usage.memory > limit).map(Ending::MemoryLimit);
    memory.or((usage.time > limits.time).then_some(Ending::TimeOut))
}

/// How the program ended and what it took, given what the child `used`, which may be a launcher.
fn result_of(used: &ResUse, report: Option<Report>) -> (ExitStatus, Usage) {
    report.and_then(|it| it.read()).unwrap_or_else(|| {
        // A peak that is no higher than this process's own may only be inherited from that.
        let (usage, own) = (Usage::of_ended(used), Usage::so_far([process::id()].into_iter()));
        let is_its_own = usage.memory > own.memory + (1 << 20);
        (used.status, Usage { memory: if is_its_own { usage.memory } else { 0 }, ..usage })
    })
}

impl Watch {
    fn new(mut child: Child, listener: Option<Listener>, limits: Limits) -> Self {
        // No thread is joined, so a process that holds a pipe open cannot hold us.
        let (sender, events) = mpsc::sync_channel(16);
        forward(child.stdout.take().expect("piped"), Event::Stdout, sender.clone(), listener);
        forward(child.stderr.take().expect("piped"), Event::Stderr, sender.clone(), None);
        thread::spawn(move || sender.send(Event::Exit(child.wait4(), now())).ok());
        let (stdout, stderr, stderr_total, warnings, excess, exit) = Default::default();
        Self {
            events,
            most_stdout: limits.output,
            output_includes_stderr: limits.output_includes_stderr,
            stdout,
            stderr,
            stderr_total,
            warnings,
            excess,
            exit,
        }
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
        if self.output_includes_stderr && self.stdout.len() + self.stderr_total > self.most_stdout {
            let streams = "standard output and standard error";
            self.excess.get_or_insert(Ending::OutputLimit(streams, self.most_stdout));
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
