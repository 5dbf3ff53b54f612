//! Runs a solution and an interactor together, and finds which of them failed first.
//!
//! All that they say passes through this process. So neither gets a broken pipe, and the interactor
//! does not see the end of its input until it is known how the solution has ended.

mod transcript;

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::ChildStdin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{mpsc, Arc};
use std::thread;
use std::time::Duration;

use anyhow::Result;

use crate::checker::OUTPUT;
use crate::excerpt::excerpt;
use crate::feedback::Feedback;
use crate::program::{Input, Partner};
use crate::{Checker, Ending, Finding, Limits, Outcome, Program, Rule, Verdict};
use transcript::{Side, Transcript};

/// How long an interactor gets to give its verdict on what a failed solution has said.
const LAST_WORD: Duration = Duration::from_millis(250);

struct Runs {
    solution: Outcome,
    interactor: Outcome,
    /// Whether the interactor ended while its input was open, and so by its own decision.
    is_decided: bool,
}

/// The run of the solution, and its verdict. The `rule` judges the interactor's OUTPUT file.
pub fn interact(
    solution: &Program,
    interactor: &Checker,
    (rule, limits): (&Rule, Limits),
    input: &Path,
    answer: Option<&[u8]>,
    feedback: &Feedback,
) -> Result<(Outcome, Finding)> {
    let (call, transcript) =
        (interactor.call(input, b"", answer, feedback)?, Transcript::default());
    let accepts = |run: &Outcome| interactor.exits_to_accept(run.ending);
    let Runs { solution, interactor: mut other, is_decided } =
        run_both([solution, &call], accepts, &transcript, [limits, rule.checker_limits])?;
    other.stdout.clear();
    let message = excerpt(&other.stderr);
    let said = interactor.finding("interactor", other, feedback);

    let mut finding = match (said.verdict, solution.ending.verdict()) {
        (Verdict::Accepted, None) => {
            let written = fs::read(feedback.path(OUTPUT))?;
            rule.compare_in(feedback, input, &written, answer.unwrap_or_default())?
        }
        (Verdict::Accepted, Some(failure)) => Finding::new(failure, solution.result()),
        (verdict, Some(failure)) if !is_decided => {
            let mut why = solution.result();
            if solution.ending == Ending::WallTimeOut {
                why += "    Does the solution flush each line it prints?\n";
            }
            let said = if verdict == Verdict::Wrong { said.why } else { message };
            why += if said.is_empty() { "" } else { "    after that, the interactor said:\n" };
            Finding::new(failure, why + &said)
        }
        _ => said,
    };
    if finding.verdict != Verdict::Accepted {
        finding.why += &transcript.end();
    }
    Ok((solution, finding))
}

/// The solution is the first of `programs`, and has the first of the limits.
fn run_both(
    programs: [&Program; 2],
    accepts: impl Fn(&Outcome) -> bool,
    transcript: &Transcript,
    [limits, helper]: [Limits; 2],
) -> Result<Runs> {
    let mut solution = programs[0].start(Input::Pipe, limits)?;
    // If both wait, it is the solution that runs out of time.
    let helper = Limits { wall_time: helper.wall_time + limits.wall_time, ..helper };
    let mut interactor = programs[1].start(Input::Pipe, helper)?;
    let (of_solution, of_interactor) = (solution.members(), interactor.members());
    // An input is closed when all that was said has been sent, and this function has dropped it.
    let to_interactor = Arc::new(interactor.take_stdin());
    let questions = relay(Side::Solution, Arc::clone(&to_interactor), transcript);
    let replies = relay(Side::Interactor, Arc::new(solution.take_stdin()), transcript);
    let (stop, (sender, endings)) = (AtomicBool::new(false), mpsc::channel());
    let report = |side, run: Result<Outcome>| {
        let _ = sender.send((side, run.as_ref().is_ok_and(|it| it.ending == Ending::Finished)));
        run
    };
    thread::scope(|scope| {
        let solution = scope.spawn(|| {
            let run = solution.watch(Some(Partner {
                members: of_interactor,
                relay: Box::new(questions),
                stop: &stop,
            }));
            report(Side::Solution, run)
        });
        let interactor = scope.spawn(|| {
            let run = interactor.watch(Some(Partner {
                members: of_solution,
                relay: Box::new(replies),
                stop: &stop,
            }));
            report(Side::Interactor, run)
        });
        let join = |it: thread::ScopedJoinHandle<_>| -> Result<Outcome> {
            it.join().expect("watching does not panic")
        };
        let (first, has_finished) = endings.recv()?;
        let has_failed = matches!(first, Side::Solution) && !has_finished;
        // An interactor may refuse an answer aloud, and the solution may crash on hearing it.
        let is_decided = matches!(first, Side::Interactor)
            || (has_failed && endings.recv_timeout(LAST_WORD).is_ok());
        drop(to_interactor);
        if has_failed && !is_decided {
            let _ = endings.recv_timeout(LAST_WORD);
            stop.store(true, Ordering::Relaxed);
        }
        let interactor = join(interactor);
        stop.store(!interactor.as_ref().is_ok_and(accepts), Ordering::Relaxed);
        Ok(Runs { solution: join(solution)?, interactor: interactor?, is_decided })
    })
}

/// Records what `side` says, and passes it on to the `listener`, which may have gone.
fn relay(side: Side, listener: Arc<ChildStdin>, transcript: &Transcript) -> impl Fn(&[u8]) + Send {
    let transcript = transcript.clone();
    move |bytes| {
        transcript.record(side, bytes);
        let _ = (&*listener).write_all(bytes);
    }
}
