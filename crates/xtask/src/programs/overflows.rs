//! Finds where a solution overflows, which a judge's build lets pass in silence.
//!
//! While `check` or `stress` runs the judge's build, a second thread makes a *checked* build, which
//! has overflow checks, and runs it on the same inputs. A panic of that build becomes a warning.
//! The panic ends the run, so only the first overflow on an input is found. If the judge's build
//! panics in the same way, as it does for `strict_add`, nothing has wrapped and there is no warning.
//!
//! An overflow inside `std`, as in `sum` or `pow`, is reported with a line of `std`. To find the
//! solution's own line, the input is run once more with a *traced* build, which prints a backtrace.
//!
//! All of this only advises, so nothing that goes wrong with it is an error.

mod panics;

use std::cell::OnceCell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use cargokit::{Problem, Profile, Workspace};
use judgekit::{Limits, Outcome, Program, STACK};

use crate::messages::warnings::Warnings;
use crate::programs::backtrace::MEMORY_FOR_A_BACKTRACE;
use panics::Overflow;

/// The judged runs wait once they are this many inputs ahead of the checked ones.
const QUEUED_INPUTS: usize = 64;

/// No more traced runs are made once they have spent this long on lines that were already found.
const TIME_FOR_REPEATS: Duration = Duration::from_secs(5);

/// The checked build may take 1.5 times the problem's limit of memory, as its stack frames are
/// larger, plus these bytes for its larger code.
const CHECKED_SPARE_MEMORY: u64 = 16 << 20;

/// The traced build is not optimised at all, so it may fill its stack. It gets these bytes more than
/// the checked build, which has reached the same overflow within its own limit.
const TRACED_SPARE_MEMORY: u64 = STACK + MEMORY_FOR_A_BACKTRACE;

/// Takes the inputs that the checked build is to run on.
pub struct OverflowChecks<'a> {
    queue: SyncSender<Input<'a>>,
    judged_panics: Sender<Overflow>,
}

struct Input<'a> {
    name: String,
    limits: Limits,
    run: Runner<'a>,
}

/// Runs a program on one input. It gives `None` if the program cannot be run.
type Runner<'a> = Box<dyn Fn(&Program, Limits) -> Option<Outcome> + Send + 'a>;

/// An overflow on one input.
struct Found {
    overflow: Overflow,
    warning: String,
    input_name: String,
}

impl<'a> OverflowChecks<'a> {
    /// Queues the input that a warning will call `name`. The function `run` runs any build of the
    /// solution on it, and `limits` are those of the judged run.
    pub fn add(
        &self,
        name: &str,
        limits: Limits,
        run: impl Fn(&Program, Limits) -> Option<Outcome> + Send + 'a,
    ) {
        let half = limits.memory.unwrap_or_default() / 2;
        let limits = limits.with_more_memory(half + CHECKED_SPARE_MEMORY);
        // The queue is closed if there is no checked build.
        let _ = self.queue.send(Input { name: name.into(), limits, run: Box::new(run) });
    }

    /// Takes note of a `run` of the judge's build. Where that panics too, nothing wraps.
    pub fn add_judged(&self, run: &Outcome) {
        if let Some(overflow) = Overflow::first_in(&String::from_utf8_lossy(&run.stderr)) {
            self.judged_panics.send(overflow).expect("`beside` keeps the receiver");
        }
    }
}

/// Does `work`, and meanwhile checks `problem`, if there is one, on the inputs that `work` adds.
/// Each overflow that is found is added to `warnings`.
pub fn beside<'a, T>(
    workspace: &Workspace,
    problem: Option<&Problem>,
    warnings: &Warnings,
    work: impl FnOnce(OverflowChecks<'a>) -> Result<T>,
) -> Result<T> {
    let (queue, inputs) = mpsc::sync_channel(QUEUED_INPUTS);
    let (judged_panics, panics_on_a_judge) = mpsc::channel();
    let has_failed = AtomicBool::new(false);
    let inputs = inputs.into_iter().take_while(|_| !has_failed.load(Ordering::Relaxed));

    thread::scope(|scope| {
        let search = scope.spawn(move || match problem {
            Some(problem) => Search::new(workspace, problem).find_all(inputs),
            None => Vec::new(),
        });
        let result = work(OverflowChecks { queue, judged_panics });
        has_failed.store(result.is_err(), Ordering::Relaxed);

        let panics_on_a_judge: Vec<Overflow> = panics_on_a_judge.try_iter().collect();
        for found in search.join().expect("the search does not panic") {
            if !panics_on_a_judge.contains(&found.overflow) {
                warnings.add(&found.warning, &found.input_name);
            }
        }
        result
    })
}

