//! Starts and stops processes on Windows, which has no process groups and no pause.

use std::io;
use std::process::{Child, Command};

use super::Signal;

/// The size of the stack cannot be chosen here. It is set when a program is linked.
pub(super) fn spawn(command: &mut Command, _in_own_group: bool) -> io::Result<Child> {
    command.spawn()
}

pub(super) fn send(signal: Signal, id: u32) {
    if signal == Signal::Kill {
        // The command fails if the process has already gone, which is just as good.
        let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &id.to_string()]).output();
    }
}

pub(super) fn send_to_group(_signal: Signal, _id: u32) {}
