//! Gets the backtrace of a crash, for a user whose shell asks for one.
//!
//! A judged run never sees `RUST_BACKTRACE`, because printing a backtrace takes enough memory to
//! change the verdict. So the backtrace comes from a second run.

use std::env;

use anyhow::Result;
use judgekit::pairs::Pair;
use judgekit::{Ending, Judgement, Program, Rule, Verdict};

/// The bytes that a program may need to read its own debug information.
pub const MEMORY_FOR_A_BACKTRACE: u64 = 64 << 20;

/// If the `judgement` is a crash, runs `solver` on `pair` again. If that crashes too, its standard
/// error replaces that of the first run.
pub fn add(judgement: &mut Judgement, solver: &Program, pair: &Pair, rule: &Rule) -> Result<()> {
    let style = match env::var("RUST_BACKTRACE").as_deref() {
        Err(_) | Ok("0") => return Ok(()),
        Ok("full") => "full",
        Ok(_) => "1",
    };
    let (Verdict::Crash, Some(first)) = (judgement.finding.verdict, &mut judgement.run) else {
        return Ok(());
    };

    let solver = solver.clone().with_variable("RUST_BACKTRACE", style);
    let limits = rule.limits.with_more_memory(MEMORY_FOR_A_BACKTRACE);
    let second = pair.judge(&solver, &rule.unjudged(limits))?.run;
    if let Some(second) = second.filter(|run| matches!(run.ending, Ending::Crash(_))) {
        first.stderr = second.stderr;
    }
    Ok(())
}
