//! Runs a solver beside a *rival*, which is another program for the same problem, and compares their
//! answers. Both `stress` and `bench` do that.

use std::io::{stdout, Write};
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Result};
use cargokit::{Problem, Profile, Settings, Workspace};
use judgekit::{
    Comparison, Ending, Finding, Limits, Outcome, Program, Rule, SetBy, Spec, Verdict,
    USUAL_TIME_LIMIT,
};

use crate::programs::generator::Generator;
use crate::programs::helper::Helper;

/// Two answers of one word each need no diff, if both are shorter than this many bytes.
const SHORT_ANSWER: usize = 40;

/// The flags that name the rival, and say how the two programs are compared.
#[derive(clap::Args)]
pub struct Rival {
    /// Compare with this command, which reads standard input [default: the reference]
    #[arg(long, value_name = "COMMAND")]
    pub against: Option<String>,
    #[command(flatten)]
    pub settings: Settings,
}

impl Rival {
    /// Fails with the files to add, if the problem lacks a helper that is needed.
    pub fn require(
        &self,
        workspace: &Workspace,
        problem: &Problem,
        needs_generator: bool,
    ) -> Result<()> {
        let mut helpers = Vec::new();
        if needs_generator {
            helpers.push(Helper::Generate);
        }
        if self.against.is_none() {
            helpers.push(Helper::Reference);
        }
        Helper::require(workspace, problem, helpers)
    }
}

/// The programs, built and ready to run.
pub struct SideBySide<'a> {
    pub workspace: &'a Workspace,
    pub problem: &'a Problem,
    pub solver: Program,
    pub rival: Program,
    /// What a message calls the rival.
    pub rival_name: String,
    pub rival_is_reference: bool,
    pub generator: Generator,
    /// The solver's limits, and then the rival's.
    pub limits: [Limits; 2],
    /// The helper that says whether an input is within the statement, if the problem has one.
    pub validator: Option<Program>,
    rule: Rule,
}

/// Two runs on one input that do not agree.
pub struct Difference {
    /// The solver's run.
    pub ours: Outcome,
    /// The rival's run.
    pub theirs: Outcome,
    /// What the two answers do not show by themselves, such as a checker's message.
    detail: String,
}

/// What the rule says of one program's answer, with the other's as the expected answer.
enum Assessment {
    Agrees,
    /// Holds the `detail` of a [`Difference`].
    Differs(String),
    /// Holds the reason why the checker gave no verdict.
    CheckerFailed(String),
}

impl<'a> SideBySide<'a> {
    /// Builds the programs. A `generator` command takes the place of the problem's own generator.
    pub fn new(
        workspace: &'a Workspace,
        problem: &'a Problem,
        options: &Rival,
        generator: Option<&str>,
    ) -> Result<Self> {
        options.require(workspace, problem, generator.is_none())?;

        let spec = workspace.spec(&options.settings, Some(problem))?;
        let name = &problem.name;
        ensure!(
            spec.interactor.is_none() && !spec.is_interactive,
            "{name} is interactive, so only `check` can run it"
        );
        ensure!(!spec.is_multi_pass, "{name} runs in passes, so only `check` can run it");
        let rival_limits = rival_limits(&spec);
        let rule = Rule::new(spec, USUAL_TIME_LIMIT)?;
        for line in &rule.lines {
            writeln!(stdout(), "{line}")?;
        }

        let command_or_helper = |command: Option<&str>, helper: Helper| match command {
            Some(command) => workspace.program(command, Path::new("."), Some(problem)),
            None => helper.build(workspace, problem),
        };
        let against = options.against.as_deref();
        let solver = workspace.build(problem, Profile::Release)?.into();
        let rival = command_or_helper(against, Helper::Reference)?;
        let generator = Generator {
            program: command_or_helper(generator, Helper::Generate)?,
            takes_a_seed_alone: generator.is_some(),
            limits: rival_limits,
        };
        let validator = if Helper::Validate.is_in(problem) {
            Some(Helper::Validate.build(workspace, problem)?)
        } else {
            None
        };

        Ok(Self {
            workspace,
            problem,
            solver,
            rival,
            rival_name: against.map_or("the reference".into(), |command| format!("`{command}`")),
            rival_is_reference: against.is_none(),
            generator,
            limits: [rule.limits, rival_limits],
            validator,
            rule,
        })
    }

    /// Whether `input` meets the constraints of the problem's statement. A validator says so by
    /// exiting with 0 and nothing on standard error. Without one, the answer is not known.
    pub fn is_in_statement(&self, input: &Path) -> Result<Option<bool>> {
        let Some(validator) = &self.validator else { return Ok(None) };
        let [_, rival_limits] = self.limits;
        let run = validator.run(Some(input), rival_limits.for_helper())?;
        Ok(Some(run.ending == Ending::Finished && run.stderr.is_empty()))
    }

