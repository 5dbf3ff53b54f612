//! Runs a solution and an interactor together, and finds which of them failed first.
//!
//! All that they say passes through this process. So neither gets a broken pipe, and neither sees
//! the end of its input until it is known how the other has ended.

mod transcript;

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{ChildStdin, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{mpsc, Arc};
use std::thread;
use std::time::Duration;

use anyhow::Result;

use crate::excerpt::excerpt;
use crate::{Checker, Comparison, Ending, Limits, Outcome, Program, Verdict};
use transcript::{Side, Transcript};

/// How long an interactor gets to give its verdict on what a failed solution has said.
const LAST_WORD: Duration = Duration::from_millis(250);

struct Runs {
    solution: Outcome,
    interactor: Outcome,
    /// Whether the interactor ended while its input was open, and so by its own decision.
    is_decided: bool,
}

/// The run of the solution, its verdict, and why. A `checker` judges the interactor's OUTPUT file.
pub fn interact(
    solution: &Program,
    interactor: &Checker,
    checker: Option<&Comparison>,
    input: &Path,
    answer: Option<&[u8]>,
    limits: Limits,
) -> Result<(Outcome, (Verdict, String))> {
    let (call, transcript) = (interactor.call(input, b"", answer)?, Transcript::default());
    let accepts = |run: &Outcome| interactor.accepts(run.ending);
    let Runs { solution, interactor: mut other, is_decided } =
        run_both([solution, &call.program], accepts, &transcript, limits)?;
    other.stdout.clear();
    let (are_both_idle, message) = (solution.was_idle && other.was_idle, excerpt(&other.stderr));
    let (verdict, said) = interactor.verdict("interactor", &call, other);

    let (verdict, why) = match (verdict, solution.ending.verdict()) {
        (Verdict::Accepted, None) => match checker {
            Some(it) => {
                it.compare(input, &fs::read(&call.output)?, answer.unwrap_or(b""), limits)?
            }
            None => (verdict, said),
        },
        (Verdict::Accepted, Some(failure)) => (failure, solution.result()),
        (_, Some(failure)) if !is_decided => {
            let is_deadlock = solution.ending == Ending::TimeOut && are_both_idle;
            let hint =
                "    Both sides were waiting. Does the solution flush each line it prints?\n";
            let said = if verdict == Verdict::Wrong { said } else { message };
            let after = if said.is_empty() { "" } else { "    after that, the interactor said:\n" };
            (
                failure,
                [&*solution.result(), if is_deadlock { hint } else { "" }, after, &said].concat(),
            )
        }
        _ => (verdict, said),
    };
    let exchange = if verdict == Verdict::Accepted { String::new() } else { transcript.end() };
    Ok((solution, (verdict, why + &exchange)))
}

/// The solution is the first of `programs`.
fn run_both(
    programs: [&Program; 2],
    accepts: impl Fn(&Outcome) -> bool,
    transcript: &Transcript,
    limits: Limits,
) -> Result<Runs> {
    let helper = limits.for_helper();
    let interactor_limits = Limits { time: limits.time + helper.time, ..helper };
    let [mut solution, mut interactor] =
        [programs[0].start(|| Ok(Stdio::piped()))?, programs[1].start(|| Ok(Stdio::piped()))?];
    // An input is closed when this function has dropped it, and all that was said has been sent.
    let [to_solution, to_interactor] = [solution.stdin(), interactor.stdin()].map(Arc::new);
    let (stop, (sender, endings)) = (AtomicBool::new(false), mpsc::channel());
    thread::scope(|scope| {
        let [solution, interactor] = [
            (Side::Solution, solution, &to_interactor, limits),
            (Side::Interactor, interactor, &to_solution, interactor_limits),
        ]
        .map(|(side, run, listener, limits)| {
            let (relay, stop, sender) = (relay(side, listener, transcript), &stop, sender.clone());
            scope.spawn(move || {
                let outcome = run.watch(limits, Some(Box::new(relay)), stop);
                let _ = sender
                    .send((side, outcome.as_ref().is_ok_and(|it| it.ending == Ending::Finished)));
                outcome
            })
        });
        let join = |it: thread::ScopedJoinHandle<_>| -> Result<Outcome> {
            it.join().expect("watching does not panic")
        };
        let is_decided = match endings.recv()? {
            (Side::Interactor, _) => true,
            (Side::Solution, true) => false,
            // An interactor may refuse an answer aloud, and the solution may crash on hearing it.
            (Side::Solution, false) => {
                let is_decided = endings.recv_timeout(LAST_WORD).is_ok();
                drop(to_interactor);
                let _ = endings.recv_timeout(if is_decided { Duration::ZERO } else { LAST_WORD });
                stop.store(true, Ordering::Relaxed);
                return Ok(Runs {
                    solution: join(solution)?,
                    interactor: join(interactor)?,
                    is_decided,
                });
            }
        };
        drop(to_interactor);
        let interactor = join(interactor);
        stop.store(!interactor.as_ref().is_ok_and(accepts), Ordering::Relaxed);
        drop(to_solution);
        Ok(Runs { solution: join(solution)?, interactor: interactor?, is_decided })
    })
}

/// Records what `side` says, and passes it on to the `listener`, which may have gone.
fn relay(side: Side, listener: &Arc<ChildStdin>, transcript: &Transcript) -> impl Fn(&[u8]) + Send {
    let (listener, transcript) = (Arc::clone(listener), transcript.clone());
    move |bytes| {
        transcript.record(side, bytes);
        let _ = (&*listener).write_all(bytes);
    }
}
