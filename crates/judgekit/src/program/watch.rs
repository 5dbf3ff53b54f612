//! Watches a running program until it ends, and stops it at a limit.
//!
//! Three threads serve each run: one reads standard output, one reads standard error, and one waits
//! for the exit. None of them is joined, so a stray process that holds a pipe open cannot hold up
//! the verdict. Meanwhile, the calling thread compares the program's usage with its limits.

use std::io::{self, Read};
use std::process::{self, Child, ChildStdin, ExitStatus};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};
use std::{mem, thread};

use anyhow::{bail, Result};
use tempfile::TempDir;
use wait4::{ResUse, Wait4};

use super::capture::Capture;
use super::wall_clock::WallClock;
use crate::launcher::Report;
use crate::processes::{now, Members, ProcessTree};
use crate::usage::Usage;
use crate::{Ending, Limits, Outcome};

/// The time between two comparisons of a run with its limits.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// How long the pipes get to close after a run.
const TIME_TO_DRAIN: Duration = Duration::from_secs(1);

/// A pipe on Linux holds this many bytes.
const READ_SIZE: usize = 64 << 10;

/// A child's peak of memory must be this far above its parent's to count as the child's own.
const PEAK_MARGIN: u64 = 1 << 20;

/// With these exit codes, `sh` says that it cannot run a command, or cannot find it.
const SHELL_FAILURES: [i32; 2] = [126, 127];

/// A program that has been started. It is stopped when this is dropped.
pub struct Run {
    pub(super) child: Child,
    pub(super) tree: ProcessTree,
    pub(super) limits: Limits,
    /// The command, if it is a line of plain words. The user may have mistyped it.
    pub(super) plain_line: Option<String>,
    /// If the child is a launcher, this is where it writes down how the program has ended.
    pub(super) report: Option<Report>,
    /// The folder that was made for this run alone, which is removed after it.
    pub(super) _empty_folder: Option<TempDir>,
}

/// The other program of an interactive problem, as one side sees it.
pub struct Partner<'a> {
    /// A program may be waiting for these processes, so their time extends its wall time.
    pub members: Members,
    /// The number of messages that either side has received so far.
    pub messages: &'a AtomicU32,
    /// Once this flag is set, the run is stopped.
    pub stop: &'a AtomicBool,
}

/// A function that gets each piece of a program's standard output as it arrives. It is dropped when
/// that output ends.
type Listener = Box<dyn Fn(&[u8]) + Send>;

/// The end of the child, as the system reports it.
struct Exit {
    resources: io::Result<ResUse>,
    at: Instant,
}

/// What the three threads of a run hand over.
struct Threads {
    capture: Arc<Mutex<Capture>>,
    /// The channel disconnects once the child has exited and both of its pipes have closed.
    exit: Receiver<Exit>,
}

impl Run {
    /// The pipe to the program's standard input.
    pub fn take_stdin(&mut self) -> ChildStdin {
        self.child.stdin.take().expect("the program was started with a pipe")
    }

    pub fn members(&self) -> Members {
        self.tree.members.clone()
    }

    /// Waits until the program ends or reaches a limit, and then stops all that is left of it.
    pub fn watch(self, partner: Option<Partner>, listener: Option<Listener>) -> Result<Outcome> {
        let Self { child, mut tree, limits, plain_line, report, _empty_folder } = self;
        let threads = Threads::start(child, limits, listener);
        let mut wall_clock = WallClock::new(tree.began, limits.wall_time);
        let mut usage = Usage::default();

        let exit = loop {
            if let Ok(exit) = threads.exit.recv_timeout(POLL_INTERVAL) {
                break Some(exit);
            }
            // A launcher is the first process of the tree, and is no part of the program.
            let launchers = usize::from(report.is_some());
            usage = usage.max(Usage::so_far(tree.members.all().skip(launchers)));
            if let Some(partner) = &partner {
                if partner.stop.load(Ordering::Relaxed) {
                    break None;
                }
                let partner_time = Usage::so_far(partner.members.all()).time;
                wall_clock.follow_exchange(partner.messages.load(Ordering::Relaxed), partner_time);
            }
            let excess = threads.capture().excess.or(excess_of(usage, limits));
            if excess.is_some() || wall_clock.excess().is_some() {
                break None;
            }
        };
        let wall_time = exit.as_ref().map_or_else(now, |exit| exit.at) - tree.began;
        let mut ending = wall_clock.excess().unwrap_or(Ending::WallTimeOut);

        tree.root_has_exited = exit.is_some();
        drop(tree);
        let capture = threads.finish();

        if let Some(exit) = exit {
            let (status, usage_at_exit) = status_and_usage(&exit.resources?, report);
            ending = if status.success() { Ending::Finished } else { Ending::Crash(status) };
            // The system's figures leave out a descendant that is killed or not waited for.
            usage = usage.max(usage_at_exit);
        }
        let ending = capture.excess.or(excess_of(usage, limits)).unwrap_or(ending);

        if let Some(line) = plain_line {
            if ending.code().is_some_and(|code| SHELL_FAILURES.contains(&code)) {
                bail!("cannot run {line}: {}", String::from_utf8_lossy(&capture.stderr).trim());
            }
        }
        Ok(Outcome {
            ending,
            time: usage.time,
            wall_time,
            memory: usage.memory,
            warnings: capture.warnings(),
            stdout: capture.stdout,
            stderr: capture.stderr,
        })
    }
}

