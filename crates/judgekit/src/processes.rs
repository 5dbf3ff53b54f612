//! Starts a program, and later pauses or stops it together with every process that it has started.
//!
//! The processes of a run are found in two ways. They share a process group, unless one leaves it,
//! as `timeout` and `setsid` do. They also inherit an environment variable that marks the run, by
//! which Linux can find those that have left.

#[cfg_attr(unix, path = "processes/unix.rs")]
#[cfg_attr(windows, path = "processes/windows.rs")]
mod system;

use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{fs, io, thread};

/// The environment variable that marks the processes of one run.
const MARK: &str = "JUDGEKIT_RUN";

/// A process has no environment for a moment while it starts another program. An empty one is
/// therefore read again, this often and with this pause.
const ENVIRONMENT_READS: usize = 5;
const PAUSE_BETWEEN_READS: Duration = Duration::from_millis(2);

/// All runs of this process, so that a signal from the user can reach them.
struct Runs {
    running: Vec<Members>,
    started_so_far: u64,
    in_own_groups: bool,
    /// The sum of all pauses so far.
    paused_for: Duration,
}

static RUNS: Mutex<Runs> = Mutex::new(Runs {
    running: Vec::new(),
    started_so_far: 0,
    in_own_groups: false,
    paused_for: Duration::ZERO,
});

fn runs() -> MutexGuard<'static, Runs> {
    RUNS.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Runs {
    fn send_to_all(&self, signal: Signal) {
        for members in &self.running {
            members.send(signal);
        }
    }
}

/// Makes each later run a process group, which is the surest way to stop all of it. Ctrl-C does not
/// reach such a group, so the caller must pass it on with [`stop_all`].
pub fn use_process_groups() {
    runs().in_own_groups = true;
}

/// Stops every run, and blocks any thread that would start or end one. Call it just before exiting.
pub fn stop_all() {
    let runs = runs();
    runs.send_to_all(Signal::Kill);
    // The lock is never released.
    std::mem::forget(runs);
}

/// Pauses every run until `wait` returns. The pause counts against no limit.
pub fn pause_all(wait: impl FnOnce()) {
    let mut runs = runs();
    let began = Instant::now();
    runs.send_to_all(Signal::Pause);
    wait();
    runs.send_to_all(Signal::Resume);
    runs.paused_for += began.elapsed();
}

/// The time on a clock that stands still during a pause.
pub(crate) fn now() -> Instant {
    // Taking the lock first waits for the end of a pause that is under way.
    let runs = runs();
    Instant::now() - runs.paused_for
}

#[derive(Clone, Copy, PartialEq)]
enum Signal {
    Kill,
    Pause,
    Resume,
}

/// A child, which is the root of the tree, and its descendants. They are stopped when this is dropped.
pub(crate) struct ProcessTree {
    pub members: Members,
    /// When the root was started, by the clock of [`now`].
    pub began: Instant,
    /// A root that has exited gets no signal, as its id may be another process's by now.
    pub root_has_exited: bool,
}

/// What is needed to find the processes of a run.
#[derive(Clone, PartialEq)]
pub(crate) struct Members {
    root: u32,
    /// The run's value of the variable [`MARK`].
    mark: String,
}

impl ProcessTree {
    /// Starts `command` with a judge's stack.
    pub fn start(mut command: Command) -> io::Result<(Self, Child)> {
        let began = now();
        let mut runs = runs();
        runs.started_so_far += 1;
        let mark = format!("{}-{}", std::process::id(), runs.started_so_far);
        command.env(MARK, &mark);

        let child = system::spawn(&mut command, runs.in_own_groups)?;
        let members = Members { root: child.id(), mark };
        runs.running.push(members.clone());
        Ok((Self { members, began, root_has_exited: false }, child))
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        if self.root_has_exited {
            self.members.send_to_descendants(Signal::Kill);
        } else {
            self.members.send(Signal::Kill);
        }
        runs().running.retain(|members| *members != self.members);
    }
}

impl Members {
    /// The ids of the processes, starting with the root. Outside Linux, only the root is known.
    pub fn all(&self) -> impl Iterator<Item = u32> + '_ {
        [self.root].into_iter().chain(self.descendants())
    }

    fn send(&self, signal: Signal) {
        system::send(signal, self.root);
        self.send_to_descendants(signal);
    }

    fn send_to_descendants(&self, signal: Signal) {
        system::send_to_group(signal, self.root);
        for id in self.descendants() {
            system::send(signal, id);
        }
    }

    fn descendants(&self) -> impl Iterator<Item = u32> + '_ {
        // Reading an environment is slow, so only the ids that were given out after the root's are
        // tried. Ids start again from the lowest when they run out, so the distances wrap.
        let distance = |id: u32| id.wrapping_sub(self.root);
        let later = 1..=newest_process().map_or(u32::MAX, distance);
        all_processes().filter(move |&id| later.contains(&distance(id)) && self.has_marked(id))
    }

    /// Whether the process with this `id` has the mark of this run.
    fn has_marked(&self, id: u32) -> bool {
        let marked = format!("{MARK}={}", self.mark);
        for _ in 0..ENVIRONMENT_READS {
            let Ok(environment) = fs::read(format!("/proc/{id}/environ")) else { break };
            if !environment.is_empty() {
                let mut variables = environment.split(|&byte| byte == 0);
                return variables.any(|variable| variable == marked.as_bytes());
            }
            thread::sleep(PAUSE_BETWEEN_READS);
        }
        false
    }
}

/// The ids of all processes of the machine. Outside Linux, there is no such list.
fn all_processes() -> impl Iterator<Item = u32> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

/// The id that Linux has given out last.
fn newest_process() -> Option<u32> {
    let load = fs::read_to_string("/proc/loadavg").ok()?;
    load.split_whitespace().last()?.parse().ok()
}
