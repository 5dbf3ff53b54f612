//! Finds where a solution overflows, which a judge's build lets pass in silence.
//!
//! A build with overflow checks is made and run beside the judge's, on a thread and in a folder of
//! its own. It only advises, so nothing that goes wrong with it is an error.

use std::cell::LazyCell;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use cargokit::{Problem, Profile, Workspace};
use judgekit::{Limits, Outcome, Program};

use crate::messages::warnings::Warnings;

/// A backtrace takes a second run. They stop when that long has been spent on finding nothing new.
const TIME_FOR_REPEATS: Duration = Duration::from_secs(5);

/// Runs a program on one input, within some limits.
type Input<'a> = Box<dyn Fn(&Program, Limits) -> Option<Outcome> + Send + 'a>;

/// Takes the inputs that the checked build is to run on.
pub struct OverflowChecks<'a>(SyncSender<(String, Limits, Input<'a>)>);

impl<'a> OverflowChecks<'a> {
    /// A warning calls the input `name`.
    pub fn add(
        &self,
        name: &str,
        limits: Limits,
        run: impl Fn(&Program, Limits) -> Option<Outcome> + Send + 'a,
    ) {
        let _ = self.0.send((name.into(), Limits { memory: None, ..limits }, Box::new(run)));
    }
}

/// Does `work`, and meanwhile checks `problem`, if there is one, on the inputs that `work` adds. Each
/// place that overflows is added to `warnings`.
pub fn beside<'a, T>(
    workspace: &Workspace,
    problem: Option<&Problem>,
    warnings: &Warnings,
    work: impl FnOnce(OverflowChecks<'a>) -> Result<T>,
) -> Result<T> {
    let ((sender, inputs), has_failed) = (mpsc::sync_channel(64), &AtomicBool::new(false));
    thread::scope(|scope| {
        let found = scope.spawn(move || {
            let inputs = inputs.into_iter().take_while(|_| !has_failed.load(Ordering::Relaxed));
            find_all(workspace, problem?, inputs)
        });
        let result = work(OverflowChecks(sender));
        has_failed.store(result.is_err(), Ordering::Relaxed);
        for (line, input) in found.join().expect("it does not panic").unwrap_or_default() {
            warnings.add(&line, &input);
        }
        result
    })
}

/// A warning for each of `inputs` that overflows, with the name of that input.
fn find_all<'a>(
    workspace: &Workspace,
    problem: &Problem,
    inputs: impl Iterator<Item = (String, Limits, Input<'a>)>,
) -> Option<Vec<(String, String)>> {
    let build = |profile, backtrace| {
        let program = Program::from(workspace.build(problem, profile).ok()?);
        Some(program.in_empty_folder().with_variable("RUST_BACKTRACE", backtrace))
    };
    let own = |place: &str| {
        let place = workspace.root().join(place);
        place.starts_with(problem.folder()).then(|| workspace.shorten(&place).display().to_string())
    };
    let (checked, traced) =
        (build(Profile::Checked, "0")?, LazyCell::new(|| build(Profile::Traced, "1")));
    let (mut found, mut repeats) = (Vec::<(String, String)>::new(), Duration::ZERO);
    for (name, limits, run) in inputs {
        let stderr = |program: &Program, limits| {
            run(program, limits)
                .map_or(String::new(), |it| String::from_utf8_lossy(&it.stderr).into())
        };
        let printed = stderr(&checked, limits);
        let Some((place, message)) = overflow(&printed) else { continue };
        let warning = |place| format!("warning: {place}: {message}, which wraps on a judge");
        if let Some(place) = own(place) {
            found.push((warning(place), name));
        } else if repeats < TIME_FOR_REPEATS {
            // An overflow in `sum` or `pow` has its place in `std`. A backtrace shows who called that.
            let (traced, began) = (traced.as_ref(), Instant::now());
            let backtrace = traced.map(|it| stderr(it, limits.for_helper())).unwrap_or_default();
            let frames = backtrace.lines().skip_while(|&line| line != "stack backtrace:");
            let caller = frames.filter_map(|it| it.trim().strip_prefix("at ")).find_map(own);
            let source: &Path = workspace.shorten(problem.target.src_path.as_ref());
            let line = warning(caller.unwrap_or(source.display().to_string()));
            if found.iter().any(|it| it.0 == line) {
                repeats += began.elapsed();
            }
            found.push((line, name));
        }
    }
    Some(found)
}

/// The place and the message of the first panic in `stderr` that only overflow checks cause.
fn overflow(stderr: &str) -> Option<(&str, &str)> {
    stderr.split("panicked at ").skip(1).find_map(|rest| {
        // Before Rust 1.73, the message came first, in quotes.
        let (place, message) = match rest.strip_prefix('\'') {
            Some(old) => old.lines().next()?.rsplit_once("', ").map(|it| (it.1, it.0))?,
            None => rest.split_once(":\n")?,
        };
        let message = message.lines().next()?;
        let operation = message.strip_prefix("attempt to ")?.strip_suffix(" with overflow")?;
        // These two panic on a judge too.
        (!["divide", "calculate the remainder"].contains(&operation)).then_some((place, message))
    })
}

#[cfg(test)]
mod tests {
    use super::overflow;

    #[test]
    fn every_compilers_message_is_known_but_not_that_of_a_division() {
        let power = "attempt to exponentiate with overflow";
        let new = format!("thread 'main' (7) panicked at src/a.rs:3:9:\n{power}\nnote: run with");
        let old = format!("thread 'main' panicked at '{power}', src/a.rs:3:9\nnote: run with");
        assert_eq!([overflow(&new), overflow(&old)], [Some(("src/a.rs:3:9", power)); 2]);
        assert_eq!(overflow(&new.replace("exponentiate", "divide")), None);
    }
}
