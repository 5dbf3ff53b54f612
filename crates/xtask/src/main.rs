//! The command-line tools, which take a contestant from a problem's page to the file to submit.
//!
//! Each subcommand has a module in [`commands`]. Three libraries do the heavy work: cargokit finds
//! and builds the problems of a Cargo project, judgekit runs and judges a program, and flatten joins
//! a solution and its libraries into one file. These terms are used throughout:
//!
//! - A *problem* is a binary of the project, and its program is the *solver*.
//! - A *pair* is an input file with its expected answer.
//! - A *helper* is a Cargo example that serves a problem, such as its generator of inputs.
//! - A *click* is one on the browser extension Competitive Companion, which then sends the title,
//!   the address, the limits and the samples of the open *page* to `xtask listen`.
//! - gridkit is the library that a new solution starts with, and devkit the one for its tests.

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
    // judgekit measures a solver's memory through a fresh copy of this program. In such a copy,
    // this call does not return.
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
