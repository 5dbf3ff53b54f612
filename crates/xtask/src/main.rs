//! The project's tools. They find problems through Cargo, and know none by name.

mod bench;
mod check;
mod duel;
mod explain;
mod flatten;
mod generator;
mod helper;
mod interrupt;
mod new;
mod options;
mod rustc;
mod stress;
mod workspace;

use std::io;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use workspace::Workspace;

/// Tools for the problems of this workspace.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run solvers, or any program, on test data
    Check(check::Args),
    /// Print a problem as one file to paste into a judge
    Flatten(flatten::Args),
    /// Find a small input on which a solver and another program differ
    Stress(stress::Args),
    /// Time solvers beside another program on full-size inputs
    Bench(bench::Args),
    /// Print an answer and a picture of it
    Explain(explain::Args),
    /// Make a crate and a fixture folder for a new problem
    New(new::Args),
}

fn run(task: Task) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    match task {
        Task::Check(args) => check::run(&workspace, &args),
        Task::Flatten(args) => flatten::run(&workspace, &args),
        Task::Stress(args) => stress::run(&workspace, &args),
        Task::Bench(args) => bench::run(&workspace, &args),
        Task::Explain(args) => explain::run(&workspace, &args),
        Task::New(args) => new::run(&workspace, &args),
    }
}

fn main() -> ExitCode {
    let task = Task::parse();
    interrupt::guarded(|| run(task)).unwrap_or_else(|error| {
        // A reader such as `head` has seen enough, and wants no message.
        if error.downcast_ref::<io::Error>().is_none_or(|e| e.kind() != io::ErrorKind::BrokenPipe) {
            eprintln!("error: {error:#}");
        }
        ExitCode::FAILURE
    })
}
