//! `new`: a problem's source, its folder of pairs and its helpers.

mod import;

use std::io::{stdout, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{bail, ensure, Result};
use cargokit::{folder_of, Problem, Workspace};
use itertools::Itertools;

use crate::letters;
use crate::messages::shell::{self, argument};
use crate::scaffold::{self, Changes, Draft, Scaffold};

#[derive(clap::Args)]
pub struct Args {
    /// Lower-case letters, digits, `-` and `_`, starting with a letter
    #[arg(required = true, value_name = "NAME")]
    names: Vec<String>,
    /// Make a generator and a brute force for `stress` and `bench`, also for a problem that exists
    #[arg(long)]
    helpers: bool,
    /// Copy the pairs that `check` finds here as its own, and keep their package's rule
    #[arg(long, value_name = "DIR")]
    from: Option<PathBuf>,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<ExitCode> {
    ensure!(args.from.is_none() || args.names.len() == 1, "--from needs just one name");
    if let Some(name) = args.names.iter().duplicates_by(|name| name.replace('-', "_")).next() {
        bail!("`{name}` is named twice");
    }
    let (mut changes, mut lines, mut next) = (Changes::default(), Vec::new(), Vec::new());
    let (xtask, mut names) = (shell::xtask(), Vec::new());
    // In one contest's package, `a` is that contest's problem, even if only another has one so far.
    let contest = Scaffold::of(workspace).ok().and_then(|it| it.package).map(folder_of);
    let contest = contest.filter(|&it| Some(it) == workspace.package_around(Path::new(".")));
    let may_exist = args.helpers && args.from.is_none();
    for name in &mut args.names.clone() {
        if may_exist {
            letters::resolve(workspace, contest, name)?;
        }
        let is_meant = |it: &Problem| {
            *name != it.target.name || contest.is_none_or(|home| home == it.folder())
        };
        let existing = workspace.problem(name).ok().filter(|it| it.target.is_bin() && is_meant(it));
        let mut helpers = Vec::new();
        if let Some(it) = existing.filter(|_| may_exist) {
            helpers.extend(scaffold::helpers(it.folder(), Some(&it.package), &it.target.name)?);
            helpers.retain(|(path, _)| !path.exists());
            ensure!(!helpers.is_empty(), "`{name}` has its helpers already");
            names.push(it.name.clone());
        } else {
            let scaffold = Scaffold::of(workspace)?;
            scaffold.ensure_free(name)?;
            let draft = args.from.as_deref().map_or(Ok(Draft::default()), import::draft)?;
            scaffold.add(&mut changes, name, draft)?;
            helpers.extend(scaffold.helpers(name)?.into_iter().filter(|_| args.helpers));
            let (source, folder) = (argument(&scaffold.source(name)), scaffold.pairs(name));
            names.push(scaffold.full_name(name));
            let start = if scaffold.template.is_some() {
                "from your template"
            } else {
                "with an example to replace"
            };
            lines.push(format!("Made {source} and {}, {start}.", argument(&folder)));
            if let (true, [.., full_name]) = (next.is_empty(), &names[..]) {
                let flag = if scaffold.package.is_some() { "--bin" } else { "-p" };
                let input = changes.files.iter().find(|(path, _)| path.starts_with(&folder));
                // Only gridkit takes a file as an argument, and PowerShell has no `<`.
                let gap = if scaffold.template.is_some() { " < " } else { " " };
                let input = input.map_or(String::new(), |it| format!("{gap}{}", argument(&it.0)));
                next.push(format!("  run:     cargo run {flag} {name}{input}"));
                next.push(format!("  check:   {xtask} check {full_name}"));
                next.push(format!("  submit:  {xtask} flatten {full_name}"));
            }
        }
        if args.helpers {
            let files = helpers.iter().map(|(path, _)| argument(path)).join(" and ");
            lines.push(format!("Made {files}, to fit to the problem."));
            changes.files.extend(helpers);
        }
    }
    scaffold::apply(changes, &names)?;
    next.extend(args.helpers.then(|| format!("  stress:  {xtask} stress {}", names[0])));
    writeln!(stdout(), "{}", lines.iter().chain(&next).format("\n"))?;
    Ok(ExitCode::SUCCESS)
}
