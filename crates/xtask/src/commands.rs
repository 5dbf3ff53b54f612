//! The command line. Each command has a module of its own, and this one holds what they share.

mod bench;
mod check;
mod explain;
mod flatten;
mod listen;
mod new;
mod stress;

use std::process::ExitCode;
use std::slice;

use anyhow::Result;
use cargokit::Workspace;

use crate::letters;
use crate::messages::list::first_few;
use crate::messages::shell;

/// Tools for the problems of a Cargo project. A problem is a binary target.
#[derive(clap::Parser)]
#[command(bin_name = shell::xtask(), version)]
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
    pub fn run(mut self) -> Result<ExitCode> {
        let mut workspace = self.task.find_workspace()?;
        workspace.has_no_default_features = self.no_default_features;
        warn_of_stray_tables(&workspace);

        for name in self.task.problems() {
            *name = letters::resolve(&workspace, name)?;
        }
        self.task.run(&workspace)
    }
}

impl Task {
    fn find_workspace(&mut self) -> Result<Workspace> {
        let found = Workspace::find(self.problems().first());
        match self {
            Self::Check(args) if args.needs_no_project() => Ok(found.unwrap_or_default()),
            _ => found,
        }
    }

    /// The problems that the user has named.
    fn problems(&mut self) -> &mut [String] {
        match self {
            Self::Check(args) => &mut args.problems,
            Self::Bench(args) => &mut args.problems,
            Self::Flatten(args) => slice::from_mut(&mut args.problem),
            Self::Stress(args) => slice::from_mut(&mut args.problem),
            Self::Explain(args) => slice::from_mut(&mut args.problem),
            Self::New(_) | Self::Listen(_) => &mut [],
        }
    }

    fn run(&self, workspace: &Workspace) -> Result<ExitCode> {
        match self {
            Self::Check(args) => check::run(workspace, args),
            Self::Flatten(args) => flatten::run(workspace, args),
            Self::Stress(args) => stress::run(workspace, args),
            Self::Bench(args) => bench::run(workspace, args),
            Self::Explain(args) => explain::run(workspace, args),
            Self::New(args) => new::run(workspace, args),
            Self::Listen(args) => listen::run(workspace, args),
        }
    }
}

/// A table of settings under a mistyped name would otherwise be ignored in silence.
fn warn_of_stray_tables(workspace: &Workspace) {
    const MOST_TABLES_SHOWN: usize = 8;

    for (package, tables) in workspace.stray_tables() {
        eprintln!(
            "warning: in {}, a table of [package.metadata.judge] names no problem: {}",
            workspace.shorten(package.manifest_path.as_ref()).display(),
            first_few(tables.iter(), MOST_TABLES_SHOWN)
        );
    }
}
