//! Decides how an input is judged: by what the user has set, or else by its package.

use std::path::Path;

use anyhow::{Context, Result};
use itertools::Itertools;

use crate::pairs::{KattisSettings, Package};
use crate::{Checker, Comparison, Program, Settings, Tolerance};

/// How a problem is judged.
#[derive(Clone, Default)]
pub struct Rules {
    /// What the user has said a right answer is.
    pub comparison: Option<Comparison>,
    /// The program that the solution talks to.
    pub interactor: Option<Checker>,
}

impl Rules {
    /// Those of `settings`. `program` turns each command into what can be run.
    pub fn new(settings: &Settings, program: impl Fn(&str) -> Result<Program>) -> Result<Self> {
        let program = |line: &Option<String>| line.as_deref().map(&program).transpose();
        let checker = program(&settings.checker)?.map(Checker::Testlib);
        let validator = program(&settings.output_validator)?.map(|it| Checker::Kattis(it, vec![]));
        let text = settings.tolerance.map(|it| Comparison::Text(Some(it)));
        Ok(Self {
            comparison: checker.or(validator).map(Comparison::Checker).or(text),
            interactor: program(&settings.interactor)?.map(Checker::Testlib),
        })
    }

    /// The same, with what a Kattis package stores for `input`. If there is such a package, a line
    /// of text says which rule holds, and where it comes from.
    pub(crate) fn for_input(&self, input: &Path) -> Result<(Self, Option<String>)> {
        let mut rules = self.clone();
        let package = Package::around(&std::path::absolute(input)?);
        let Some(package) = package.filter(Package::is_kattis) else { return Ok((rules, None)) };
        let KattisSettings { flags, sources, is_interactive } =
            KattisSettings::of(&package, input)?;
        let stored = match flags.is_empty() {
            true => "problem.yaml, with no flags".into(),
            false => format!("{}, with `{}`", sources.join(" and "), flags.iter().join(" ")),
        };
        let line = match (&self.comparison, &self.interactor) {
            (Some(Comparison::Checker(Checker::Kattis(program, _))), None) => {
                let validator = Checker::Kattis(program.clone(), flags);
                if is_interactive {
                    rules = Self { comparison: None, interactor: Some(validator) };
                    format!("your output validator as the interactor, by {stored}")
                } else {
                    rules.comparison = Some(Comparison::Checker(validator));
                    format!("your output validator, by {stored}")
                }
            }
            (None, None) => {
                let tolerance = match Tolerance::of_kattis(&flags) {
                    // The flags are then meant for that program.
                    Err(_) if package.checker().is_some() => Tolerance::of_kattis(&[]),
                    parsed => parsed,
                };
                let tolerance = tolerance.with_context(|| format!("cannot judge by {stored}"))?;
                rules.comparison = Some(Comparison::Text(Some(tolerance)));
                format!("word by word as on Kattis, by {stored}")
            }
            _ => format!("the one in your flags or Cargo.toml, and not that of {stored}"),
        };
        Ok((rules, Some(line)))
    }
}