    /// The solver's run, and then the rival's.
    pub fn run(&self, input: &Path) -> Result<[Outcome; 2]> {
        let [solver_limits, rival_limits] = self.limits;
        let ours = self.solver.run(Some(input), solver_limits)?;
        let theirs = self.rival.run(Some(input), rival_limits)?;
        Ok([ours, theirs])
    }

    /// How the solver's run and the rival's differ on `input`, if they do.
    pub fn compare(
        &self,
        input: &Path,
        [ours, theirs]: [Outcome; 2],
    ) -> Result<Option<Difference>> {
        if ours.ending != Ending::Finished || theirs.ending != Ending::Finished {
            return Ok(Some(Difference { ours, theirs, detail: String::new() }));
        }

        // The reference is trusted, but any other rival may be the program that is wrong.
        let mut suspects = vec![("the solver", &ours, &theirs)];
        if !self.rival_is_reference {
            suspects.push((&self.rival_name, &theirs, &ours));
        }

        let mut checker_failure = None;
        for (name, run, other_run) in suspects {
            match self.assess(input, name, &run.stdout, &other_run.stdout)? {
                Assessment::Agrees => {}
                Assessment::Differs(detail) => {
                    return Ok(Some(Difference { ours, theirs, detail }));
                }
                // A checker also fails when an output is better than the expected answer. The other
                // program is then the wrong one, so the search goes on.
                Assessment::CheckerFailed(why) => checker_failure = Some(why),
            }
        }
        if let Some(why) = checker_failure {
            bail!("there is no verdict, as\n{}", why.trim_end());
        }
        Ok(None)
    }

    /// Judges the output `found` of the program `name`, with the other's output as `expected`.
    fn assess(
        &self,
        input: &Path,
        name: &str,
        found: &[u8],
        expected: &[u8],
    ) -> Result<Assessment> {
        let finding = self.rule.compare(input, found, expected)?;
        let mut why = finding.why_with_advice();
        let Finding { verdict, score, advice, .. } = finding;

        // Where the full score is not known, the other program's score stands for it.
        if verdict == Verdict::Unjudged && score.is_some() {
            let other_score = self.rule.compare(input, expected, expected)?.score;
            if score == other_score {
                return Ok(Assessment::Agrees);
            }
        }

        if let Some(score) = score {
            why += &format!("    score {score}\n");
        }
        let has_checker = matches!(self.rule.comparison, Some(Comparison::Checker(_)));
        Ok(match verdict {
            Verdict::Accepted => Assessment::Agrees,
            Verdict::CheckerFailed => Assessment::CheckerFailed(why),
            Verdict::Unjudged => Assessment::Differs(format!("UNJUDGED, for {name}:\n{why}")),
            _ if has_checker => Assessment::Differs(format!("the checker refuses {name}:\n{why}")),
            _ if advice.is_none() && is_short_word(found) && is_short_word(expected) => {
                Assessment::Differs(String::new())
            }
            _ => Assessment::Differs(format!("where {name} differs:\n{why}")),
        })
    }

    /// Both answers, and how they differ.
    pub fn describe(&self, difference: &Difference) -> String {
        let ours = difference.ours.describe();
        let theirs = difference.theirs.describe();
        format!("the solver:\n{ours}{}:\n{theirs}{}", self.rival_name, difference.detail)
    }

    /// Keeps a file that shows a difference.
    pub fn save(&self, name: &str, contents: &[u8]) -> Result<PathBuf> {
        self.workspace.save(&Path::new("differences").join(&self.problem.name).join(name), contents)
    }

    /// Saves `input`. Returns both answers, and where the input is, or why it could not be saved.
    pub fn report(&self, difference: &Difference, name: &str, input: &[u8]) -> String {
        let place = match self.save(&format!("{name}.in"), input) {
            Ok(path) => path.display().to_string(),
            Err(error) => format!("not saved: {error:#}"),
        };
        format!("{}input: {place}", self.describe(difference))
    }
}

/// A brute force is slower and larger than the solver, so it is not held to a tight limit of the
/// problem's own. A limit that the user gives with a flag holds for both programs.
fn rival_limits(spec: &Spec) -> Limits {
    let time = match &spec.time {
        Some(limit) if limit.set_by == SetBy::Flag || limit.value > USUAL_TIME_LIMIT => limit.value,
        _ => USUAL_TIME_LIMIT,
    };
    let memory = match &spec.memory {
        Some(limit) if limit.set_by == SetBy::Flag => Some(limit.value),
        _ => None,
    };
    Limits { memory, ..Limits::new(time) }
}

fn is_short_word(output: &[u8]) -> bool {
    output.len() < SHORT_ANSWER && output.trim_ascii_end().iter().all(u8::is_ascii_graphic)
}
