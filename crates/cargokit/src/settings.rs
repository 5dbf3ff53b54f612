//! What the user says about a problem, in `[package.metadata.judge]` or with flags.
//!
//! [`judgekit::Rule`] explains how these settings and a problem package become one rule.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};
use cargo_metadata::Package;
use judgekit::{time_limit, Checker, Comparison, Program, SetBy, Spec, Tolerance};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::{Problem, Workspace};

const MANIFEST: &str = "Cargo.toml";

/// The keys that say nothing about what a right answer is.
const NEUTRAL_KEYS: [&str; 4] = ["provided", "template", "time-limit", "memory-limit"];

/// A problem's settings as the user wrote them. Each field is a key in the manifest. Unless it is
/// marked `skip`, it is also a flag of the same name, and its comment is the flag's help.
#[derive(Clone, Default, Deserialize, clap::Args)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
#[command(about = None, long_about = None)]
pub struct Settings {
    /// Compare word by word, and allow numbers this absolute or relative error
    #[arg(long, value_name = "EPS", group = "comparison", value_parser = parse_tolerance)]
    pub float_tolerance: Option<f64>,
    /// Judge answers with this command, called as `COMMAND INPUT OUTPUT ANSWER`
    #[arg(long, value_name = "COMMAND", group = "comparison")]
    pub checker: Option<String>,
    /// The same for a CMS checker, called as `COMMAND INPUT ANSWER OUTPUT`, which prints a score
    #[arg(long, value_name = "COMMAND", group = "comparison")]
    pub cms_checker: Option<String>,
    /// The same for a Kattis validator, called as `COMMAND INPUT ANSWER FEEDBACK_DIR < OUTPUT`
    #[arg(long, value_name = "COMMAND", group = "comparison")]
    pub output_validator: Option<String>,
    /// Stop a run that takes more time on a processor than this [default: the problem's limit, or 10]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub time_limit: Option<f64>,
    /// Stop a run that takes more resident memory than this [default: the problem's limit, if any]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..1 << 30))]
    pub memory_limit: Option<u32>,

    /// The command that the solution talks to. Only some commands have a flag for it.
    #[arg(skip)]
    pub interactor: Option<String>,
    /// The kind of problem, in the words of a Kattis package, such as `custom interactive`.
    #[arg(skip)]
    pub validation: String,
    /// The flags for the output validator, as in a Kattis package.
    #[arg(skip)]
    pub validator_flags: Option<String>,
    /// The crates that the judge has, which a flattened file therefore leaves out.
    #[arg(skip)]
    pub provided: Vec<String>,
    /// The source that a new problem starts from.
    #[arg(skip)]
    pub template: Option<PathBuf>,
}

fn parse_seconds(text: &str) -> Result<f64> {
    let seconds = text.parse()?;
    time_limit(seconds)?;
    Ok(seconds)
}

fn parse_tolerance(text: &str) -> Result<f64> {
    let error = text.parse()?;
    Tolerance::new(error)?;
    Ok(error)
}

impl Settings {
    /// The settings of `binary` in the manifest of `package`.
    pub fn of(package: &Package, binary: &str) -> Result<Self> {
        Self::of_binary(&package.metadata["judge"], binary)
            .with_context(|| format!("in [package.metadata.judge] of {}", package.manifest_path))
    }

    /// `judge` is the package's table, in which `binary` may have a table of its own.
    fn of_binary(judge: &Value, binary: &str) -> Result<Self> {
        let of_package = Self::of_table(judge)?;
        let Some(own_table) = judge[binary].as_object() else { return Ok(of_package) };
        let own = Self::of_table(&judge[binary])?;

        // The neutral keys are merged one by one. The other keys make sense only together, so the
        // binary inherits all of them or none. It inherits none if its table sets any, and also if
        // its table is empty, which is the way back to the default comparison.
        let inherits = !own_table.is_empty()
            && own_table.keys().all(|key| NEUTRAL_KEYS.contains(&key.as_str()));
        let base = if inherits { of_package.clone() } else { own.clone() };
        Ok(Self {
            provided: [of_package.provided, own.provided].concat(),
            time_limit: own.time_limit.or(of_package.time_limit),
            memory_limit: own.memory_limit.or(of_package.memory_limit),
            template: own.template.or(of_package.template),
            ..base
        })
    }

    /// The keys of one `table`, without the tables that are nested in it.
    fn of_table(table: &Value) -> Result<Self> {
        let mut keys = Option::<Map<String, Value>>::deserialize(table)?.unwrap_or_default();
        keys.retain(|_, value| !value.is_object());

        // serde's message names a wrong value but not its key, so each key is first read alone.
        for (key, value) in &keys {
            let alone = Value::from_iter([(key, value.clone())]);
            Self::deserialize(&alone).with_context(|| format!("at `{key}`"))?;
        }
        let settings = Self::deserialize(&Value::Object(keys))?;

        // A value that is out of range is found now, while the message can name the manifest.
        settings.to_spec(&SetBy::file(MANIFEST), Program::shell)?;
        Ok(settings)
    }

