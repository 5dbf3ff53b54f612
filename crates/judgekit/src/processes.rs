//! Starts a program with a judge's stack, and stops it with all that it has started.

use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{fs, io, thread};

/// The environment variable that marks the processes of one run.
const MARK: &str = "JUDGEKIT_RUN";

struct Runs {
    running: Vec<ProcessTree>,
    started: u64,
    in_own_groups: bool,
}

static RUNS: Mutex<Runs> =
    Mutex::new(Runs { running: Vec::new(), started: 0, in_own_groups: false });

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
    runs.running.iter().for_each(|tree| tree.stop(false));
    std::mem::forget(runs);
}

/// A child and its descendants.
#[derive(Clone, PartialEq)]
pub(crate) struct ProcessTree {
    root: u32,
    mark: String,
}

impl ProcessTree {
    pub fn start(mut command: Command) -> io::Result<(Self, Child)> {
        let mut runs = runs();
        runs.started += 1;
        let mark = format!("{}-{}", std::process::id(), runs.started);
        let child = system::spawn(command.env(MARK, &mark), runs.in_own_groups)?;
        let tree = Self { root: child.id(), mark };
        runs.running.push(tree.clone());
        Ok((tree, child))
    }

    /// Stops what is left of the run, and forgets it.
    pub fn finish(self, root_has_exited: bool) {
        self.stop(root_has_exited);
        runs().running.retain(|tree| *tree != self);
    }

    fn stop(&self, root_has_exited: bool) {
        // The id of a process that has exited may be another's by now.
        if !root_has_exited {
            system::kill(self.root);
        }
        system::kill_group(self.root);

        // A process may have left the group, as with `timeout` or `setsid`. Only Linux can list
        // those. To save time, it looks just at the ids that were given out since the run began.
        let load = fs::read_to_string("/proc/loadavg").unwrap_or_default();
        let newest = load.split_whitespace().last().and_then(|id| id.parse::<u32>().ok());
        let span = newest.map_or(u32::MAX, |newest| newest.wrapping_sub(self.root));
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        let ids = entries.filter_map(|entry| entry.file_name().to_str()?.parse::<u32>().ok());
        let recent = ids.filter(|id| (1..=span).contains(&id.wrapping_sub(self.root)));
        recent.filter(|&id| self.includes(id)).for_each(system::kill);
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

// A kill fails if the process has already gone, which is just as good.
#[cfg(unix)]
mod system {
    use std::os::unix::process::CommandExt;

    use rustix::process::{self, getrlimit, setrlimit, Pid, Resource, Rlimit, Signal};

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

    pub fn kill(id: u32) {
        let _ = Pid::from_raw(id as i32).map(|id| process::kill_process(id, Signal::KILL));
    }

    pub fn kill_group(id: u32) {
        let _ = Pid::from_raw(id as i32).map(|id| process::kill_process_group(id, Signal::KILL));
    }
}

#[cfg(windows)]
mod system {
    use super::*;

    /// Here the stack is set when a program is linked.
    pub fn spawn(command: &mut Command, _in_own_group: bool) -> io::Result<Child> {
        command.spawn()
    }

    pub fn kill(id: u32) {
        let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &id.to_string()]).output();
    }

    pub fn kill_group(_id: u32) {}
}
