//! Decides how an input is judged.

use std::time::Duration;

use anyhow::{ensure, Context, Result};
use itertools::Itertools;

use crate::package::kattis_tolerance;
use crate::pairs::Pair;
use crate::{specs_of, Checker, Comparison, Limits, SetBy, Sourced, Spec};

/// The limit of time where neither a flag, nor `Cargo.toml`, nor a package names one.
pub const USUAL_TIME_LIMIT: Duration = Duration::from_secs(10);

/// How one input is judged, with nothing left open.
///
/// Three sources have a say, and they become the rule in these steps:
///
/// 1. The flags of a command and the keys of `[package.metadata.judge]` have the same names, so
///    both are read into cargokit's `Settings`. cargokit builds the programs that they name, and
///    turns each of the two into a [`Spec`].
/// 2. If the input is in a problem package, [`specs_of`] reads a third `Spec` from its files.
/// 3. [`Spec::or`] combines the three, field by field. A flag wins over `Cargo.toml`, and
///    `Cargo.toml` wins over the package.
/// 4. [`Rule::new`] fills in the defaults, and refuses a problem that could get no verdict.
#[derive(Clone)]
pub struct Rule {
    /// What counts as a right answer. With `None`, the interactor's verdict is final.
    pub comparison: Option<Comparison>,
    /// The program that the solution talks to.
    pub interactor: Option<Checker>,
    /// What the solution may take in each pass.
    pub limits: Limits,
    /// Lines that tell the user which comparison and which limits hold, where that is not obvious.
    pub lines: Vec<String>,
    /// What the checker or the interactor may take.
    pub(crate) checker_limits: Limits,
    /// What the rule was made from.
    pub(crate) spec: Spec,
}

/// The part of a [`Rule`] that says who gives the verdict.
struct Judges {
    comparison: Option<Comparison>,
    interactor: Option<Checker>,
}

impl Rule {
    /// The rule for each of `pairs`, by what the user has said and by the pair's package.
    pub fn for_pairs(of_user: &Spec, pairs: &[Pair], usual_time: Duration) -> Result<Vec<Self>> {
        let of_packages = specs_of(pairs.iter().map(|pair| &*pair.input))?;
        of_packages
            .into_iter()
            .map(|of_package| Self::new(of_user.clone().or(of_package), usual_time))
            .collect()
    }

    /// The rule that `spec` describes. `usual_time` is the limit if the spec names none.
    pub fn new(spec: Spec, usual_time: Duration) -> Result<Self> {
        let Judges { comparison, interactor } = choose_judges(&spec)?;

        let limits = limits_of(&spec, usual_time);
        let mut checker_limits = limits.for_helper();
        if let Some(time) = spec.checker_time {
            checker_limits = checker_limits.with_time(time);
        }

        let mut lines = Vec::new();
        if let Some(description) = describe_judges(&spec) {
            lines.push(format!("rule: {description}"));
        }
        if let Some(description) = describe_limits(&spec) {
            lines.push(format!("limits: {description}"));
        }
        lines.extend(spec.note_on_io_files());
        Ok(Self { comparison, interactor, limits, lines, checker_limits, spec })
    }

    /// The rule for a run within other `limits`, whose verdict is of no interest. The output is not
    /// compared, unless it takes the validator to make the input of the next pass.
    pub fn unjudged(&self, limits: Limits) -> Self {
        let comparison = if self.spec.is_multi_pass { self.comparison.clone() } else { None };
        Self { comparison, limits, ..self.clone() }
    }
}

fn choose_judges(spec: &Spec) -> Result<Judges> {
    let comparison = spec.comparison.clone().map(|comparison| comparison.value);
    let interactor = spec.interactor.clone().map(|interactor| interactor.value);

    // A Kattis validator can judge any kind of problem.
    if let Some(Comparison::Checker(Checker::Kattis(program, _))) = comparison {
        let flags = spec.validator_flags.clone().map_or(Vec::new(), |flags| flags.value);
        let validator = Checker::Kattis(program, flags);
        if spec.is_interactive && interactor.is_none() {
            return Ok(Judges { comparison: None, interactor: Some(validator) });
        }
        return Ok(Judges { comparison: Some(Comparison::Checker(validator)), interactor });
    }

    ensure!(
        !spec.is_multi_pass,
        advice(spec, "runs in passes, by a validator", "--output-validator")
    );
    ensure!(
        !spec.is_interactive || interactor.is_some(),
        advice(spec, "has an interactor", "--interactor")
    );

    // On Kattis, the interactor is the whole judge. Elsewhere the problem's checker comes after it.
    let is_interactor_enough =
        interactor.is_some() && (spec.is_judged_as_on_kattis() || !spec.has_own_checker);
    if comparison.is_some() || is_interactor_enough {
        return Ok(Judges { comparison, interactor });
    }

    let comparison = if spec.has_own_checker {
        let advice = advice(spec, "judges answers with a program of its own", "--checker");
        Comparison::Unknown { advice }
    } else if let Some(flags) = &spec.validator_flags {
        let tolerance = kattis_tolerance(&flags.value)
            .with_context(|| format!("cannot judge by {}", describe_flags(flags)))?;
        Comparison::Words(tolerance)
    } else {
        Comparison::Lines
    };
    Ok(Judges { comparison: Some(comparison), interactor })
}

