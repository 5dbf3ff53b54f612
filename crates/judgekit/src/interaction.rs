//! Judges a solution that talks to an interactor.
//!
//! When one of the two programs fails, the other usually fails too: a solution that was told "-1"
//! crashes, and an interactor that gets no reply reports a wrong answer. The verdict names the
//! failure that came first.

mod exchange;
mod relay;
mod transcript;

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::checker::OUTPUT;
use crate::excerpt::excerpt;
use crate::feedback::Feedback;
use crate::{Checker, Ending, Finding, Limits, Outcome, Program, Rule, Verdict};
use exchange::{Exchange, Speaker};

/// Runs `solution` within `limits`, and returns its run and its verdict. If the interactor accepts,
/// the `rule` still judges what the interactor has written to its OUTPUT file.
pub fn interact(
    solution: &Program,
    interactor: &Checker,
    rule: &Rule,
    limits: Limits,
    input: &Path,
    answer: Option<&[u8]>,
    feedback: &Feedback,
) -> Result<(Outcome, Finding)> {
    let interactor_program = interactor.prepare(input, b"", answer, feedback)?;
    let mut exchange = Exchange::run(
        Speaker { program: solution, limits },
        Speaker { program: &interactor_program, limits: rule.checker_limits },
        |ending| interactor.exits_to_accept(ending),
    )?;

    // The interactor's output was meant for the solution, and is no message to the user.
    exchange.interactor.stdout.clear();
    let of_interactor = interactor.finding("interactor", &exchange.interactor, feedback);

    let interactor_accepts = of_interactor.verdict == Verdict::Accepted;
    let solution_failure = exchange.solution.ending.verdict();
    let mut finding = match solution_failure {
        None if interactor_accepts => {
            let written = fs::read(feedback.path(OUTPUT))?;
            rule.compare_in(feedback, input, &written, answer.unwrap_or_default())?
        }
        Some(failure) if interactor_accepts => Finding::new(failure, exchange.solution.result()),
        Some(failure) if !exchange.interactor_ended_first => {
            Finding::new(failure, why_the_solution_failed_first(&exchange, of_interactor))
        }
        // The interactor has not accepted, and either it ended first or the solution ended well.
        _ => of_interactor,
    };
    if finding.verdict != Verdict::Accepted {
        finding.why += &exchange.transcript.last_lines();
    }
    Ok((exchange.solution, finding))
}

fn why_the_solution_failed_first(exchange: &Exchange, of_interactor: Finding) -> String {
    let mut why = exchange.solution.result();
    if exchange.solution.ending == Ending::WallTimeOut {
        why += "    Does the solution flush each line it prints?\n";
    }

    // An interactor that was stopped has not failed, so only its own words are shown.
    let reaction = match of_interactor.verdict {
        Verdict::Wrong => of_interactor.why,
        _ => excerpt(&exchange.interactor.stderr),
    };
    if !reaction.is_empty() {
        why += "    after that, the interactor said:\n";
        why += &reaction;
    }
    why
}
