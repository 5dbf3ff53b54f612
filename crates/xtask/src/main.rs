//! The project's tools. They find problems through Cargo, and know none by name.

mod commands;
mod heading;
mod interrupt;
mod letters;
mod messages;
mod programs;
mod scaffold;
mod selection;
#[cfg(unix)]
mod system;
mod test_data;

use std::io;
use std::process::ExitCode;

use clap::Parser;

use commands::Cli;

/// Whether `error` comes from a reader such as `head` that has closed the pipe. Such an error is
/// not shown, as the reader has all that it wanted.
fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

fn main() -> ExitCode {
    judgekit::launcher::serve();
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    system::use_one_heap();
    let cli = Cli::parse();
    interrupt::guarded(|| cli.run()).unwrap_or_else(|error| {
        if !is_broken_pipe(&error) {
            eprintln!("error: {error:#}");
        }
        ExitCode::FAILURE
    })
}
