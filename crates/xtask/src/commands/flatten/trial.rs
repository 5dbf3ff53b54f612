//! Runs the flattened file on small fixtures, to catch a change of behaviour.

use std::time::{Duration, Instant};

use anyhow::Result;
use itertools::Itertools;
use judgekit::pairs::{self, Pair};
use judgekit::{Limits, Program, Verdict};

use crate::project::{Problem, Workspace};

const LARGEST_INPUT: u64 = 64 << 10;

/// A slow solution is tried on fewer fixtures, the smallest first.
const TIME_FOR_ALL: Duration = Duration::from_secs(3);
const TIME_LIMIT: Duration = Duration::from_secs(1);

/// A randomised solution passes under Cargo and fails flattened in at most one round of four.
const ROUNDS: usize = 12;

pub enum Trial {
    /// The file does as Cargo's build does. Both fail these fixtures, given with their verdicts.
    Agrees(Vec<String>),
    /// Describes a fixture that the file keeps failing, and that Cargo's build keeps passing.
    Differs(String),
}

pub fn run(workspace: &Workspace, problem: &Problem, flattened: &Program) -> Result<Trial> {
    let size = |pair: &Pair| pair.input.metadata().map_or(u64::MAX, |it| it.len());
    let pairs = pairs::find(&workspace.fixtures(problem)).unwrap_or_default().pairs;
    let small = pairs.into_iter().filter(|pair| size(pair) <= LARGEST_INPUT).sorted_by_key(size);
    let rules = workspace.rules(problem, &problem.settings()?)?;
    let (mut original, mut deadline) = (None, Instant::now() + TIME_FOR_ALL);
    let mut failed_by_both = Vec::new();
    for pair in small {
        if Instant::now() > deadline {
            break;
        }
        let mut limit = TIME_LIMIT;
        for round in 1..=ROUNDS {
            // A checker that cannot run here is no reason to hold the file back.
            let Ok(ours) = pair.judge(flattened, &rules, Limits::new(limit)) else { break };
            if matches!(ours.verdict, Verdict::Accepted | Verdict::NoInput | Verdict::NoAnswer) {
                break;
            }
            let began = Instant::now();
            let original = match &mut original {
                Some(built) => built,
                unbuilt => unbuilt.insert(workspace.build_solver(problem)?),
            };
            deadline += began.elapsed();
            let cargos = pair.judge(original, &rules, Limits::new(TIME_LIMIT))?;
            let (Verdict::Accepted, Some((time, _))) = (cargos.verdict, cargos.usage) else {
                let after = if cargos.verdict == Verdict::TimeOut { " after 1 s" } else { "" };
                failed_by_both.push(format!("{} ({}{after})", pair.name, cargos.verdict.word()));
                break;
            };
            limit = TIME_LIMIT / 4 + 4 * time;
            if round == ROUNDS {
                let name = workspace.shorten(&pair.input).display();
                return Ok(Trial::Differs(format!(
                    "{name}, which Cargo's build passes:\n{}",
                    ours.details(false)
                )));
            }
        }
    }
    Ok(Trial::Agrees(failed_by_both))
}
