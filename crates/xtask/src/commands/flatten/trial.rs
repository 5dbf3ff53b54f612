//! Runs the flattened file on small pairs, to catch a change of behaviour.

use std::time::{Duration, Instant};

use anyhow::Result;
use cargokit::{Problem, Profile, Settings, Workspace};
use itertools::Itertools;
use judgekit::pairs::{self, Pair};
use judgekit::{Limits, Program, Rule, Verdict};

const LARGEST_INPUT: u64 = 64 << 10;

/// A slow solution is tried on fewer pairs, the smallest first.
const TIME_FOR_ALL: Duration = Duration::from_secs(3);
const TIME_LIMIT: Duration = Duration::from_secs(1);

/// A randomised solution passes under Cargo and fails flattened in at most one round of four.
const ROUNDS: usize = 12;

const AS_ON_A_JUDGE: &str =
    "The file is built with `--cfg ONLINE_JUDGE`, and runs in an empty folder. \
    If a default feature is only for your desk, pass --no-default-features.";

pub enum Trial {
    /// The file does as Cargo's build does. Both fail these pairs, given with their verdicts.
    Agrees(Vec<String>),
    /// Describes a pair that the file keeps failing, and that Cargo's build keeps passing.
    Differs(String),
    /// Why no pair was run.
    Untried(String),
}

pub fn run(workspace: &Workspace, problem: &Problem, flattened: &Program) -> Result<Trial> {
    let size = |pair: &Pair| pair.input.metadata().map_or(u64::MAX, |it| it.len());
    let folder = workspace.pairs_of(problem);
    let pairs = pairs::find(&folder).unwrap_or_default().pairs;
    let small = pairs.into_iter().filter(|pair| size(pair) <= LARGEST_INPUT).sorted_by_key(size);
    // A checker that does not compile yet is no reason to hold the file back.
    let spec = match workspace.spec(&Settings::default(), Some(problem)) {
        Ok(spec) => spec,
        Err(error) => return Ok(Trial::Untried(format!("{error:#}"))),
    };
    let judge = |pair: &Pair, program: &Program, time| {
        let mut rule = Rule::for_pairs(&spec, std::slice::from_ref(pair), time)?.remove(0);
        rule.limits = Limits { wall_time: 2 * time, ..Limits::new(time) };
        pair.judge(program, &rule)
    };
    let folder = workspace.shorten(&folder).display();
    let mut untried = Some(format!("{folder} has no pair of up to 64 KiB"));
    let (mut original, mut deadline) = (None, Instant::now() + TIME_FOR_ALL);
    let mut failed_by_both = Vec::new();
    for pair in small {
        if Instant::now() > deadline {
            break;
        }
        let mut limit = TIME_LIMIT;
        for round in 1..=ROUNDS {
            // Nor is one that cannot run here.
            let ours = match judge(&pair, flattened, limit) {
                Ok(ours)
                    if matches!(ours.finding.verdict, Verdict::NoInput | Verdict::NoAnswer) =>
                {
                    break
                }
                Ok(ours) => ours,
                Err(error) => {
                    untried = untried.map(|_| format!("{error:#}"));
                    break;
                }
            };
            untried = None;
            if ours.finding.verdict == Verdict::Accepted {
                break;
            }
            let began = Instant::now();
            let original = match &mut original {
                Some(built) => built,
                unbuilt => {
                    unbuilt.insert(Program::from(workspace.build(problem, Profile::Release)?))
                }
            };
            deadline += began.elapsed();
            let cargos = judge(&pair, original, TIME_LIMIT)?;
            let verdict = cargos.finding.verdict;
            let (Verdict::Accepted, Some(run)) = (verdict, cargos.run) else {
                let after = if verdict == Verdict::TimeOut { " after 1 s" } else { "" };
                failed_by_both.push(format!("{} ({}{after})", pair.name, verdict.word()));
                break;
            };
            limit = TIME_LIMIT / 4 + 4 * run.time;
            if round == ROUNDS {
                let name = workspace.shorten(&pair.input).display();
                return Ok(Trial::Differs(format!(
                    "{name}, which Cargo's build passes:\n{}{AS_ON_A_JUDGE}",
                    ours.details(false)
                )));
            }
        }
    }
    Ok(untried.map_or(Trial::Agrees(failed_by_both), Trial::Untried))
}
