//! Runs the flattened file on small pairs, to catch a change of behaviour.
//!
//! A pair that the file fails proves nothing by itself, as the solution may simply be wrong. So
//! Cargo's build then runs that pair too. Only if it passes is the file to blame.
//!
//! Code under `cfg(ONLINE_JUDGE)` is on in the file, and off in Cargo's build. So the two may fail
//! a pair for different reasons. The file's reason is the one that a judge would give.

use std::time::{Duration, Instant};

use anyhow::Result;
use cargokit::{Problem, Profile, Settings, Workspace};
use judgekit::pairs::{self, Pair};
use judgekit::{Judgement, Limits, Program, Rule, Spec, Verdict};

const LARGEST_INPUT_KIB: u64 = 64;

/// No further pair is started after this time, so a slow solution is tried on fewer pairs.
const TIME_FOR_ALL: Duration = Duration::from_secs(3);
const TIME_LIMIT: Duration = Duration::from_secs(1);

/// How often in a row the file must fail a pair that Cargo's build passes. A randomised solution
/// that passes with probability p does so by chance, with p(1 - p) ≤ 1/4 in each round.
const ROUNDS: usize = 12;

const AS_ON_A_JUDGE: &str =
    "In the file, `ONLINE_JUDGE` and `atcoder` are true, and it runs in an empty folder. \
    If a default feature is only for your desk, pass --no-default-features.";

/// How the file has done on all the pairs.
pub enum Trial {
    /// The file does as Cargo's build does. Both fail these pairs, given with their verdicts.
    Agrees(Vec<String>),
    /// Describes a pair that the file keeps failing, and that Cargo's build keeps passing.
    Differs(String),
    /// Why no pair was run.
    Untried(String),
}

/// How the file has done on one pair.
enum Attempt {
    Passes,
    /// Cargo's build fails too.
    BothFail {
        of_file: Verdict,
        of_cargo: Verdict,
    },
    /// Cargo's build has passed in every round. This is the file's last failure.
    OnlyFileFails(Box<Judgement>),
    /// The pair's input or answer cannot be read.
    Unreadable,
    /// The pair cannot be judged here, as when it needs an interactor.
    CannotJudge(anyhow::Error),
}

pub fn run(workspace: &Workspace, problem: &Problem, flattened: &Program) -> Result<Trial> {
    // A checker that does not compile yet is no reason to hold the file back.
    let spec = match workspace.spec(&Settings::default(), Some(problem)) {
        Ok(spec) => spec,
        Err(error) => return Ok(Trial::Untried(format!("{error:#}"))),
    };
    let mut cargo = CargoBuild { workspace, problem, program: None, build_time: Duration::ZERO };

    let folder = workspace.pairs_of(problem);
    let shown_folder = workspace.shorten(&folder).display();
    let mut why_untried = format!("{shown_folder} has no pair of up to {LARGEST_INPUT_KIB} KiB");
    let mut has_run = false;
    let mut failed_by_both = Vec::new();

    let started = Instant::now();
    for pair in smallest_first(pairs::find(&folder).unwrap_or_default().pairs) {
        if started.elapsed() > TIME_FOR_ALL + cargo.build_time {
            break;
        }
        match attempt(&pair, &spec, flattened, &mut cargo)? {
            Attempt::Passes => has_run = true,
            Attempt::BothFail { of_file, of_cargo } => {
                has_run = true;
                failed_by_both.push(format!("{} ({})", pair.name, describe(of_file, of_cargo)));
            }
            Attempt::OnlyFileFails(failure) => {
                let input = workspace.shorten(&pair.input).display();
                let details = failure.details(false);
                return Ok(Trial::Differs(format!(
                    "{input}, which Cargo's build passes:\n{details}{AS_ON_A_JUDGE}"
                )));
            }
            Attempt::Unreadable => {}
            Attempt::CannotJudge(error) => why_untried = format!("{error:#}"),
        }
    }

    Ok(if has_run { Trial::Agrees(failed_by_both) } else { Trial::Untried(why_untried) })
}

