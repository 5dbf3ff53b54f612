//! Which problems a command works on, when it takes any number of them.

use anyhow::{ensure, Result};
use cargokit::{Problem, Workspace};
use itertools::Itertools;

/// The problems called `names`, or all problems if there is no name. With `--against`, there must
/// be exactly one.
pub fn select<'a>(
    workspace: &'a Workspace,
    names: &[String],
    has_against: bool,
) -> Result<Vec<&'a Problem>> {
    let mut problems = match names {
        [] => workspace.problems(),
        _ => names.iter().map(|name| workspace.problem(name)).try_collect()?,
    };
    problems = problems.into_iter().unique_by(|problem| &problem.name).collect();
    if !has_against {
        return Ok(problems);
    }

    // Where a whole package is a problem, the other binaries may be tools, such as a brute force.
    if names.is_empty() && problems.len() > 1 {
        problems.retain(|problem| problem.is_whole_package());
    }
    ensure!(
        problems.len() == 1,
        "--against is one program, so name the one problem that it solves"
    );
    Ok(problems)
}
