//! The flags that several commands share.

use std::path::Path;
use std::time::Duration;

use anyhow::{ensure, Result};
use judgekit::{Limits, Rules, Settings, Tolerance};

use crate::project::{Problem, Workspace};

/// How a run is judged.
#[derive(clap::Args)]
pub struct Judging {
    /// Stop a run that takes longer than this
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time_limit: Duration,
    /// Stop a run that takes more resident memory than this
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u64).range(1..1 << 30))]
    memory_limit: Option<u64>,
    /// Compare word by word, and allow numbers this absolute or relative error
    #[arg(long, value_name = "EPS", group = "comparison")]
    float_tolerance: Option<Tolerance>,
    /// Judge answers with this command, called as `COMMAND INPUT OUTPUT ANSWER`
    #[arg(long, value_name = "COMMAND", group = "comparison")]
    checker: Option<String>,
    /// The same for a Kattis validator, called as `COMMAND INPUT ANSWER FEEDBACK_DIR < OUTPUT`
    #[arg(long, value_name = "COMMAND", group = "comparison")]
    output_validator: Option<String>,
}

impl Judging {
    pub fn limits(&self) -> Limits {
        Limits { memory: self.memory_limit.map(|size| size << 20), ..Limits::new(self.time_limit) }
    }

    /// What the flags say, and for the rest, what the problem's manifest does.
    pub fn rules(
        &self,
        workspace: &Workspace,
        problem: Option<&Problem>,
        interactor: Option<&String>,
    ) -> Result<Rules> {
        let flags = Settings {
            tolerance: self.float_tolerance,
            checker: self.checker.clone(),
            output_validator: self.output_validator.clone(),
            interactor: interactor.cloned(),
            ..Settings::default()
        };
        let given = Rules::new(&flags, |line| workspace.program(line, Path::new("."), problem))?;
        let Some(problem) = problem else { return Ok(given) };
        // What a flag replaces is not built.
        let mut settings = problem.settings()?;
        settings.interactor.take_if(|_| given.interactor.is_some());
        if given.comparison.is_some() {
            settings = Settings { interactor: settings.interactor, ..Settings::default() };
        }
        let stored = workspace.rules(problem, &settings)?;
        Ok(Rules {
            comparison: given.comparison.or(stored.comparison),
            interactor: given.interactor.or(stored.interactor),
        })
    }

    /// Each flag and its value, for a command that repeats the run.
    pub fn flags(&self) -> [(&'static str, Option<String>); 5] {
        [
            ("time-limit", Some(self.time_limit.as_secs_f64().to_string())),
            ("float-tolerance", self.float_tolerance.map(|size| size.to_string())),
            ("checker", self.checker.clone()),
            ("output-validator", self.output_validator.clone()),
            ("memory-limit", self.memory_limit.map(|size| size.to_string())),
        ]
    }
}

fn seconds(text: &str) -> Result<Duration> {
    let seconds = text.parse()?;
    ensure!((0.001..=1e6).contains(&seconds), "expected 0.001 to 1000000");
    Ok(Duration::from_secs_f64(seconds))
}