/// The text of the `rule:` line. Only a problem that is judged as on Kattis gets that line, as its
/// comparison is not the default one, and depends on flags that the user may not have seen.
fn describe_judges(spec: &Spec) -> Option<String> {
    // Only a problem that is judged as on Kattis has a list of flags.
    let flags = spec.validator_flags.as_ref()?;
    let in_place_of_flags = |what: &str, set_by: &SetBy| {
        format!("the {what} that {set_by} names, and not the rule of {}", describe_flags(flags))
    };

    match (&spec.comparison, &spec.interactor) {
        (Some(Sourced { value: Comparison::Checker(Checker::Kattis(..)), set_by }), interactor) => {
            let mut description = format!("the output validator that {set_by} names");
            if spec.is_interactive && interactor.is_none() {
                description += ", as the interactor";
            }
            if !flags.value.is_empty() {
                description += &format!(", with `{}` from {}", flags.value.join(" "), flags.set_by);
            }
            Some(description)
        }
        (Some(comparison), _) => Some(in_place_of_flags("comparison", &comparison.set_by)),
        (None, Some(interactor)) => Some(in_place_of_flags("interactor", &interactor.set_by)),
        (None, None) if spec.has_own_checker => None,
        (None, None) => Some(format!("word by word as on Kattis, by {}", describe_flags(flags))),
    }
}

/// Tells the user to pass the program that the problem needs. `need` completes "this problem".
fn advice(spec: &Spec, need: &str, usual_flag: &str) -> String {
    let flag = if spec.is_judged_as_on_kattis() { "--output-validator" } else { usual_flag };
    let place = match &spec.own_checker_path {
        Some(path) => format!(" in {}", path.display()),
        None => String::new(),
    };
    format!("pass {flag} COMMAND: this problem {need}{place}, which you must build")
}

fn describe_flags(flags: &Sourced<Vec<String>>) -> String {
    if flags.value.is_empty() {
        format!("{}, with no flags", flags.set_by)
    } else {
        format!("{}, with `{}`", flags.set_by, flags.value.join(" "))
    }
}

fn limits_of(spec: &Spec, usual_time: Duration) -> Limits {
    let mut limits = Limits::new(spec.time.as_ref().map_or(usual_time, |time| time.value));
    limits.memory = spec.memory.as_ref().map(|memory| memory.value);
    if let Some(output) = &spec.output {
        limits.output = output.value as usize;
        limits.output_includes_stderr = true;
    }
    limits
}

/// Text such as `2 s and 256 MiB, by problem.yaml`. There is none if the user has just typed every
/// limit as a flag.
fn describe_limits(spec: &Spec) -> Option<String> {
    let mut limits = Vec::new();
    if let Some(Sourced { value: time, set_by }) = &spec.time {
        limits.push(set_by.sets(format!("{} s", time.as_secs_f64())));
    }
    if let Some(Sourced { value: bytes, set_by }) = &spec.memory {
        limits.push(set_by.sets(format!("{} MiB", bytes >> 20)));
    }
    if let Some(Sourced { value: bytes, set_by }) = &spec.output {
        limits.push(set_by.sets(format!("{} MiB of output", bytes >> 20)));
    }
    if limits.iter().all(|limit| limit.set_by == SetBy::Flag) {
        return None;
    }

    let mut parts = Vec::new();
    for (set_by, group) in &limits.iter().chunk_by(|limit| &limit.set_by) {
        let values = group.map(|limit| &limit.value).join(" and ");
        parts.push(format!("{values}, by {set_by}"));
    }
    Some(parts.join("; "))
}
