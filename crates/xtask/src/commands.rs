//! One module for each command.

mod bench;
mod check;
mod explain;
mod flatten;
mod listen;
mod new;
mod stress;

use std::process::ExitCode;

use anyhow::Result;
use cargokit::Workspace;

use crate::letters;
use crate::messages::list::first_few;
use crate::messages::shell;

/// Tools for the problems of a Cargo project. A problem is a binary target.
#[derive(clap::Parser)]
#[command(bin_name = shell::xtask())]
pub struct Cli {
    #[command(subcommand)]
    task: Task,
    /// Build without the default features of the problem's package
    #[arg(long, global = true, display_order = 100)]
    no_default_features: bool,
}

#[derive(clap::Subcommand)]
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
    /// Make a new problem: its source, and a folder for its pairs
    New(new::Args),
    /// Make each problem that the browser extension Competitive Companion sends
    Listen(listen::Args),
}

impl Cli {
    pub fn run(self) -> Result<ExitCode> {
        self.task.run(self.no_default_features)
    }
}

impl Task {
    fn run(mut self, no_default_features: bool) -> Result<ExitCode> {
        let workspace = &mut match (Workspace::find(self.problems().first()), &self) {
            (Err(_), Self::Check(args)) if args.needs_no_project() => Workspace::default(),
            (found, _) => found?,
        };
        workspace.has_no_default_features = no_default_features;
        for (package, tables) in workspace.stray_tables() {
            eprintln!(
                "warning: in {}, a table of [package.metadata.judge] names no problem: {}",
                workspace.shorten(package.manifest_path.as_ref()).display(),
                first_few(tables.iter(), 8)
            );
        }
        self.problems().iter_mut().try_for_each(|name| letters::resolve(workspace, None, name))?;
        match &self {
            Self::Check(args) => check::run(workspace, args),
            Self::Flatten(args) => flatten::run(workspace, args),
            Self::Stress(args) => stress::run(workspace, args),
            Self::Bench(args) => bench::run(workspace, args),
            Self::Explain(args) => explain::run(workspace, args),
            Self::New(args) => new::run(workspace, args),
            Self::Listen(args) => listen::run(workspace, args),
        }
    }

    /// The problems that the user has named.
    fn problems(&mut self) -> &mut [String] {
        match self {
            Self::Check(check::Args { problems, .. })
            | Self::Bench(bench::Args { problems, .. }) => problems,
            Self::Flatten(flatten::Args { problem, .. })
            | Self::Stress(stress::Args { problem, .. })
            | Self::Explain(explain::Args { problem, .. }) => std::slice::from_mut(problem),
            Self::New(_) | Self::Listen(_) => &mut [],
        }
    }
}
