//! Starts and signals processes on Linux and macOS.
//!
//! A signal fails if the process has already gone. That is just as good, so no failure is reported.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

use rustix::process::{self, getrlimit, setrlimit, Pid, Resource, Rlimit};

use super::Signal;
use crate::limits::STACK;

pub(super) fn spawn(command: &mut Command, in_own_group: bool) -> io::Result<Child> {
    if in_own_group {
        command.process_group(0);
    }

    // A child inherits this process's limit of stack, so that is raised for a moment. If the
    // system refuses, the usual stack has to do.
    let usual = getrlimit(Resource::Stack);
    let size = usual.maximum.map_or(STACK, |most| most.min(STACK));
    let _ = setrlimit(Resource::Stack, Rlimit { current: Some(size), ..usual });
    let child = command.spawn();
    let _ = setrlimit(Resource::Stack, usual);
    child
}

pub(super) fn send(signal: Signal, id: u32) {
    if let Some(id) = Pid::from_raw(id as i32) {
        let _ = process::kill_process(id, number_of(signal));
    }
}

pub(super) fn send_to_group(signal: Signal, id: u32) {
    if let Some(id) = Pid::from_raw(id as i32) {
        let _ = process::kill_process_group(id, number_of(signal));
    }
}

fn number_of(signal: Signal) -> process::Signal {
    match signal {
        Signal::Kill => process::Signal::KILL,
        Signal::Pause => process::Signal::STOP,
        Signal::Resume => process::Signal::CONT,
    }
}
