//! The flags that several commands share.

use std::time::Duration;

use anyhow::Result;
use cargokit::Settings;
use judgekit::Tolerance;

/// The limit where neither a flag, nor the manifest, nor a package names one.
pub const USUAL_TIME_LIMIT: Duration = Duration::from_secs(10);

/// How a run is judged.
#[derive(clap::Args)]
pub struct Judging {
    /// Stop a run that takes more time on a processor than this [default: the problem's limit, or 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<f64>,
    /// Stop a run that takes more resident memory than this [default: the problem's limit, if any]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..1 << 30))]
    memory_limit: Option<u32>,
    /// Compare word by word, and allow numbers this absolute or relative error
    #[arg(long, value_name = "EPS", group = "comparison", value_parser = tolerance)]
    float_tolerance: Option<f64>,
    /// Judge answers with this command, called as `COMMAND INPUT OUTPUT ANSWER`
    #[arg(long, value_name = "COMMAND", group = "comparison")]
    checker: Option<String>,
    /// The same for a CMS checker, called as `COMMAND INPUT ANSWER OUTPUT`, which prints a score
    #[arg(long, value_name = "COMMAND", group = "comparison")]
    cms_checker: Option<String>,
    /// The same for a Kattis validator, called as `COMMAND INPUT ANSWER FEEDBACK_DIR < OUTPUT`
    #[arg(long, value_name = "COMMAND", group = "comparison")]
    output_validator: Option<String>,
}

impl Judging {
    pub fn settings(&self) -> Settings {
        Settings {
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            float_tolerance: self.float_tolerance,
            checker: self.checker.clone(),
            cms_checker: self.cms_checker.clone(),
            output_validator: self.output_validator.clone(),
            ..Settings::default()
        }
    }

    /// Each flag and its value, for a command that repeats the run.
    pub fn flags(&self) -> [(&'static str, Option<String>); 6] {
        [
            ("time-limit", self.time_limit.map(|seconds| seconds.to_string())),
            ("float-tolerance", self.float_tolerance.map(|size| format!("{size:e}"))),
            ("checker", self.checker.clone()),
            ("cms-checker", self.cms_checker.clone()),
            ("output-validator", self.output_validator.clone()),
            ("memory-limit", self.memory_limit.map(|size| size.to_string())),
        ]
    }
}

fn seconds(text: &str) -> Result<f64> {
    judgekit::time_limit(text.parse()?)?;
    Ok(text.parse()?)
}

fn tolerance(text: &str) -> Result<f64> {
    text.parse::<Tolerance>()?;
    Ok(text.parse()?)
}
