//! Starts a program with a judge's stack, and stops it with all that it has started.

use std::io;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The environment variable that marks the processes of one run.
const MARK: &str = "JUDGEKIT_RUN";

struct Children {
    running: Vec<Family>,
    started: u64,
    in_own_groups: bool,
}

static CHILDREN: Mutex<Children> =
    Mutex::new(Children { running: Vec::new(), started: 0, in_own_groups: false });

fn children() -> MutexGuard<'static, Children> {
    CHILDREN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on, each run is a process group, which is the surest way to stop all of it. Ctrl-C
/// does not reach such a group, so the caller must pass it on with [`stop_for_good`].
pub fn use_process_groups() {
    children().in_own_groups = true;
}

/// Stops every run, and blocks any thread that would start or end one. For use before exiting.
pub fn stop_for_good() {
    let children = children();
    children.running.iter().for_each(Family::stop);
    std::mem::forget(children);
}

/// A child and its descendants.
#[derive(Clone, PartialEq)]
pub(crate) struct Family {
    head: u32,
    mark: String,
}

impl Family {
    pub fn start(mut command: Command) -> io::Result<(Self, Child)> {
        let mut children = children();
        children.started += 1;
        let mark = format!("{}-{}", std::process::id(), children.started);
        let child = system::spawn(command.env(MARK, &mark), children.in_own_groups)?;
        let family = Self { head: child.id(), mark };
        children.running.push(family.clone());
        Ok((family, child))
    }

    /// Stops the child, which must not have been waited for, and all the others.
    pub fn stop(&self) {
        system::kill(self.head);
        self.stop_group();
        self.stop_strays();
    }

    /// Stops those that stayed in the child's process group.
    pub fn stop_group(&self) {
        system::kill_group(self.head);
    }

    /// Stops those that left the group, as `timeout` does. Only Linux can list them.
    pub fn stop_strays(&self) {
        let entry = format!("{MARK}={}", self.mark);
        for process in std::fs::read_dir("/proc").into_iter().flatten().flatten() {
            let Ok(id) = process.file_name().to_string_lossy().parse() else { continue };
            let environment = std::fs::read(process.path().join("environ")).unwrap_or_default();
            if environment.split(|&byte| byte == 0).any(|it| it == entry.as_bytes()) {
                system::kill(id);
            }
        }
    }

    pub fn forget(self) {
        children().running.retain(|family| *family != self);
    }
}

// A kill fails if the process has already gone, which is just as good.
#[cfg(unix)]
mod system {
    use std::os::unix::process::CommandExt;

    use rustix::process::{self, getrlimit, setrlimit, Pid, Resource, Rlimit, Signal};

    use super::*;

    pub fn spawn(command: &mut Command, in_own_group: bool) -> io::Result<Child> {
        if in_own_group {
            command.process_group(0);
        }
        // A child inherits the limit. If the system refuses it, the usual stack has to do.
        let usual = getrlimit(Resource::Stack);
        let size = usual.maximum.map_or(crate::STACK, |most| most.min(crate::STACK));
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
