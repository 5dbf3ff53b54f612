//! Runs the flattened file on small fixtures, to catch a change that no pass knows it makes.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use cargo_metadata::Package;
use devkit::fixtures::{expected_output, inputs};
use itertools::Itertools;

use crate::program::{Program, TimeLimit};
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
    flattened: &Path,
) -> Result<Option<String>> {
    let folder = workspace.root().join("testdata").join(&problem.name);
    let size = |input: &Path| input.metadata().map_or(u64::MAX, |it| it.len());
    let small = inputs(&folder).into_iter().flatten().filter(|input| size(input) <= LARGEST_INPUT);
    let (flattened, mut original) = (Program::from(flattened.to_owned()), None);
    let mut spent = Duration::ZERO;
    'fixtures: for input in small.sorted_by_key(|input| size(input)) {
        let Ok(expected) = expected_output(&input) else { continue };
        let mut limit = TimeLimit { duration: TIME_LIMIT };
        for round in 1..=ROUNDS {
            if round == 1 && spent > TIME_FOR_ALL {
                break 'fixtures;
            }
            let began = Instant::now();
            let ours = flattened.run(&input, limit)?;
            spent += began.elapsed();
            if ours.answers(&expected) {
                break;
            }
            if original.is_none() {
                original = Some(Program::from(workspace.build_solver(problem)?));
            }
            let cargos =
                original.as_ref().unwrap().run(&input, TimeLimit { duration: TIME_LIMIT })?;
            if !cargos.answers(&expected) {
                break;
            }
            limit.duration = TIME_LIMIT / 4 + 4 * cargos.time;
            if round == ROUNDS {
                let name = workspace.shorten(&input).display();
                return Ok(Some(format!(
                    "{name}, which Cargo's build passes:\n{}",
                    ours.describe()
                )));
            }
        }
    }
    Ok(None)
}
