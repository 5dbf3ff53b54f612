//! Decides how an input is judged: by what the user has set, or else by its package.

use std::time::Duration;

use anyhow::{ensure, Context, Result};
use itertools::Itertools;

use crate::package::default_rule;
use crate::pairs::Pair;
use crate::{specs_of, Checker, Comparison, Limits, Plan, Spec, Validation};

/// How the user has said that a problem is judged.
#[derive(Clone, Default)]
pub struct Rules {
    /// What a right answer is.
    pub comparison: Option<Comparison>,
    /// The program that the solution talks to.
    pub interactor: Option<Checker>,
    /// What the manifest says in place of a package.
    pub validation: Validation,
    /// The same, for the flags of Kattis.
    pub validator_flags: Option<Vec<String>>,
    /// The limit of time.
    pub time: Option<(Duration, Source)>,
    /// The limit of memory, in bytes.
    pub memory: Option<(u64, Source)>,
}

/// Where a limit comes from.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    /// The command line.
    Flag,
    /// A manifest, or a file of a package, by its name.
    File(&'static str),
}

impl Rules {
    /// How each of `pairs` is judged. `time` holds if nothing names a limit. It is an error if there
    /// could be no verdict.
    pub fn plans(&self, pairs: &[Pair], time: Duration) -> Result<Vec<Plan>> {
        let specs = specs_of(pairs.iter().map(|it| &*it.input))?;
        specs.into_iter().map(|spec| self.plan(spec, time)).collect()
    }

    /// The same, for one input of which `spec` is known.
    pub fn plan(&self, mut spec: Spec, time: Duration) -> Result<Plan> {
        spec.validation = spec.validation.union(self.validation);
        if self.validator_flags.is_some() {
            (spec.flags, spec.source) = (self.validator_flags.clone(), "Cargo.toml".into());
        }
        let (comparison, interactor, rule) = self.judges(&spec)?;
        let (limits, shown) = self.limits(&spec, time);
        let helper = limits.for_helper();
        Ok(Plan {
            comparison,
            interactor,
            limits,
            checker_limits: spec.checker_time.map_or(helper, |it| helper.with_time(it)),
            lines: rule.into_iter().chain(shown).collect(),
            // Outside a package, only the validator knows how many passes there are.
            passes: spec.passes.unwrap_or(100),
            spec,
        })
    }

    /// The comparison, the interactor, and for a Kattis problem a line that says which rule holds.
    fn judges(&self, spec: &Spec) -> Result<(Option<Comparison>, Option<Checker>, Option<String>)> {
        let Validation { is_custom, is_interactive, is_multi_pass, is_scored } = spec.validation;
        let flags = spec.flags.clone().unwrap_or_default();
        let stored = match flags.is_empty() {
            true => format!("{}, with no flags", spec.source),
            false => format!("{}, with `{}`", spec.source, flags.join(" ")),
        };
        let line = |rule: &str| spec.flags.as_ref().map(|_| format!("rule: {rule} {stored}"));
        let advice = |job: &str, flag: &str| {
            let flag = if spec.flags.is_some() { "--output-validator" } else { flag };
            let place =
                spec.own_judge.as_ref().map_or(String::new(), |it| format!(" in {}", it.display()));
            format!("pass {flag} COMMAND: this problem {job}{place}, which you must build")
        };
        let interactor = self.interactor.clone();
        if let Some(Comparison::Checker(Checker::Kattis(program, _))) = &self.comparison {
            let validator = Checker::Kattis(program.clone(), flags.clone());
            return Ok(match is_interactive && interactor.is_none() {
                true => {
                    (None, Some(validator), line("your output validator as the interactor, by"))
                }
                false => (
                    Some(Comparison::Checker(validator)),
                    interactor,
                    line("your output validator, by"),
                ),
            });
        }
        ensure!(!is_multi_pass, advice("runs in passes, by a validator", "--output-validator"));
        ensure!(
            !is_interactive || interactor.is_some(),
            advice("has an interactor", "--interactor")
        );

        // On Kattis, the interactor is the whole judge. Elsewhere a checker comes after it.
        if self.comparison.is_some()
            || (interactor.is_some() && (spec.flags.is_some() || !is_custom))
        {
            let line = line("the one in your flags or Cargo.toml, and not that of");
            Ok((self.comparison.clone(), interactor, line))
        } else if is_custom {
            let advice = advice("judges answers with a program of its own", "--checker");
            Ok((
                Some(Comparison::Unknown { advice, is_pass_or_fail: !is_scored }),
                interactor,
                None,
            ))
        } else {
            let tolerance = spec.flags.as_deref().map(default_rule).transpose();
            let tolerance = tolerance.with_context(|| format!("cannot judge by {stored}"))?;
            Ok((Some(Comparison::Text(tolerance)), None, line("word by word as on Kattis, by")))
        }
    }

    /// The limits, and a line that shows them unless the user has just typed them all.
    fn limits(&self, spec: &Spec, usual_time: Duration) -> (Limits, Option<String>) {
        let time = self.time.or(spec.time.map(|(it, file)| (it, Source::File(file))));
        let memory = self.memory.or(spec.memory.map(|(it, file)| (it, Source::File(file))));
        let mut limits = Limits::new(time.map_or(usual_time, |it| it.0));
        limits.memory = memory.map(|it| it.0);
        limits.output = spec.output.map_or(limits.output, |bytes| bytes as usize);

        let parts = [
            time.map(|(time, source)| (format!("{} s", time.as_secs_f64()), source)),
            memory.map(|(bytes, source)| (format!("{} MiB", bytes >> 20), source)),
            spec.output.map(|bytes| {
                (format!("{} MiB of output", bytes >> 20), Source::File("problem.yaml"))
            }),
        ];
        let is_news = parts.iter().flatten().any(|it| it.1 != Source::Flag);
        let groups = parts.into_iter().flatten().chunk_by(|it| it.1);
        let mut shown = groups.into_iter().map(|(source, limits)| {
            let name = if let Source::File(name) = source { name } else { "your flag" };
            format!("{}, by {name}", limits.map(|it| it.0).join(" and "))
        });
        (limits, is_news.then(|| format!("limits: {}", shown.join("; "))))
    }
}
