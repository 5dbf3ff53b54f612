//! The project's tools. They find problems through Cargo, and know none by name.

mod commands;
mod interrupt;
mod project;

use std::io;
use std::process::ExitCode;

use clap::Parser;

use commands::Task;

fn main() -> ExitCode {
    let task = Task::parse();
    interrupt::guarded(|| task.run()).unwrap_or_else(|error| {
        // A reader such as `head` has seen enough, and wants no message.
        if error.downcast_ref::<io::Error>().is_none_or(|e| e.kind() != io::ErrorKind::BrokenPipe) {
            eprintln!("error: {error:#}");
        }
        ExitCode::FAILURE
    })
}
