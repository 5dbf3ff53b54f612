//! Runs the flattened file on small fixtures, to catch a change that no pass knows it makes.

use std::time::{Duration, Instant};

use anyhow::Result;
use cargo_metadata::Package;
use itertools::Itertools;
use judgekit::pairs::{self, Pair};
use judgekit::{Program, Verdict};

use crate::workspace::Workspace;

const LARGEST_INPUT: u64 = 64 << 10;

/// A slow solution is tried on fewer fixtures, the smallest first.
const TIME_FOR_ALL: Duration = Duration::from_secs(3);
const TIME_LIMIT: Duration = Duration::from_secs(1);

/// A randomised solution passes under Cargo and fails flattened in at most one round of four.
const ROUNDS: usize = 12;

/// Describes a fixture that `flattened` keeps failing and Cargo's build keeps passing, if any.
pub fn difference(
    workspace: &Workspace,
    problem: &Package,
    flattened: &Program,
) -> Result<Option<String>> {
    let size = |pair: &Pair| pair.input.metadata().map_or(u64::MAX, |it| it.len());
    let pairs = pairs::find(&workspace.fixtures(problem)).unwrap_or_default().pairs;
    let small = pairs.into_iter().filter(|pair| size(pair) <= LARGEST_INPUT).sorted_by_key(size);
    let comparison = workspace.comparison(problem)?;
    let (mut original, mut deadline) = (None, Instant::now() + TIME_FOR_ALL);
    for pair in small {
        if Instant::now() > deadline {
            break;
        }
        let mut limit = TIME_LIMIT;
        for round in 1..=ROUNDS {
            // A checker that cannot run here is no reason to hold the file back.
            let Ok(ours) = pair.judge(flattened, &comparison, judgekit::Limits::new(limit)) else {
                break;
            };
            if ours.verdict == Verdict::Accepted {
                break;
            }
            let began = Instant::now();
            let original = match &mut original {
                Some(built) => built,
                unbuilt => unbuilt.insert(workspace.build_solver(problem)?),
            };
            deadline += began.elapsed();
            let cargos = pair.judge(original, &comparison, judgekit::Limits::new(TIME_LIMIT))?;
            if cargos.verdict != Verdict::Accepted {
                break;
            }
            limit = TIME_LIMIT / 4 + 4 * cargos.usage.map_or(Duration::ZERO, |it| it.0);
            if round == ROUNDS {
                let name = workspace.shorten(&pair.input).display();
                return Ok(Some(format!("{name}, which Cargo's build passes:\n{}", ours.details)));
            }
        }
    }
    Ok(None)
}
