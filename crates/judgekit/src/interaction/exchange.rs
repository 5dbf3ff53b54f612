//! Runs a solution and an interactor together, and finds which of them ended first.
//!
//! All that they say passes through this process. So it can be shown afterwards, and neither gets a
//! broken pipe. The end of the solution's output is held back until it is known how the solution has
//! ended. Otherwise the interactor could report a missing reply before the crash that caused it.

use std::io::Write;
use std::process::ChildStdin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{mpsc, Arc};
use std::thread;
use std::time::Duration;

use anyhow::Result;

use super::transcript::{Side, Transcript};
use crate::program::{Input, Partner, Run};
use crate::{Ending, Limits, Outcome, Program};

/// How long an interactor gets to give its verdict on what a failed solution has said.
const TIME_FOR_A_VERDICT: Duration = Duration::from_millis(250);

/// One of the two programs, before it is started.
pub struct Speaker<'a> {
    pub program: &'a Program,
    pub limits: Limits,
}

/// An exchange that has ended.
pub struct Exchange {
    pub solution: Outcome,
    pub interactor: Outcome,
    /// Whether the interactor ended by its own decision, and not because the solution had ended.
    pub interactor_ended_first: bool,
    pub transcript: Transcript,
}

/// The news that one of the two programs has ended.
#[derive(PartialEq)]
enum End {
    SolutionFinished,
    SolutionFailed,
    Interactor,
}

impl Exchange {
    /// Runs both programs to their ends. Once the interactor has ended in a way that it `accepts`,
    /// the solution must still end well. After any other ending, the solution is stopped.
    pub fn run(
        solution: Speaker,
        interactor: Speaker,
        accepts: impl Fn(Ending) -> bool,
    ) -> Result<Self> {
        // If both wait, it is the solution that must run out of time.
        let wall_time = interactor.limits.wall_time + solution.limits.wall_time;
        let interactor_limits = Limits { wall_time, ..interactor.limits };
        let mut solution = solution.program.start(Input::Pipe, solution.limits)?;
        let mut interactor = interactor.program.start(Input::Pipe, interactor_limits)?;

        let transcript = Transcript::default();
        let stop = AtomicBool::new(false);
        // The interactor's input stays open until both the relay and this function have dropped it.
        let interactor_input = Arc::new(interactor.take_stdin());
        let solution_input = Arc::new(solution.take_stdin());
        let solutions_partner = Partner {
            members: interactor.members(),
            relay: Box::new(relay(Side::Solution, Arc::clone(&interactor_input), &transcript)),
            stop: &stop,
        };
        let interactors_partner = Partner {
            members: solution.members(),
            relay: Box::new(relay(Side::Interactor, solution_input, &transcript)),
            stop: &stop,
        };

        let (sender, ends) = mpsc::channel();
        let watch = |run: Run, partner, side| {
            let outcome = run.watch(Some(partner));
            sender.send(End::of(side, &outcome)).expect("the receiver outlives the threads");
            outcome
        };
        thread::scope(|scope| {
            let solution = scope.spawn(|| watch(solution, solutions_partner, Side::Solution));
            let interactor =
                scope.spawn(|| watch(interactor, interactors_partner, Side::Interactor));

            let first = ends.recv()?;
            let interactor_ended_first = match first {
                End::Interactor => true,
                End::SolutionFinished => false,
                // An interactor may say "-1" just before it ends, and the solution may crash on that.
                End::SolutionFailed => ends.recv_timeout(TIME_FOR_A_VERDICT).is_ok(),
            };
            drop(interactor_input);

            if first == End::SolutionFailed && !interactor_ended_first {
                // The verdict is known, so the interactor gets only a moment to comment.
                let _ = ends.recv_timeout(TIME_FOR_A_VERDICT);
                stop.store(true, Ordering::Relaxed);
            }
            let interactor = interactor.join().expect("watching does not panic");
            if !interactor.as_ref().is_ok_and(|outcome| accepts(outcome.ending)) {
                stop.store(true, Ordering::Relaxed);
            }
            let solution = solution.join().expect("watching does not panic")?;
            Ok(Self { solution, interactor: interactor?, interactor_ended_first, transcript })
        })
    }
}

impl End {
    fn of(side: Side, outcome: &Result<Outcome>) -> Self {
        match (side, outcome) {
            (Side::Interactor, _) => Self::Interactor,
            (Side::Solution, Ok(run)) if run.ending == Ending::Finished => Self::SolutionFinished,
            (Side::Solution, _) => Self::SolutionFailed,
        }
    }
}

/// Records what `side` says, and passes it on to the `listener`, which may have gone.
fn relay(side: Side, listener: Arc<ChildStdin>, transcript: &Transcript) -> impl Fn(&[u8]) + Send {
    let transcript = transcript.clone();
    move |bytes| {
        transcript.record(side, bytes);
        let _ = (&*listener).write_all(bytes);
    }
}
