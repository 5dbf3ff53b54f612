//! What `[package.metadata.judge]` stores in a crate's manifest, and what flags say in its place.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};
use cargo_metadata::Package;
use judgekit::{time_limit, Checker, Comparison, Program, Rules, Source};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::{Problem, Workspace};

const MANIFEST: Source = Source::File("Cargo.toml");

/// The keys with which a table for one binary only adds to the crate's rule.
const ADDITIONS: [&str; 4] = ["provided", "template", "time-limit", "memory-limit"];

/// How a problem is to be judged, with each program as the user wrote it.
#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub struct Settings {
    pub float_tolerance: Option<f64>,
    pub checker: Option<String>,
    pub cms_checker: Option<String>,
    pub output_validator: Option<String>,
    pub interactor: Option<String>,
    /// These two are as in a Kattis package.
    pub validation: String,
    pub validator_flags: Option<String>,
    /// In seconds.
    pub time_limit: Option<f64>,
    /// In MiB.
    pub memory_limit: Option<u32>,
    /// The crates that the judge has, which are not inlined.
    pub provided: Vec<String>,
    /// The source that a new problem starts from.
    pub template: Option<PathBuf>,
}

impl Settings {
    /// Those of `package`. A table for the `binary` takes the place of the crate's rule, unless it
    /// has only additions.
    pub fn of(package: &Package, binary: &str) -> Result<Self> {
        let read = || {
            let all = &package.metadata["judge"];
            let shared = Self::of_table(all)?;
            let Some(keys) = all[binary].as_object().map(Map::keys) else { return Ok(shared) };
            let has_rule =
                keys.len() == 0 || keys.into_iter().any(|it| !ADDITIONS.contains(&&**it));
            let own = Self::of_table(&all[binary])?;
            anyhow::Ok(Self {
                provided: [&shared.provided[..], &own.provided].concat(),
                time_limit: own.time_limit.or(shared.time_limit),
                memory_limit: own.memory_limit.or(shared.memory_limit),
                template: own.template.clone().or(shared.template.clone()),
                ..if has_rule { own } else { shared }
            })
        };
        read().with_context(|| format!("in [package.metadata.judge] of {}", package.manifest_path))
    }

    fn of_table(table: &Value) -> Result<Self> {
        let mut table = Option::<Map<_, _>>::deserialize(table)?.unwrap_or_default();
        table.retain(|_, value| !value.is_object());
        // serde's message names a wrong value, but not its key.
        for (key, value) in &table {
            let alone = Value::from_iter([(key, value.clone())]);
            Self::deserialize(&alone).with_context(|| format!("at `{key}`"))?;
        }
        let it = Self::deserialize(&Value::Object(table))?;
        // This finds the wrong values now, while a message can still name the manifest.
        it.rules(MANIFEST, Program::shell)?;
        Ok(it)
    }

    /// `program` turns each command into what can be run.
    fn rules(&self, source: Source, program: impl Fn(&str) -> Result<Program>) -> Result<Rules> {
        let program = |line: &Option<String>| line.as_deref().map(&program).transpose();
        let checkers = [
            program(&self.checker)?.map(Checker::Testlib),
            program(&self.cms_checker)?.map(Checker::Cms),
            program(&self.output_validator)?.map(|it| Checker::Kattis(it, Vec::new())),
        ];
        let tolerance = self.float_tolerance.map(|it| it.to_string().parse()).transpose()?;
        let mut comparisons = (checkers.into_iter().flatten().map(Comparison::Checker))
            .chain(tolerance.map(|it| Comparison::Text(Some(it))));
        let comparison = comparisons.next();
        ensure!(
            comparisons.next().is_none(),
            "expected only one of float-tolerance, checker, cms-checker and output-validator"
        );
        ensure!(self.memory_limit != Some(0), "expected a memory limit of at least 1 MiB");
        let words = |line: &String| line.split_whitespace().map(String::from).collect();
        Ok(Rules {
            comparison,
            interactor: program(&self.interactor)?.map(Checker::Testlib),
            validation: self.validation.parse()?,
            validator_flags: self.validator_flags.as_ref().map(words),
            time: self.time_limit.map(time_limit).transpose()?.zip(Some(source)),
            memory: self.memory_limit.map(|size| (u64::from(size) << 20, source)),
        })
    }
}

impl Workspace {
    /// Each package with the names of its tables for a binary or an example that it does not have.
    pub fn stray_tables(&self) -> impl Iterator<Item = (&Package, Vec<&String>)> {
        self.packages().iter().filter_map(|package| {
            let programs = package.targets.iter().filter(|it| it.is_bin() || it.is_example());
            let known: HashSet<&String> = programs.map(|it| &it.name).collect();
            let tables =
                package.metadata["judge"].as_object()?.iter().filter(|it| it.1.is_object());
            let strays = Vec::from_iter(tables.map(|it| it.0).filter(|it| !known.contains(it)));
            (!strays.is_empty()).then_some((package, strays))
        })
    }

    /// What the `flags` say, and for the rest, what the manifest of `problem` does. It builds the
    /// programs that they name.
    pub fn rules(&self, flags: &Settings, problem: Option<&Problem>) -> Result<Rules> {
        let given =
            flags.rules(Source::Flag, |line| self.program(line, Path::new("."), problem))?;
        let Some(problem) = problem else { return Ok(given) };
        // What a flag replaces is not built.
        let (mut it, folder) = (problem.settings()?, problem.folder());
        it.interactor.take_if(|_| given.interactor.is_some());
        if given.comparison.is_some() {
            (it.checker, it.cms_checker, it.output_validator) = (None, None, None);
        }
        let program = |line: &str| Ok(self.program(line, folder, Some(problem))?.in_folder(folder));
        let stored = it.rules(MANIFEST, program)?;
        Ok(Rules {
            comparison: given.comparison.or(stored.comparison),
            interactor: given.interactor.or(stored.interactor),
            time: given.time.or(stored.time),
            memory: given.memory.or(stored.memory),
            ..stored
        })
    }
}