/// The limit of memory or of processor time that `usage` is over.
fn excess_of(usage: Usage, limits: Limits) -> Option<Ending> {
    match limits.memory {
        Some(limit) if usage.memory > limit => Some(Ending::MemoryLimit(limit)),
        _ if usage.time > limits.time => Some(Ending::TimeOut),
        _ => None,
    }
}

/// How the program ended and what it took. If a launcher has left a `report`, the system's figures
/// for the `child` are only those of that launcher.
fn status_and_usage(child: &ResUse, report: Option<Report>) -> (ExitStatus, Usage) {
    if let Some(reported) = report.and_then(|report| report.read()) {
        return reported;
    }

    // A child inherits the peak of this process, so a peak that is no higher says nothing.
    let mut usage = Usage::of_ended(child);
    if usage.memory <= Usage::so_far([process::id()]).memory + PEAK_MARGIN {
        usage.memory = 0;
    }
    (child.status, usage)
}

impl Threads {
    fn start(mut child: Child, limits: Limits, listener: Option<Listener>) -> Self {
        let capture = Arc::new(Mutex::new(Capture::default()));
        let (sender, exit) = mpsc::channel();

        let stdout = child.stdout.take().expect("standard output is a pipe");
        let stdout_capture = Arc::clone(&capture);
        read_in_background(stdout, sender.clone(), move |bytes| {
            if let Some(listener) = &listener {
                listener(bytes);
            }
            lock(&stdout_capture).add_stdout(bytes, limits);
        });

        let stderr = child.stderr.take().expect("standard error is a pipe");
        let stderr_capture = Arc::clone(&capture);
        read_in_background(stderr, sender.clone(), move |bytes| {
            lock(&stderr_capture).add_stderr(bytes, limits);
        });

        thread::spawn(move || {
            let resources = child.wait4();
            // Nobody listens any more if the run was stopped long ago.
            let _ = sender.send(Exit { resources, at: now() });
        });
        Self { capture, exit }
    }

    fn capture(&self) -> MutexGuard<'_, Capture> {
        lock(&self.capture)
    }

    /// Gives the threads a moment to read what is left in the pipes, and returns all that they have.
    fn finish(self) -> Capture {
        while self.exit.recv_timeout(TIME_TO_DRAIN).is_ok() {}
        mem::take(&mut self.capture())
    }
}

fn lock(capture: &Mutex<Capture>) -> MutexGuard<'_, Capture> {
    capture.lock().expect("capturing does not panic")
}

/// Starts a thread that gives all that comes through `pipe` to `consume`. The thread holds `sender`
/// only to keep its channel connected until the pipe has closed.
fn read_in_background(
    mut pipe: impl Read + Send + 'static,
    sender: mpsc::Sender<Exit>,
    consume: impl Fn(&[u8]) + Send + 'static,
) {
    thread::spawn(move || {
        let mut buffer = vec![0; READ_SIZE];
        loop {
            match pipe.read(&mut buffer) {
                Ok(length @ 1..) => consume(&buffer[..length]),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                _ => break,
            }
        }
        // Dropping a listener may block, and the watcher must not have to wait for that.
        drop(sender);
        drop(consume);
    });
}