/// The search for overflows in one problem.
struct Search<'a> {
    workspace: &'a Workspace,
    problem: &'a Problem,
    /// The traced build is made when it is first needed. It is `None` if that fails.
    traced: OnceCell<Option<Program>>,
    time_on_repeats: Duration,
    found: Vec<Found>,
}

impl<'a> Search<'a> {
    fn new(workspace: &'a Workspace, problem: &'a Problem) -> Self {
        Self {
            workspace,
            problem,
            traced: OnceCell::new(),
            time_on_repeats: Duration::ZERO,
            found: Vec::new(),
        }
    }

    fn find_all<'b>(mut self, inputs: impl Iterator<Item = Input<'b>>) -> Vec<Found> {
        let Some(checked) = self.build(Profile::OverflowChecks) else { return Vec::new() };
        for input in inputs {
            let stderr = input.stderr_of(&checked, input.limits);
            let Some(overflow) = Overflow::first_in(&stderr) else { continue };
            let warning = match self.own_place(&overflow.place) {
                Some(place) => overflow.warning(&place, None),
                None if self.time_on_repeats < TIME_FOR_REPEATS => self.trace(&overflow, &input),
                None => continue,
            };
            self.found.push(Found { overflow, warning, input_name: input.name });
        }
        self.found
    }

    /// The warning for an `overflow` outside the solution's own code. It names the solution's line
    /// that led there, or only the solution's file if the backtrace does not tell.
    fn trace(&mut self, overflow: &Overflow, input: &Input) -> String {
        let traced = self.traced.get_or_init(|| {
            Some(self.build(Profile::OverflowBacktrace)?.with_variable("RUST_BACKTRACE", "1"))
        });
        let limits = Limits { memory: input.limits.memory, ..input.limits.for_helper() };
        let limits = limits.with_more_memory(TRACED_SPARE_MEMORY);
        let began = Instant::now();
        let stderr = match traced {
            Some(traced) => input.stderr_of(traced, limits),
            None => String::new(),
        };

        let at_own_call = panics::backtrace(&stderr).into_iter().find_map(|call| {
            let place = self.own_place(call.place)?;
            Some(overflow.warning(&place, Some(call.callee)))
        });
        let warning = at_own_call.unwrap_or_else(|| {
            let source = self.workspace.shorten(self.problem.target.src_path.as_ref());
            overflow.warning(&source.display().to_string(), None)
        });

        if self.found.iter().any(|found| found.warning == warning) {
            self.time_on_repeats += began.elapsed();
        }
        warning
    }

    /// The program runs in an empty folder, so that it cannot disturb the files of the judged run.
    fn build(&self, profile: Profile) -> Option<Program> {
        let executable = self.workspace.build(self.problem, profile).ok()?;
        Some(Program::from(executable).in_empty_folder())
    }

    /// A `place` from a panic as the user would write it, if it is in the problem's own package.
    fn own_place(&self, place: &str) -> Option<String> {
        let place = self.workspace.root().join(place);
        let is_own = place.starts_with(self.problem.folder());
        is_own.then(|| self.workspace.shorten(&place).display().to_string())
    }
}

impl Input<'_> {
    fn stderr_of(&self, program: &Program, limits: Limits) -> String {
        match (self.run)(program, limits) {
            Some(outcome) => String::from_utf8_lossy(&outcome.stderr).into(),
            None => String::new(),
        }
    }
}
