//! Starts a program with a judge's stack, and pauses or stops it with all that it has started.

use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{fs, io, thread};

/// The environment variable that marks the processes of one run.
const MARK: &str = "JUDGEKIT_RUN";

struct Runs {
    running: Vec<Members>,
    started: u64,
    in_own_groups: bool,
    paused_for: Duration,
}

static RUNS: Mutex<Runs> = Mutex::new(Runs {
    running: Vec::new(),
    started: 0,
    in_own_groups: false,
    paused_for: Duration::ZERO,
});

fn runs() -> MutexGuard<'static, Runs> {
    RUNS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on, each run is a process group, which is the surest way to stop all of it. Ctrl-C
/// does not reach such a group, so the caller must pass it on with [`stop_all`].
pub fn use_process_groups() {
    runs().in_own_groups = true;
}

/// Stops every run, and blocks any thread that would start or end one. For use before exiting.
pub fn stop_all() {
    let runs = runs();
    runs.running.iter().for_each(|members| members.send(Signal::Kill, true));
    std::mem::forget(runs);
}

/// Pauses every run until `wait` returns. That time counts against no limit.
pub fn pause_all(wait: impl FnOnce()) {
    let (mut runs, began) = (runs(), Instant::now());
    runs.running.iter().for_each(|members| members.send(Signal::Pause, true));
    wait();
    runs.running.iter().for_each(|members| members.send(Signal::Resume, true));
    runs.paused_for += began.elapsed();
}

/// The time on a clock that stands still during a pause.
pub(crate) fn now() -> Instant {
    let runs = runs();
    Instant::now() - runs.paused_for
}

#[derive(Clone, Copy, PartialEq)]
enum Signal {
    Kill,
    Pause,
    Resume,
}

/// A child and its descendants. They are stopped when this is dropped.
pub(crate) struct ProcessTree {
    pub members: Members,
    /// The id of a process that has exited may be another's by now.
    pub root_has_exited: bool,
}

/// How to find the processes of a run.
#[derive(Clone, PartialEq)]
pub(crate) struct Members {
    root: u32,
    mark: String,
}

impl ProcessTree {
    pub fn start(mut command: Command) -> io::Result<(Self, Child)> {
        let mut runs = runs();
        runs.started += 1;
        let mark = format!("{}-{}", std::process::id(), runs.started);
        let child = system::spawn(command.env(MARK, &mark), runs.in_own_groups)?;
        let members = Members { root: child.id(), mark };
        runs.running.push(members.clone());
        Ok((Self { members, root_has_exited: false }, child))
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        self.members.send(Signal::Kill, !self.root_has_exited);
        runs().running.retain(|members| *members != self.members);
    }
}

impl Members {
    /// The ids of the processes, the first one first. Outside Linux, there is just that.
    pub fn all(&self) -> impl Iterator<Item = u32> + '_ {
        [self.root].into_iter().chain(self.descendants())
    }

    fn send(&self, signal: Signal, to_root: bool) {
        if to_root {
            system::send(signal, self.root);
        }
        system::send_to_group(signal, self.root);
        // A process may have left the group, as with `timeout` or `setsid`.
        self.descendants().for_each(|id| system::send(signal, id));
    }

    /// Only Linux can list them.
    fn descendants(&self) -> impl Iterator<Item = u32> + '_ {
        // To save time, it looks just at the ids that were given out since the run began.
        let load = fs::read_to_string("/proc/loadavg").unwrap_or_default();
        let newest = load.split_whitespace().last().and_then(|id| id.parse::<u32>().ok());
        let span = newest.map_or(u32::MAX, |newest| newest.wrapping_sub(self.root));
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        let ids = entries.filter_map(|entry| entry.file_name().to_str()?.parse::<u32>().ok());
        ids.filter(move |&id| (1..=span).contains(&id.wrapping_sub(self.root)) && self.includes(id))
    }

    fn includes(&self, id: u32) -> bool {
        let entry = format!("{MARK}={}", self.mark);
        for _ in 0..5 {
            let Ok(variables) = fs::read(format!("/proc/{id}/environ")) else { break };
            if !variables.is_empty() {
                return variables.split(|&byte| byte == 0).any(|it| it == entry.as_bytes());
            }
            // A process has no environment for a moment while it starts another program.
            thread::sleep(Duration::from_millis(2));
        }
        false
    }
}

// A signal fails if the process has already gone, which is just as good.
#[cfg(unix)]
mod system {
    use std::os::unix::process::CommandExt;

    use rustix::process::{self, getrlimit, setrlimit, Pid, Resource, Rlimit};

    use super::*;
    use crate::limits::STACK;

    pub fn spawn(command: &mut Command, in_own_group: bool) -> io::Result<Child> {
        if in_own_group {
            command.process_group(0);
        }
        // A child inherits the limit. If the system refuses it, the usual stack has to do.
        let usual = getrlimit(Resource::Stack);
        let size = usual.maximum.map_or(STACK, |most| most.min(STACK));
        let _ = setrlimit(Resource::Stack, Rlimit { current: Some(size), ..usual });
        let child = command.spawn();
        let _ = setrlimit(Resource::Stack, usual);
        child
    }

    pub fn send(signal: Signal, id: u32) {
        let _ = Pid::from_raw(id as i32).map(|id| process::kill_process(id, number(signal)));
    }

    pub fn send_to_group(signal: Signal, id: u32) {
        let _ = Pid::from_raw(id as i32).map(|id| process::kill_process_group(id, number(signal)));
    }

    fn number(signal: Signal) -> process::Signal {
        match signal {
            Signal::Kill => process::Signal::KILL,
            Signal::Pause => process::Signal::STOP,
            Signal::Resume => process::Signal::CONT,
        }
    }
}

#[cfg(windows)]
mod system {
    use super::*;

    /// Here the stack is set when a program is linked.
    pub fn spawn(command: &mut Command, _in_own_group: bool) -> io::Result<Child> {
        command.spawn()
    }

    pub fn send(signal: Signal, id: u32) {
        if signal == Signal::Kill {
            let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &id.to_string()]).output();
        }
    }

    pub fn send_to_group(_signal: Signal, _id: u32) {}
}
