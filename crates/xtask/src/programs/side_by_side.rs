//! A solver, a rival and a source of inputs: what `stress` and `bench` both need.

use std::io::{stdout, Write};
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Result};
use cargokit::{Problem, Profile, Workspace};
use judgekit::{
    Comparison, Ending, Finding, Limits, Outcome, Plan, Program, Rules, Source, Spec, Verdict,
};

use crate::options::{Judging, USUAL_TIME_LIMIT};
use crate::programs::generator::Generator;
use crate::programs::helper::Helper;

/// The other program, and how the two are compared.
#[derive(clap::Args)]
pub struct Rival {
    /// Compare with this command, which reads standard input [default: the reference]
    #[arg(long, value_name = "COMMAND")]
    pub against: Option<String>,
    #[command(flatten)]
    pub judging: Judging,
}

impl Rival {
    /// Says which files to add, if the problem lacks a helper that is needed.
    pub fn require(&self, workspace: &Workspace, problem: &Problem, generator: bool) -> Result<()> {
        let reference = self.against.is_none().then_some(Helper::Reference);
        Helper::require(
            workspace,
            problem,
            generator.then_some(Helper::Generate).into_iter().chain(reference),
        )
    }
}

/// The programs, built and ready to run.
pub struct SideBySide<'a> {
    pub workspace: &'a Workspace,
    pub problem: &'a Problem,
    pub solver: Program,
    pub rival: Program,
    pub rival_name: String,
    pub rival_is_reference: bool,
    pub generator: Generator,
    /// The solver's, and then the rival's. A brute force need not keep to the problem's own.
    pub limits: [Limits; 2],
    plan: Plan,
    pub validator: Option<Program>,
}

/// Two runs on one input that do not agree.
pub struct Difference {
    pub ours: Outcome,
    pub theirs: Outcome,
    /// What the two answers do not show by themselves.
    detail: String,
}

impl<'a> SideBySide<'a> {
    pub fn new(
        workspace: &'a Workspace,
        problem: &'a Problem,
        options: &Rival,
        generator: Option<&str>,
    ) -> Result<Self> {
        options.require(workspace, problem, generator.is_none())?;
        let either = |line: Option<&str>, helper: Helper| {
            let given = line.map(|line| workspace.program(line, Path::new("."), Some(problem)));
            given.unwrap_or_else(|| helper.build(workspace, problem))
        };
        let rules = workspace.rules(&options.judging.settings(), Some(problem))?;
        let (name, kind) = (&problem.name, rules.validation);
        ensure!(
            rules.interactor.is_none() && !kind.is_interactive,
            "{name} is interactive, so only `check` can run it"
        );
        ensure!(!kind.is_multi_pass, "{name} runs in passes, so only `check` can run it");
        let plan = rules.plan(Spec::default(), USUAL_TIME_LIMIT)?;
        plan.lines.iter().try_for_each(|line| writeln!(stdout(), "{line}"))?;
        let time = rules.time.filter(|it| it.1 == Source::Flag || it.0 > USUAL_TIME_LIMIT);
        let of_flags =
            Rules { time, memory: rules.memory.filter(|it| it.1 == Source::Flag), ..rules };
        let (against, limits) =
            (options.against.as_deref(), of_flags.plan(Spec::default(), USUAL_TIME_LIMIT)?.limits);
        let has_validator = Helper::Validate.is_in(problem);
        Ok(Self {
            workspace,
            problem,
            solver: workspace.build(problem, Profile::Release)?.into(),
            rival: either(against, Helper::Reference)?,
            rival_name: against.map_or("the reference".into(), |line| format!("`{line}`")),
            rival_is_reference: against.is_none(),
            generator: Generator {
                program: either(generator, Helper::Generate)?,
                takes_a_seed_alone: generator.is_some(),
                limits,
            },
            limits: [plan.limits, limits],
            plan,
            validator: has_validator
                .then(|| Helper::Validate.build(workspace, problem))
                .transpose()?,
        })
    }

    /// Whether `input` is within the problem's statement, if the problem can tell.
    pub fn is_in_statement(&self, input: &Path) -> Result<Option<bool>> {
        let Some(validator) = &self.validator else { return Ok(None) };
        let run = validator.run(Some(input), self.limits[1].for_helper())?;
        Ok(Some(run.ending == Ending::Finished && run.stderr.is_empty()))
    }

    /// The solver's run, and then the rival's.
    pub fn run(&self, input: &Path) -> Result<[Outcome; 2]> {
        let [ours, theirs] = self.limits;
        Ok([self.solver.run(Some(input), ours)?, self.rival.run(Some(input), theirs)?])
    }

    pub fn compare(
        &self,
        input: &Path,
        [ours, theirs]: [Outcome; 2],
    ) -> Result<Option<Difference>> {
        if [ours.ending, theirs.ending] != [Ending::Finished; 2] {
            return Ok(Some(Difference { ours, theirs, detail: String::new() }));
        }
        // The reference is trusted. Another program may be the one that is wrong.
        let mut trials = vec![("the solver", &ours, &theirs)];
        trials.extend((!self.rival_is_reference).then_some((&*self.rival_name, &theirs, &ours)));
        let mut failure = None;
        for (who, found, expected) in trials {
            let Finding { verdict, why, score } =
                self.plan.compare(input, &found.stdout, &expected.stdout)?;
            // Where the full score is not known, the other program's own score stands for it.
            let other_score = || self.plan.compare(input, &expected.stdout, &expected.stdout);
            if verdict == Verdict::Unjudged && score.is_some() && other_score()?.score == score {
                continue;
            }
            let why = why + &score.map_or(String::new(), |it| format!("    score {it}\n"));
            let detail = match (verdict, &self.plan.comparison) {
                (Verdict::Accepted, _) => continue,
                // That is also how a checker says that the output is better than the answer.
                (Verdict::CheckerFailed, _) => {
                    failure = Some(why);
                    continue;
                }
                (Verdict::Unjudged, _) => format!("UNJUDGED, for {who}:\n{why}"),
                (_, Some(Comparison::Checker(_))) => format!("the checker refuses {who}:\n{why}"),
                _ if is_plain_to_see(&ours) && is_plain_to_see(&theirs) => String::new(),
                _ => format!("where {who} differs:\n{why}"),
            };
            return Ok(Some(Difference { ours, theirs, detail }));
        }
        match failure {
            Some(why) => bail!("there is no verdict, as\n{}", why.trim_end()),
            None => Ok(None),
        }
    }

    pub fn describe(&self, Difference { ours, theirs, detail }: &Difference) -> String {
        let (ours, theirs) = (ours.describe(), theirs.describe());
        format!("the solver:\n{ours}{}:\n{theirs}{detail}", self.rival_name)
    }

    /// Keeps a file that shows a difference.
    pub fn save(&self, name: &str, contents: &[u8]) -> Result<PathBuf> {
        self.workspace.save(&Path::new("differences").join(&self.problem.name).join(name), contents)
    }

    /// Both answers, and where `input` is saved, or why it is not.
    pub fn report(&self, difference: &Difference, name: &str, input: &[u8]) -> String {
        let place = match self.save(&format!("{name}.in"), input) {
            Ok(path) => path.display().to_string(),
            Err(error) => format!("not saved: {error:#}"),
        };
        format!("{}input: {place}", self.describe(difference))
    }
}

/// Whether the answer is one short word, which needs no diff.
fn is_plain_to_see(run: &Outcome) -> bool {
    run.stdout.len() < 40 && run.stdout.trim_ascii_end().iter().all(u8::is_ascii_graphic)
}
