//! Makes an input smaller, for as long as it stays valid and shows the same kind of difference.
//!
//! `simplify` proposes the inputs. This module gives each one a *trial*: a run of both programs.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use judgekit::{Ending, Limits, Outcome};

use super::edits::Mode;
use super::simplify::simplify;
use super::text::Text;
use crate::programs::side_by_side::{Difference, SideBySide};

/// No trial is begun after this long.
const TIME_FOR_ALL: Duration = Duration::from_secs(5);

/// A run in a trial may take this long, plus `SLOWDOWN` times what the first input took.
const TIME_FOR_A_TRIAL: Duration = Duration::from_secs(2);
const SLOWDOWN: u32 = 4;

/// This takes the place of `TIME_FOR_A_TRIAL` if the failure is a hang, as each trial that succeeds
/// then uses up all of its time.
const TIME_FOR_A_HANG: Duration = Duration::from_millis(200);

/// An input, and how the two programs differ on it.
pub struct Counterexample {
    pub input: Vec<u8>,
    pub difference: Difference,
}

/// Looks for a simpler counterexample than `first`, on which each program ends as it did there. The
/// file `scratch` is overwritten with each input that is tried.
pub fn minimize(
    programs: &SideBySide,
    first: &Counterexample,
    scratch: &Path,
) -> Result<Option<Counterexample>> {
    let Ok(input) = std::str::from_utf8(&first.input) else { return Ok(None) };
    let try_input = |text: &str, limits| {
        fs::write(scratch, text)?;
        trial(programs, &first.difference, scratch, limits)
    };

    let mode = if programs.validator.is_some() { Mode::Bold } else { Mode::Careful };
    let short_limits = trial_limits(programs.limits, &first.difference);
    let deadline = Instant::now() + TIME_FOR_ALL;
    let still_fails = |text: &str| Ok(try_input(text, short_limits)?.is_some());
    let Some(simplest) = simplify(Text::from(input), mode, deadline, still_fails)? else {
        return Ok(None);
    };

    // The short limits may have stopped a run that was only slow, so the real ones have the last word.
    let difference = try_input(&simplest, programs.limits)?;
    Ok(difference.map(|difference| Counterexample { input: simplest.into(), difference }))
}

/// Shortens the solver's and the rival's `limits`, so that one slow trial cannot use up all the time.
fn trial_limits(limits: [Limits; 2], first: &Difference) -> [Limits; 2] {
    let mut least = TIME_FOR_A_TRIAL;
    let mut slowest = Duration::ZERO;
    for run in [&first.ours, &first.theirs] {
        match run.ending {
            Ending::TimeOut | Ending::WallTimeOut => least = TIME_FOR_A_HANG,
            _ => slowest = slowest.max(run.wall_time),
        }
    }

    let time = least + SLOWDOWN * slowest;
    limits.map(|limits| Limits {
        time: limits.time.min(time),
        wall_time: limits.wall_time.min(2 * time),
        ..limits
    })
}

/// The difference on `input`, if that input is valid and each program ends as it did in `first`.
fn trial(
    programs: &SideBySide,
    first: &Difference,
    input: &Path,
    [solver_limits, rival_limits]: [Limits; 2],
) -> Result<Option<Difference>> {
    let ours = programs.solver.run(Some(input), solver_limits)?;
    if ours.ending != first.ours.ending {
        return Ok(None);
    }
    let theirs = programs.rival.run(Some(input), rival_limits)?;
    if theirs.ending != first.theirs.ending {
        return Ok(None);
    }

    // A checker may well fail on an input that is not valid, so its failure is no error here.
    let Ok(Some(difference)) = programs.compare(input, [ours, theirs]) else { return Ok(None) };

    // With no validator, a new message from the solver is the only sign of an input that is not valid.
    let is_valid = match programs.is_in_statement(input)? {
        Some(is_valid) => is_valid,
        None => !says_more(&difference.ours, &first.ours),
    };
    Ok(is_valid.then_some(difference))
}

/// Whether the run `now` says anything on standard error that the run `before` did not. Only words
/// count, as the solver may repeat its tracing, or its panic, with other numbers.
fn says_more(now: &Outcome, before: &Outcome) -> bool {
    if before.stderr.is_empty() {
        return !now.stderr.is_empty();
    }
    !words(&now.stderr).is_subset(&words(&before.stderr))
}

fn words(message: &[u8]) -> HashSet<&[u8]> {
    message.split(|byte| !byte.is_ascii_alphabetic()).filter(|word| !word.is_empty()).collect()
}
