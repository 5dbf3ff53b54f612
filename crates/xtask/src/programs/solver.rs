//! Runs a solution with overflow checks, and still gives the verdict of the judge's build.
//!
//! The two builds do the same until something overflows. So the second is built and run only after
//! an overflow, or after a failure that the checks may have caused.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;
use cargokit::{Problem, Profile, Workspace};
use judgekit::{Judgement, Limits, Outcome, Program, Verdict};

use crate::messages::warnings::Warnings;

/// Division is not among them, as it overflows with a panic on a judge too.
const OPERATIONS: [&str; 6] =
    ["add", "subtract", "multiply", "negate", "shift left", "shift right"];

pub struct Solver<'a> {
    program: Program,
    checks: Option<Checks<'a>>,
}

struct Checks<'a> {
    workspace: &'a Workspace,
    problem: &'a Problem,
    warnings: &'a Warnings,
    judges_build: RefCell<Option<Program>>,
    /// Once both builds have timed out, only the judge's is run, to halve the wait.
    is_slow: Cell<bool>,
    /// For each place in `std` that has overflowed, the solution's place that led there.
    callers: RefCell<HashMap<String, String>>,
}

/// A run, with or without a verdict on its output.
pub trait Evidence {
    fn verdict(&self) -> Option<Verdict>;
    fn stderr(&self) -> &[u8];
}

impl Evidence for Outcome {
    fn verdict(&self) -> Option<Verdict> {
        self.ending.verdict()
    }

    fn stderr(&self) -> &[u8] {
        &self.stderr
    }
}

impl Evidence for Judgement {
    fn verdict(&self) -> Option<Verdict> {
        Some(self.finding.verdict)
    }

    fn stderr(&self) -> &[u8] {
        self.run.as_ref().map_or(&[], |run| &run.stderr)
    }
}

/// A program that is run as it is.
impl From<Program> for Solver<'_> {
    fn from(program: Program) -> Self {
        Self { program, checks: None }
    }
}

impl<'a> Solver<'a> {
    /// Builds `problem`. Each place that overflows is added to `warnings`.
    pub fn checked(
        workspace: &'a Workspace,
        problem: &'a Problem,
        warnings: &'a Warnings,
    ) -> Result<Self> {
        let (judges_build, is_slow, callers) = Default::default();
        let checks = Checks { workspace, problem, warnings, judges_build, is_slow, callers };
        Ok(Self {
            program: workspace.build(problem, Profile::Checked)?.into(),
            checks: Some(checks),
        })
    }

    /// Runs it on `input`, which a warning calls `name`.
    pub fn run(&self, input: &Path, name: &str, limits: Limits) -> Result<Outcome> {
        self.attempt(name, |program| program.run(Some(input), limits))
    }

    /// What `run` gives for the judge's build.
    pub fn attempt<T: Evidence>(
        &self,
        name: &str,
        run: impl Fn(&Program) -> Result<T>,
    ) -> Result<T> {
        let Some(checks) = &self.checks else { return run(&self.program) };
        if !checks.is_slow.get() {
            let first = run(&self.program)?;
            let stderr = String::from_utf8_lossy(first.stderr());
            let is_explained = stderr.contains("panicked at ") || stderr.contains("error: ");
            match (overflow(&stderr), first.verdict()) {
                (Some((place, operation)), _) => {
                    let place = checks.own_place(place, &run)?;
                    let line = format!("warning: {place}: attempt to {operation} with overflow, which wraps on a judge");
                    checks.warnings.add(&line, name);
                }
                (None, Some(Verdict::TimeOut | Verdict::MemoryLimit)) => {}
                (None, Some(Verdict::Crash))
                    if !is_explained || stderr.contains("stack overflow") => {}
                (None, _) => return Ok(first),
            }
        }
        let built = checks.judges_build.take();
        let program = built.map_or_else(|| checks.build(Profile::Release), Ok)?;
        let second = run(&program)?;
        checks.is_slow.set(checks.is_slow.get() || second.verdict() == Some(Verdict::TimeOut));
        checks.judges_build.replace(Some(program));
        Ok(second)
    }
}

impl Checks<'_> {
    fn build(&self, profile: Profile) -> Result<Program> {
        Ok(self.workspace.build(self.problem, profile)?.into())
    }

    /// An overflow in `sum` or `pow` has its place in `std`. A backtrace shows who called that.
    fn own_place<T: Evidence>(
        &self,
        place: &str,
        run: impl Fn(&Program) -> Result<T>,
    ) -> Result<String> {
        let is_in_std = |it: &str| {
            ["core", "alloc", "std"]
                .iter()
                .any(|name| it.replace('\\', "/").contains(&format!("library/{name}/")))
        };
        let mut callers = self.callers.borrow_mut();
        if is_in_std(place) && !callers.contains_key(place) {
            let traced = run(&self.build(Profile::Traced)?.with_variable("RUST_BACKTRACE", "1"))?;
            let stderr = String::from_utf8_lossy(traced.stderr());
            let frames = stderr.lines().skip_while(|&line| line != "stack backtrace:");
            let caller =
                frames.filter_map(|it| it.trim().strip_prefix("at ")).find(|it| !is_in_std(it));
            let caller =
                self.workspace.shorten(caller.unwrap_or(place).trim_start_matches("./").as_ref());
            callers.insert(place.into(), caller.display().to_string());
        }
        Ok(callers.get(place).map_or(place, |it| it).into())
    }
}

/// The place and the operation of the first panic in `stderr` that is an overflow.
fn overflow(stderr: &str) -> Option<(&str, &'static str)> {
    stderr.split("panicked at ").skip(1).find_map(|rest| {
        // Before Rust 1.73, the message came first, in quotes.
        let (place, message) = match rest.strip_prefix('\'') {
            Some(old) => {
                old.lines().next()?.split_once("', ").map(|(message, place)| (place, message))?
            }
            None => rest.split_once(":\n")?,
        };
        let is_it = |name: &&str| message.starts_with(&format!("attempt to {name} with overflow"));
        Some((place, OPERATIONS.into_iter().find(is_it)?))
    })
}