    /// The name and the value of each flag, for a command line that repeats a run.
    pub fn flags(&self) -> [(&'static str, Option<String>); 6] {
        [
            ("time-limit", self.time_limit.map(|seconds| seconds.to_string())),
            ("float-tolerance", self.float_tolerance.map(|error| format!("{error:e}"))),
            ("checker", self.checker.clone()),
            ("cms-checker", self.cms_checker.clone()),
            ("output-validator", self.output_validator.clone()),
            ("memory-limit", self.memory_limit.map(|mebibytes| mebibytes.to_string())),
        ]
    }

    /// Checks the values, and has `to_program` turn each command into a program that can be run.
    fn to_spec(
        &self,
        set_by: &SetBy,
        to_program: impl Fn(&str) -> Result<Program>,
    ) -> Result<Spec> {
        let mut spec = Spec::of_validation(&self.validation)?;
        spec.comparison = self.comparison(&to_program)?.map(|comparison| set_by.sets(comparison));
        if let Some(command) = &self.interactor {
            spec.interactor = Some(set_by.sets(Checker::Testlib(to_program(command)?)));
        }
        if let Some(flags) = &self.validator_flags {
            let words = flags.split_whitespace().map(String::from).collect();
            spec.validator_flags = Some(set_by.sets(words));
        }

        if let Some(seconds) = self.time_limit {
            spec.time = Some(set_by.sets(time_limit(seconds)?));
        }
        if let Some(mebibytes) = self.memory_limit {
            ensure!(mebibytes > 0, "expected a memory limit of at least 1 MiB");
            spec.memory = Some(set_by.sets(u64::from(mebibytes) << 20));
        }
        Ok(spec)
    }

    fn comparison(
        &self,
        to_program: impl Fn(&str) -> Result<Program>,
    ) -> Result<Option<Comparison>> {
        let mut named = Vec::new();
        if let Some(error) = self.float_tolerance {
            named.push(Comparison::Words(Tolerance::new(error)?));
        }
        if let Some(command) = &self.checker {
            named.push(Comparison::Checker(Checker::Testlib(to_program(command)?)));
        }
        if let Some(command) = &self.cms_checker {
            named.push(Comparison::Checker(Checker::Cms(to_program(command)?)));
        }
        if let Some(command) = &self.output_validator {
            named.push(Comparison::Checker(Checker::Kattis(to_program(command)?, Vec::new())));
        }
        ensure!(
            named.len() <= 1,
            "expected only one of float-tolerance, checker, cms-checker and output-validator"
        );
        Ok(named.pop())
    }
}

impl Workspace {
    /// What the user has said about judging `problem`: with `flags`, or else in its manifest. The
    /// project's programs that the settings name are built.
    pub fn spec(&self, flags: &Settings, problem: Option<&Problem>) -> Result<Spec> {
        let of_flags = flags
            .to_spec(&SetBy::Flag, |command| self.program(command, Path::new("."), problem))?;
        let Some(problem) = problem else { return Ok(of_flags) };

        // A program that a flag replaces is not built, as it may not even compile.
        let mut stored = problem.settings()?;
        if of_flags.interactor.is_some() {
            stored.interactor = None;
        }
        if of_flags.comparison.is_some() {
            stored.checker = None;
            stored.cms_checker = None;
            stored.output_validator = None;
        }

        let folder = problem.folder();
        let of_manifest = stored.to_spec(&SetBy::file(MANIFEST), |command| {
            Ok(self.program(command, folder, Some(problem))?.in_folder(folder))
        })?;
        Ok(of_flags.or(of_manifest))
    }

    /// Each package that has tables for programs that it does not have, with those tables' names.
    pub fn stray_tables(&self) -> impl Iterator<Item = (&Package, Vec<&String>)> {
        let all = self.packages().iter().map(|package| (package, stray_tables_of(package)));
        all.filter(|(_, names)| !names.is_empty())
    }
}

fn stray_tables_of(package: &Package) -> Vec<&String> {
    let Some(judge) = package.metadata["judge"].as_object() else { return Vec::new() };
    let programs = package.targets.iter().filter(|target| target.is_bin() || target.is_example());
    let program_names: HashSet<&String> = programs.map(|target| &target.name).collect();

    let tables = judge.iter().filter(|(_, value)| value.is_object());
    tables.map(|(name, _)| name).filter(|name| !program_names.contains(name)).collect()
}
