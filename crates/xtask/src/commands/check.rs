//! `check`: every pair, with a verdict for each.

mod suites;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anstyle::AnsiColor;
use anyhow::{ensure, Result};
use cargokit::{Problem, Profile, Settings, Workspace};
use itertools::Itertools;
use judgekit::pairs::{Found, ACCEPTED_NAMES};
use judgekit::{Comparison, Judgement, Plan, Program, Verdict};

use crate::is_broken_pipe;
use crate::messages::list::first_few;
use crate::messages::warnings::Warnings;
use crate::options::{Judging, USUAL_TIME_LIMIT};
use crate::programs::flat_file::{FlatFile, Form};
use crate::programs::overflows;

#[derive(clap::Args)]
#[command(mut_group("Form", |it| it.requires("flat")))]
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
    judging: Judging,
}

impl Args {
    pub fn needs_no_project(&self) -> bool {
        self.problems.is_empty() && self.dir.is_some() && self.against.is_some()
    }
}

#[derive(Default)]
struct Totals {
    passed: usize,
    failed: usize,
    /// The problems that could not be run.
    broken: Vec<String>,
    /// What to tell the user at the end.
    warnings: Warnings,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<ExitCode> {
    let top = args.dir.clone().unwrap_or_else(|| workspace.test_data());
    let suites::Suites { suites, strays } = suites::plan(workspace, args, &top)?;
    let mut totals = Totals::default();
    for suite in &suites {
        let result = suite.find(args).and_then(|found| {
            let is_only_input =
                suites.len() == 1 && found.pairs.len() + found.unanswered.len() == 1;
            check(workspace, args, suite.problem, &found, is_only_input, &mut totals)?;
            suite.ensure_enough(&found)
        });
        match (result, suite.problem) {
            // One half-written problem must not hide the others' results.
            (Err(error), Some(problem)) if suites.len() > 1 && !is_broken_pipe(&error) => {
                eprintln!("error: {error:#}");
                totals.broken.push(problem.name.clone());
            }
            (result, _) => result?,
        }
    }
    let Totals { passed, failed, broken, warnings: _warnings } = totals;
    ensure!(
        passed + failed + broken.len() > 0,
        "found no pair in {}; expected a folder for each problem there, or name the one problem.\n{ACCEPTED_NAMES}",
        top.display(),
    );
    let not_run = if broken.is_empty() {
        String::new()
    } else {
        format!("; could not run {}", broken.join(", "))
    };
    writeln!(anstream::stdout(), "\n{passed} passed, {failed} failed{not_run}")?;
    ensure!(
        strays.is_empty(),
        "no problem has run the pairs in {}",
        first_few(strays.iter().map(|it| workspace.shorten(it).display()), 3)
    );
    Ok(if failed == 0 && broken.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn check(
    workspace: &Workspace,
    args: &Args,
    problem: Option<&Problem>,
    Found { pairs, unanswered, .. }: &Found,
    is_only_input: bool,
    totals: &mut Totals,
) -> Result<()> {
    if pairs.is_empty() && unanswered.is_empty() {
        return Ok(());
    }
    let flags = Settings { interactor: args.interactor.clone(), ..args.judging.settings() };
    let rules = workspace.rules(&flags, problem)?;
    // A problem that cannot be judged is refused before its solution is built.
    let inputs = [&pairs[..], unanswered].concat();
    let plans = rules.plans(&inputs, USUAL_TIME_LIMIT)?;
    let (scratch, Totals { passed, failed, warnings, .. }) = (tempfile::tempdir()?, totals);
    let own = problem.filter(|_| args.against.is_none());
    overflows::beside(workspace, own.filter(|_| !args.flat && !args.debug), warnings, |checks| {
        let solver = match own {
            Some(problem) => {
                warnings.add_mixed_output(workspace, problem);
                build(workspace, problem, args, scratch.path())?
            }
            None => workspace.program(
                args.against.as_deref().unwrap_or_default(),
                Path::new("."),
                problem,
            )?,
        };
        let mut shown: &[String] = &[];
        for (index, (pair, plan)) in inputs.iter().zip(&plans).enumerate() {
            let name = problem.map(|it| &it.name).into_iter().chain([&pair.name]).join("/");
            checks.add(&name, plan.limits, |program, limits| {
                pair.judge(program, &plan.unjudged(limits)).ok()?.run
            });
            let judgement = pair.judge(&solver, plan)?;
            for line in plan.lines.iter().filter(|line| !shown.contains(line)) {
                writeln!(anstream::stdout(), "{line}")?;
            }
            shown = &plan.lines;
            print(&name, &judgement, is_only_input)?;
            add_warnings(warnings, &name, &judgement, plan, is_only_input);
            let is_accepted = judgement.finding.verdict == Verdict::Accepted;
            *passed += usize::from(is_accepted);
            *failed += usize::from(!is_accepted && index < pairs.len());
        }
        Ok(())
    })
}

fn add_warnings(
    warnings: &Warnings,
    name: &str,
    judgement: &Judgement,
    plan: &Plan,
    is_only_input: bool,
) {
    match (judgement.finding.verdict, &judgement.run, &plan.comparison) {
        // The end of a lone input's standard error has just been shown.
        (Verdict::Accepted, Some(run), _) if !is_only_input || run.stderr.len() >= 200 => {
            warnings.add_printed(&run.warnings, name)
        }
        (Verdict::Unjudged, _, Some(Comparison::Unknown { advice, .. })) => {
            warnings.add(&format!("note: {advice}"), "")
        }
        _ => {}
    }
}

fn print(name: &str, judgement: &Judgement, is_only_input: bool) -> Result<()> {
    let Judgement { finding, run } = judgement;
    let colour = match finding.verdict {
        Verdict::Accepted => AnsiColor::Green,
        Verdict::Unjudged => AnsiColor::Yellow,
        _ => AnsiColor::Red,
    };
    let (style, word) = (colour.on_default(), finding.verdict.word());
    let usage = run.as_ref().map_or(String::new(), |run| {
        let memory =
            (run.memory > 0).then(|| format!("{:.1} MiB", run.memory as f64 / 1_048_576.0));
        format!("{:.1} ms {:>10}", run.time.as_secs_f64() * 1e3, memory.unwrap_or_default())
    });
    let score = finding.score.as_ref().map_or(String::new(), |it| format!("  score {it}"));
    let details = judgement.details(is_only_input);
    Ok(write!(
        anstream::stdout(),
        "{style}{word:12}{style:#} {usage:>21}  {name}{score}\n{details}"
    )?)
}

fn build(workspace: &Workspace, problem: &Problem, args: &Args, scratch: &Path) -> Result<Program> {
    match (args.flat, args.debug) {
        (false, false) => Ok(workspace.build(problem, Profile::Release)?.into()),
        (false, true) => Ok(workspace.build(problem, Profile::Test)?.into()),
        (true, debug) => {
            let mut file = FlatFile::new(workspace, problem, &args.form, false, None, scratch)?;
            file.rustc.flags.extend(debug.then(|| "-Cdebug-assertions".into()));
            file.rustc.edition = args.edition.clone().unwrap_or(file.rustc.edition);
            file.rustc.path = match &args.rustc {
                // The compiler runs in another folder.
                Some(path) if path.components().count() > 1 => std::path::absolute(path)?,
                name => name.clone().unwrap_or(file.rustc.path),
            };
            if debug || args.edition.is_some() || args.rustc.is_some() {
                file.rebuild(scratch)?;
            }
            file.program()
        }
    }
}
