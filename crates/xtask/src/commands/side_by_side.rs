//! A solver, a rival and a source of inputs: what `stress` and `bench` both need.

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Result};
use judgekit::{Comparison, Ending, Limits, Outcome, Program, Verdict};

use super::generator::Generator;
use super::options::Judging;
use crate::project::{Helper, Problem, Workspace};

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
        workspace
            .require(problem, generator.then_some(Helper::Generate).into_iter().chain(reference))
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
    pub limits: Limits,
    comparison: Comparison,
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
        let either = |line: Option<&str>, helper| {
            let given = line.map(|line| workspace.program(line, Path::new("."), Some(problem)));
            given.unwrap_or_else(|| workspace.build_helper(problem, helper))
        };
        let rules = options.judging.rules(workspace, Some(problem), None)?;
        ensure!(
            rules.interactor.is_none(),
            "{} is interactive, so only `check` can run it",
            problem.name
        );
        let (against, limits) = (options.against.as_deref(), options.judging.limits());
        let has_validator = Helper::Validate.is_in(problem);
        Ok(Self {
            workspace,
            problem,
            solver: workspace.build_solver(problem)?,
            rival: either(against, Helper::Reference)?,
            rival_name: against.map_or("the reference".into(), |line| format!("`{line}`")),
            rival_is_reference: against.is_none(),
            generator: Generator {
                program: either(generator, Helper::Generate)?,
                takes_a_seed_alone: generator.is_some(),
                limits,
            },
            limits,
            comparison: rules.comparison.unwrap_or_default(),
            validator: has_validator
                .then(|| workspace.build_helper(problem, Helper::Validate))
                .transpose()?,
        })
    }

    /// Whether `input` is within the problem's statement, if the problem can tell.
    pub fn is_in_statement(&self, input: &Path) -> Result<Option<bool>> {
        let Some(validator) = &self.validator else { return Ok(None) };
        let run = validator.run(Some(input), self.limits.for_helper())?;
        Ok(Some(run.ending == Ending::Finished && run.stderr.is_empty()))
    }

    pub fn difference(&self, input: &Path) -> Result<Option<Difference>> {
        let ours = self.solver.run(Some(input), self.limits)?;
        self.compare(input, ours, self.rival.run(Some(input), self.limits)?)
    }

    pub fn compare(
        &self,
        input: &Path,
        ours: Outcome,
        theirs: Outcome,
    ) -> Result<Option<Difference>> {
        if [ours.ending, theirs.ending] != [Ending::Finished; 2] {
            return Ok(Some(Difference { ours, theirs, detail: String::new() }));
        }
        // The reference is trusted. Another program may be the one that is wrong.
        let mut trials = vec![("the solver", &ours, &theirs)];
        trials.extend((!self.rival_is_reference).then_some((&*self.rival_name, &theirs, &ours)));
        let mut failure = None;
        for (who, found, expected) in trials {
            match self.comparison.compare(input, &found.stdout, &expected.stdout, self.limits)? {
                (Verdict::Accepted, _) => {}
                // That is also how a checker says that the output is better than the answer.
                (Verdict::CheckerFailed, why) => failure = Some(why),
                (_, why) => {
                    let detail = match self.comparison {
                        Comparison::Checker(_) => {
                            format!("the checker refuses {who}:\n{why}")
                        }
                        Comparison::Text(_)
                            if is_plain_to_see(&ours) && is_plain_to_see(&theirs) =>
                        {
                            String::new()
                        }
                        Comparison::Text(_) => format!("where {who} differs:\n{why}"),
                    };
                    return Ok(Some(Difference { ours, theirs, detail }));
                }
            }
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
