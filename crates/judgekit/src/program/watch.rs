//! Watches a running program until it ends, and stops it at a limit.
//!
//! [Other threads](super::threads) collect what the program prints. Meanwhile, the calling thread
//! measures the program many times a second, and compares that with its limits.

use std::process::{self, Child, ChildStdin, ExitStatus};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::time::Duration;

use anyhow::{bail, Result};
use tempfile::TempDir;
use wait4::ResUse;

use super::threads::{Exit, Listener, Threads};
use super::wall_clock::WallClock;
use crate::launcher::Report;
use crate::processes::{now, Members, ProcessTree};
use crate::usage::Usage;
use crate::{Ending, Limits, Outcome};

/// The time between two comparisons of a run with its limits.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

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

/// A run while it is being watched.
struct Watcher<'a> {
    tree: ProcessTree,
    threads: Threads,
    limits: Limits,
    report: Option<Report>,
    partner: Option<Partner<'a>>,
    /// The most that the program has been seen to take.
    usage: Usage,
    wall_clock: WallClock,
}

impl Run {
    /// The pipe to the program's standard input.
    pub fn take_stdin(&mut self) -> ChildStdin {
        self.child.stdin.take().expect("the program was started with a pipe")
    }

    pub fn members(&self) -> Members {
        self.tree.members.clone()
    }

    /// Waits until the program ends or reaches a limit, and then stops all that is left of it. In an
    /// interactive problem, the program has a `partner`, and a `listener` that passes its output on.
    pub fn watch(self, partner: Option<Partner>, listener: Option<Listener>) -> Result<Outcome> {
        let mut watcher = Watcher {
            threads: Threads::start(self.child, self.limits, listener),
            wall_clock: WallClock::new(self.tree.began, self.limits.wall_time),
            tree: self.tree,
            limits: self.limits,
            report: self.report,
            partner,
            usage: Usage::default(),
        };
        let exit = watcher.wait_for_exit();
        let outcome = watcher.finish(exit)?;

        if let (Some(line), Some(code)) = (self.plain_line, outcome.ending.code()) {
            if SHELL_FAILURES.contains(&code) {
                bail!("cannot run {line}: {}", String::from_utf8_lossy(&outcome.stderr).trim());
            }
        }
        Ok(outcome)
    }
}

impl Watcher<'_> {
    /// The program's exit, or `None` if it has to be stopped before that.
    fn wait_for_exit(&mut self) -> Option<Exit> {
        loop {
            if let Some(exit) = self.threads.wait_for_exit(POLL_INTERVAL) {
                return Some(exit);
            }
            self.measure();
            if self.must_stop() {
                return None;
            }
        }
    }

    fn measure(&mut self) {
        // A launcher is the first process of the tree, and is no part of the program.
        let launchers = usize::from(self.report.is_some());
        self.usage = self.usage.max(Usage::so_far(self.tree.members.all().skip(launchers)));

        if let Some(partner) = &self.partner {
            let partner_time = Usage::so_far(partner.members.all()).time;
            self.wall_clock.follow_exchange(partner.messages.load(Ordering::Relaxed), partner_time);
        }
    }

    fn must_stop(&self) -> bool {
        self.threads.excess().is_some()
            || excess_of(self.usage, self.limits).is_some()
            || self.wall_clock.excess().is_some()
            || self.partner.as_ref().is_some_and(|partner| partner.stop.load(Ordering::Relaxed))
    }

    /// Stops every process that is left, and sums up the run.
    fn finish(mut self, exit: Option<Exit>) -> Result<Outcome> {
        let wall_time = exit.as_ref().map_or_else(now, |exit| exit.at) - self.tree.began;
        // This ending stands only if the program has neither exited nor broken another limit. A
        // program that its partner has stopped has no ending of its own, and counts as waiting.
        let mut ending = self.wall_clock.excess().unwrap_or(Ending::WallTimeOut);

        self.tree.root_has_exited = exit.is_some();
        drop(self.tree);
        let capture = self.threads.finish();

        if let Some(exit) = exit {
            let (status, usage_at_exit) = status_and_usage(&exit.resources?, self.report);
            ending = if status.success() { Ending::Finished } else { Ending::Crash(status) };
            // The system's figures leave out a descendant that is killed or not waited for.
            self.usage = self.usage.max(usage_at_exit);
        }

        // Going over a limit decides the verdict, even if the program has then ended by itself.
        let excess = capture.excess.or(excess_of(self.usage, self.limits));
        Ok(Outcome {
            ending: excess.unwrap_or(ending),
            time: self.usage.time,
            wall_time,
            memory: self.usage.memory,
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
