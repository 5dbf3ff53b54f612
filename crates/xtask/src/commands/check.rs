//! `check`: runs a problem on each of its pairs, and gives a verdict for each.

mod report;
mod suites;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{ensure, Result};
use cargokit::{Problem, Profile, Settings, Workspace};
use judgekit::pairs::{Found, ACCEPTED_NAMES};
use judgekit::{Program, Rule, USUAL_TIME_LIMIT};

use crate::is_broken_pipe;
use crate::messages::list::first_few;
use crate::messages::warnings::Warnings;
use crate::programs::flat_file::{FlatFile, Form};
use crate::programs::{backtrace, overflows};
use report::Report;

#[derive(clap::Args)]
#[command(mut_group("Form", |group| group.requires("flat")))]
pub struct Args {
    /// The problems to check [default: all]
    #[arg(value_name = "PROBLEM")]
    pub problems: Vec<String>,
    /// One input file, one problem's folder, or a folder of those [default: testdata]
    #[arg(long)]
    dir: Option<PathBuf>,
    /// Judge this command, which reads standard input, in place of the solver
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["flat", "debug"])]
    against: Option<String>,
    /// Have the solver talk to this command, called as `COMMAND INPUT OUTPUT [ANSWER]`
    #[arg(long, value_name = "COMMAND")]
    interactor: Option<String>,
    /// Build with debug assertions, and count an overflow as a crash
    #[arg(long)]
    debug: bool,
    /// Check the flattened files, built with bare `rustc -O`
    #[arg(long)]
    flat: bool,
    /// The edition for --flat [default: the one that `flatten` picks]
    #[arg(long, requires = "flat", value_parser = flatten::EDITIONS)]
    edition: Option<String>,
    /// The compiler for --flat [default: rustc]
    #[arg(long, requires = "flat", value_name = "PATH")]
    rustc: Option<PathBuf>,
    #[command(flatten)]
    form: Form,
    #[command(flatten)]
    settings: Settings,
}

impl Args {
    /// Whether the flags name both a program and its pairs, so that no Cargo project is needed.
    pub fn needs_no_project(&self) -> bool {
        self.problems.is_empty() && self.dir.is_some() && self.against.is_some()
    }
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<ExitCode> {
    let top = args.dir.clone().unwrap_or_else(|| workspace.test_data());
    let suites::Suites { suites, strays } = suites::plan(workspace, args, &top)?;
    let warnings = Warnings::default();
    let mut report = Report::new(&warnings);

    for suite in &suites {
        let result = suite.find(args).and_then(|found| {
            let inputs = found.pairs.len() + found.unanswered.len();
            report.start_problem(suites.len() == 1 && inputs == 1);
            check_problem(workspace, args, suite.problem, &found, &mut report)?;
            suite.ensure_enough(&found)
        });
        match (result, suite.problem) {
            // One half-written problem must not hide the results of the others.
            (Err(error), Some(problem)) if suites.len() > 1 && !is_broken_pipe(&error) => {
                report.add_broken_problem(&problem.name, &error);
            }
            (result, _) => result?,
        }
    }

    ensure!(
        !report.has_counted_nothing(),
        "found no pair in {}; expected a folder for each problem there, or name the one \
         problem.\n{ACCEPTED_NAMES}",
        top.display(),
    );
    report.print_totals()?;
    ensure!(
        strays.is_empty(),
        "no problem has run the pairs in {}",
        first_few(strays.iter().map(|folder| workspace.shorten(folder).display()), 3)
    );
    Ok(if report.is_all_right() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Judges each input that was `found`. With `--against`, there need not be a `problem`.
fn check_problem(
    workspace: &Workspace,
    args: &Args,
    problem: Option<&Problem>,
    found: &Found,
    report: &mut Report,
) -> Result<()> {
    let inputs = [&found.pairs[..], &found.unanswered[..]].concat();
    if inputs.is_empty() {
        return Ok(());
    }

    // The rules come first, so that a problem that cannot be judged is refused before a long build.
    let flags = Settings { interactor: args.interactor.clone(), ..args.settings.clone() };
    let spec = workspace.spec(&flags, problem)?;
    let rules = Rule::for_pairs(&spec, &inputs, USUAL_TIME_LIMIT)?;

    let is_usual_build = args.against.is_none() && !args.flat && !args.debug;
    let searched_for_overflows = if is_usual_build { problem } else { None };
    let warnings = report.warnings;
    let scratch = tempfile::tempdir()?;
    overflows::beside(workspace, searched_for_overflows, warnings, |overflow_checks| {
        let solver = match problem {
            Some(problem) if args.against.is_none() => {
                warnings.add_mixed_output(workspace, problem);
                build_solver(workspace, problem, args, scratch.path())?
            }
            _ => {
                let command = args.against.as_deref().unwrap_or_default();
                workspace.program(command, Path::new("."), problem)?
            }
        };

        for (index, (pair, rule)) in inputs.iter().zip(&rules).enumerate() {
            let name = match problem {
                Some(problem) => format!("{}/{}", problem.name, pair.name),
                None => pair.name.clone(),
            };
            overflow_checks.add(&name, rule.limits, |program, limits| {
                pair.judge(program, &rule.unjudged(limits)).ok()?.run
            });

            let mut judgement = pair.judge(&solver, rule)?;
            if args.debug {
                backtrace::add(&mut judgement, &solver, pair, rule)?;
            }
            if let Some(run) = &judgement.run {
                overflow_checks.add_judged(run);
            }
            let is_pair = index < found.pairs.len();
            report.count(judgement.finding.verdict, is_pair);
            report.print(&name, rule, judgement)?;
        }
        Ok(())
    })
}

fn build_solver(
    workspace: &Workspace,
    problem: &Problem,
    args: &Args,
    scratch: &Path,
) -> Result<Program> {
    if args.flat {
        return build_flat_file(workspace, problem, args, scratch);
    }
    let profile = if args.debug { Profile::Debug } else { Profile::Release };
    Ok(workspace.build(problem, profile)?.into())
}

fn build_flat_file(
    workspace: &Workspace,
    problem: &Problem,
    args: &Args,
    scratch: &Path,
) -> Result<Program> {
    // The text is the one that `flatten` prints with no flag. Here `--edition` stands for the judge's
    // setting, so it changes only how that text is compiled.
    let is_compact = false;
    let edition_of_text = None;
    let mut file =
        FlatFile::new(workspace, problem, &args.form, is_compact, edition_of_text, scratch)?;
    if !args.debug && args.edition.is_none() && args.rustc.is_none() {
        return file.program();
    }

    // Flattening has built the file in the usual way, and the flags ask for another build.
    if args.debug {
        file.rustc.flags.push("-Cdebug-assertions".into());
    }
    if let Some(edition) = &args.edition {
        file.rustc.edition = edition.clone();
    }
    if let Some(compiler) = &args.rustc {
        // The compiler runs in another folder, where a relative path would not lead to it.
        let is_bare_name = compiler.components().count() == 1;
        file.rustc.path =
            if is_bare_name { compiler.clone() } else { std::path::absolute(compiler)? };
    }
    file.rebuild(scratch)?;
    file.program()
}
