//! Runs a solution and an interactor together, and finds which of them ended first.
//!
//! All that they say passes through this process. So it can be shown afterwards, and neither gets a
//! broken pipe. When the solution's output closes, the interactor is not told so until it is known how
//! the solution has exited. Otherwise the interactor could report a missing reply before the crash
//! that caused it. If the solution is still running a moment later, it has closed its output on
//! purpose, and the interactor's input is closed too.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::Result;

use super::relay::Relay;
use super::transcript::{Side, Transcript};
use crate::program::{Input, Partner, Run};
use crate::{Ending, Limits, Outcome, Program};

/// How long an interactor gets to give its verdict on what a failed solution has said.
const TIME_FOR_A_VERDICT: Duration = Duration::from_millis(250);

/// If the solution's output ends because the solution does, that is known within this time, even on
/// a busy machine. It includes [`TIME_FOR_A_VERDICT`].
const TIME_TO_LEARN_OF_AN_EXIT: Duration = Duration::from_secs(1);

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
        let messages = Arc::new(AtomicU32::new(0));
        let to_solution =
            Relay::new(Side::Interactor, solution.take_stdin(), &transcript, &messages);
        let mut to_interactor =
            Relay::new(Side::Solution, interactor.take_stdin(), &transcript, &messages);
        let eof_guard = to_interactor.hold_back_end(TIME_TO_LEARN_OF_AN_EXIT);

        let solution_members = solution.members();
        let interactor_members = interactor.members();
        let stop = AtomicBool::new(false);
        let (sender, ends) = mpsc::channel();
        let watch = |run: Run, members, relay: Relay| {
            let side = relay.side;
            let partner = Partner { members, messages: &messages, stop: &stop };
            let outcome =
                run.watch(Some(partner), Some(Box::new(move |bytes| relay.pass_on(bytes))));
            sender.send(End::of(side, &outcome)).expect("the receiver outlives the threads");
            outcome
        };

        thread::scope(|scope| {
            let solution = scope.spawn(|| watch(solution, interactor_members, to_interactor));
            let interactor = scope.spawn(|| watch(interactor, solution_members, to_solution));

            let interactor_ended_first = wait_for_first_end(&ends, eof_guard, &stop)?;
            let interactor = interactor.join().expect("watching does not panic");
            if !interactor.as_ref().is_ok_and(|outcome| accepts(outcome.ending)) {
                stop.store(true, Ordering::Relaxed);
            }
            let solution = solution.join().expect("watching does not panic")?;
            Ok(Self { solution, interactor: interactor?, interactor_ended_first, transcript })
        })
    }
}

/// Waits until one program ends, and returns whether the interactor counts as the first.
///
/// The interactor sees the end of its input when `eof_guard` is dropped, so at the latest when this
/// function returns. If the solution has failed first, this function also sets `stop`.
fn wait_for_first_end(
    ends: &Receiver<End>,
    eof_guard: Sender<()>,
    stop: &AtomicBool,
) -> Result<bool> {
    match ends.recv()? {
        End::Interactor => return Ok(true),
        End::SolutionFinished => return Ok(false),
        End::SolutionFailed => {}
    }

    // An interactor may say "-1" just before it ends, and the solution may crash on hearing that.
    if ends.recv_timeout(TIME_FOR_A_VERDICT).is_ok() {
        return Ok(true);
    }

    // The verdict is known now, so the interactor gets only a moment to comment on it.
    drop(eof_guard);
    let _ = ends.recv_timeout(TIME_FOR_A_VERDICT);
    stop.store(true, Ordering::Relaxed);
    Ok(false)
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