/// Those of the `pairs` that are small enough to try, from the smallest input on.
fn smallest_first(mut pairs: Vec<Pair>) -> Vec<Pair> {
    let size = |pair: &Pair| pair.input.metadata().map_or(u64::MAX, |metadata| metadata.len());
    pairs.retain(|pair| size(pair) <= LARGEST_INPUT_KIB * 1024);
    pairs.sort_by_key(size);
    pairs
}

/// Runs the two programs on `pair` in turn, until the file passes or Cargo's build fails.
fn attempt(
    pair: &Pair,
    spec: &Spec,
    flattened: &Program,
    cargo: &mut CargoBuild,
) -> Result<Attempt> {
    let mut time_limit = TIME_LIMIT;
    let mut round = 1;
    loop {
        let of_file = match judge(pair, spec, flattened, time_limit) {
            Ok(judgement) => judgement,
            Err(error) => return Ok(Attempt::CannotJudge(error)),
        };
        match of_file.finding.verdict {
            Verdict::Accepted => return Ok(Attempt::Passes),
            Verdict::NoInput | Verdict::NoAnswer => return Ok(Attempt::Unreadable),
            _ => {}
        }

        let of_cargo = judge(pair, spec, cargo.program()?, TIME_LIMIT)?;
        let verdict = of_cargo.finding.verdict;
        let (Verdict::Accepted, Some(passing_run)) = (verdict, of_cargo.run) else {
            return Ok(Attempt::BothFail { of_file: of_file.finding.verdict, of_cargo: verdict });
        };

        if round == ROUNDS {
            return Ok(Attempt::OnlyFileFails(Box::new(of_file)));
        }
        round += 1;
        time_limit = time_to_match(passing_run.time);
    }
}

/// The time that the file gets for a pair on which Cargo's build has taken `cargo_time`. It is
/// enough on a busy machine, and yet a file that hangs gets through all its rounds in seconds.
fn time_to_match(cargo_time: Duration) -> Duration {
    const ALLOWED_SLOWDOWN: u32 = 4;
    const MARGIN: Duration = Duration::from_millis(250);
    ALLOWED_SLOWDOWN * cargo_time + MARGIN
}

/// Judges by the problem's own rule, but within `time` instead of the problem's limits.
fn judge(pair: &Pair, spec: &Spec, program: &Program, time: Duration) -> Result<Judgement> {
    let mut rule = Rule::for_pairs(spec, std::slice::from_ref(pair), time)?.remove(0);
    rule.limits = Limits { wall_time: 2 * time, ..Limits::new(time) };
    pair.judge(program, &rule)
}

/// The verdict of a pair that both programs fail, or both verdicts if they differ.
fn describe(of_file: Verdict, of_cargo: Verdict) -> String {
    let mut description = of_cargo.word().to_owned();
    if of_cargo == Verdict::TimeOut {
        // The problem's own limit may be longer, so the user is told which one was used.
        description += &format!(" after {} s", TIME_LIMIT.as_secs());
    }
    if of_file != of_cargo {
        description += &format!(", but {} as one file", of_file.word());
    }
    description
}

/// The solution as Cargo builds it. It is built only once the file has failed a pair.
struct CargoBuild<'a> {
    workspace: &'a Workspace,
    problem: &'a Problem,
    program: Option<Program>,
    /// This time does not count against [`TIME_FOR_ALL`].
    build_time: Duration,
}

impl CargoBuild<'_> {
    fn program(&mut self) -> Result<&Program> {
        match &mut self.program {
            Some(program) => Ok(program),
            unbuilt => {
                let started = Instant::now();
                let executable = self.workspace.build(self.problem, Profile::Release)?;
                self.build_time = started.elapsed();
                Ok(unbuilt.insert(Program::from(executable)))
            }
        }
    }
}
