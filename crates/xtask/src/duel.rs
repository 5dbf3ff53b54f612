//! A solver, a rival and a source of inputs: what `stress` and `bench` both need.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use cargo_metadata::Package;

use crate::diff::diff;
use crate::generator::Generator;
use crate::outcome::Ending;
use crate::program::{Program, TimeLimit};
use crate::workspace::{Helper, Workspace};

#[derive(clap::Args)]
pub struct Rules {
    /// Compare with this shell command, which reads standard input [default: the reference]
    #[arg(long, value_name = "COMMAND")]
    pub against: Option<String>,
    #[command(flatten)]
    pub time_limit: TimeLimit,
}

impl Rules {
    pub fn helpers(&self) -> &'static [Helper] {
        match self.against {
            Some(_) => &[Helper::Generate],
            None => &[Helper::Generate, Helper::Reference],
        }
    }
}

pub struct Duel {
    pub solver: Program,
    pub rival: Program,
    pub rival_name: String,
    pub generator: Generator,
    time_limit: TimeLimit,
    /// Where inputs that show a difference are kept.
    evidence: PathBuf,
}

impl Duel {
    pub fn new(workspace: &Workspace, problem: &Package, rules: &Rules) -> Result<Self> {
        workspace.require(problem, rules.helpers())?;
        let (rival, rival_name) = match &rules.against {
            Some(line) => (Program::from_command_line(line)?, format!("`{line}`")),
            None => {
                (workspace.build_helper(problem, Helper::Reference)?.into(), "the reference".into())
            }
        };
        Ok(Self {
            solver: workspace.build_solver(problem)?.into(),
            rival,
            rival_name,
            generator: Generator(workspace.build_helper(problem, Helper::Generate)?),
            time_limit: rules.time_limit,
            evidence: workspace.target_folder().join("differences").join(&problem.name),
        })
    }

    /// Runs both on `input`. Unless they agree, saves it under `name` and returns a report.
    pub fn difference(&self, input: &Path, name: &str) -> Result<Option<String>> {
        let ours = self.solver.run(input, self.time_limit)?;
        let theirs = self.rival.run(input, self.time_limit)?;
        if theirs.ending == Ending::Finished && ours.answers(&theirs.stdout) {
            return Ok(None);
        }
        let saved = self.evidence.join(format!("{name}.in"));
        fs::create_dir_all(&self.evidence)?;
        fs::copy(input, &saved)?;

        let (our_answer, their_answer) = (ours.describe(), theirs.describe());
        let mut report = format!("the solver:\n{our_answer}{}:\n{their_answer}", self.rival_name);
        if ours.ending == Ending::Finished && our_answer == their_answer {
            report += "further on, with the solver's lines as expected:\n";
            report += &diff(&ours.stdout, &theirs.stdout);
        }
        Ok(Some(format!("{report}input: {}", saved.display())))
    }
}
