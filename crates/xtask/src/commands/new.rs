//! `new`: makes a problem's source, its folder of pairs and its helpers.

mod import;

use std::io::{stdout, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{bail, ensure, Result};
use cargokit::{folder_of, Problem, Workspace};
use itertools::Itertools;

use crate::letters::{self, at_hand, is_letter};
use crate::messages::shell::{self, argument};
use crate::scaffold::{self, identifier, Changes, Draft, NewFile, Scaffold};

#[derive(clap::Args)]
pub struct Args {
    /// Lower-case letters, digits, `-` and `_`, starting with a letter
    #[arg(required = true, value_name = "NAME")]
    names: Vec<String>,
    /// Make a generator and a brute force for `stress` and `bench`, also for a problem that exists
    #[arg(long)]
    helpers: bool,
    /// Copy the pairs in DIR, and keep the limits and the comparison of their problem package
    #[arg(long, value_name = "DIR")]
    from: Option<PathBuf>,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<ExitCode> {
    ensure!(args.from.is_none() || args.names.len() == 1, "--from needs just one name");
    if let Some(name) = args.names.iter().duplicates_by(|name| identifier(name)).next() {
        bail!("`{name}` is named twice");
    }

    let mut additions = Additions::default();
    for name in &args.names {
        let may_exist = args.helpers && args.from.is_none();
        let existing = if may_exist { existing_problem(workspace, name)? } else { None };
        match existing {
            Some(problem) => additions.add_missing_helpers(problem)?,
            None => additions.add_problem(workspace, args, name)?,
        }
    }

    let Additions { changes, names, made, mut next_steps } = additions;
    let grown = scaffold::apply(changes, &names)?;
    if let Some(last) = names.last() {
        at_hand::remember(&grown, grown.problem(last)?);
    }

    if args.helpers {
        next_steps.push(format!("  stress:  {} stress {}", shell::xtask(), names[0]));
    }
    writeln!(stdout(), "{}", made.iter().chain(&next_steps).format("\n"))?;
    Ok(ExitCode::SUCCESS)
}

/// The problem that `name` means, if the project has that problem already.
fn existing_problem<'a>(workspace: &'a Workspace, name: &str) -> Result<Option<&'a Problem>> {
    // Inside the package `r2`, `new maze --helpers` makes `r2/maze`, even if `r1/maze` exists.
    let here = workspace.package_around(Path::new("."));
    let destination = Scaffold::of(workspace).ok().and_then(|scaffold| scaffold.package);
    let package = destination.filter(|&package| Some(folder_of(package)) == here);
    if is_letter(name) {
        return letters::find(workspace, package.or(letters::current_member(workspace)), name);
    }

    let Ok(problem) = workspace.problem(name) else { return Ok(None) };
    let is_elsewhere = package.is_some_and(|package| package.id != problem.package.id);
    if !problem.target.is_bin() || (is_elsewhere && name == problem.target.name) {
        return Ok(None);
    }
    Ok(Some(problem))
}

/// All that one `new` adds to the project, and what to tell the user once that is done.
#[derive(Default)]
struct Additions {
    changes: Changes,
    /// The names by which the tools know the problems.
    names: Vec<String>,
    /// A sentence for each thing that is made.
    made: Vec<String>,
    /// Commands to try on the first new problem.
    next_steps: Vec<String>,
}

impl Additions {
    fn add_problem(&mut self, workspace: &Workspace, args: &Args, name: &str) -> Result<()> {
        let scaffold = Scaffold::of(workspace)?;
        scaffold.ensure_free(name)?;
        let draft = match &args.from {
            Some(folder) => import::draft(folder)?,
            None => Draft::default(),
        };
        scaffold.add(&mut self.changes, name, draft)?;
        self.names.push(scaffold.full_name(name));

        let source = argument(&scaffold.source(name));
        let pairs = argument(&scaffold.pairs(name));
        let start = match scaffold.template {
            Some(_) => "from your template",
            None => "with an example to replace",
        };
        self.made.push(format!("Made {source} and {pairs}, {start}."));
        if self.next_steps.is_empty() {
            self.next_steps = self.commands_to_try(&scaffold, name);
        }

        if args.helpers {
            self.add_helpers(scaffold.helpers(name)?);
        }
        Ok(())
    }

    fn add_missing_helpers(&mut self, problem: &Problem) -> Result<()> {
        let all =
            scaffold::helpers(problem.folder(), Some(&problem.package), &problem.target.name)?;
        let missing = all.into_iter().filter(|file| !file.path.exists()).collect_vec();
        ensure!(!missing.is_empty(), "`{}` has its helpers already", problem.name);
        self.names.push(problem.name.clone());
        self.add_helpers(missing);
        Ok(())
    }

    fn add_helpers(&mut self, helpers: Vec<NewFile>) {
        let files = helpers.iter().map(|file| argument(&file.path)).join(" and ");
        self.made.push(format!("Made {files}, to fit to the problem."));
        self.changes.files.extend(helpers);
    }

    /// How to run, check and submit the new problem `name`.
    fn commands_to_try(&self, scaffold: &Scaffold, name: &str) -> Vec<String> {
        let flag = if scaffold.package.is_some() { "--bin" } else { "-p" };
        let mut run = format!("cargo run {flag} {name}");
        let pairs = scaffold.pairs(name);
        if let Some(input) = self.changes.files.iter().find(|file| file.path.starts_with(&pairs)) {
            // PowerShell has no `<`, so an argument is better. But only gridkit takes one.
            let separator = if scaffold.template.is_some() { " < " } else { " " };
            run += separator;
            run += &argument(&input.path);
        }

        let xtask = shell::xtask();
        let full_name = scaffold.full_name(name);
        vec![
            format!("  run:     {run}"),
            format!("  check:   {xtask} check {full_name}"),
            format!("  submit:  {xtask} flatten {full_name}"),
        ]
    }
}
