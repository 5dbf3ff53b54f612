//! `new --from`: takes the pairs of a folder, with the rule and the limits of their package.

use std::fs;
use std::path::Path;

use anyhow::{ensure, Context, Result};
use itertools::Itertools;
use judgekit::pairs::ACCEPTED_NAMES;
use judgekit::{specs_of, Spec};
use toml_edit::Value;

use crate::scaffold::Draft;
use crate::test_data::find_and_warn;

/// A new problem with the pairs that are found in `folder`.
pub fn draft(folder: &Path) -> Result<Draft> {
    let pairs = find_and_warn(folder, true)?.pairs;
    let specs = specs_of(pairs.iter().map(|pair| &*pair.input))?;

    let mut files = Vec::new();
    let mut kept_specs = Vec::new();
    for (pair, spec) in pairs.into_iter().zip(specs) {
        let has_answer = pair.answer.exists();
        if !has_answer && !spec.is_interactive {
            eprintln!("warning: {} has no answer, and is left out", pair.input.display());
            continue;
        }

        // Folders and dots could make the new name look like one of another layout.
        let mut stem = pair.name.replace(['/', '\\', '.'], "-");
        while files.iter().any(|(name, _)| *name == format!("{stem}.in")) {
            stem += "_";
        }
        files.push((format!("{stem}.in"), read(&pair.input)?));
        if has_answer {
            files.push((format!("{stem}.out"), read(&pair.answer)?));
        }
        kept_specs.push(spec);
    }
    ensure!(!files.is_empty(), "found no pair in {}.\n{ACCEPTED_NAMES}", folder.display());

    warn_of_losses(folder, &kept_specs);
    Ok(Draft { pairs: Some(files), settings: settings(&kept_specs), ..Draft::default() })
}

fn read(file: &Path) -> Result<Vec<u8>> {
    fs::read(file).with_context(|| format!("cannot read {}", file.display()))
}

/// The keys and values that keep, in the manifest, what the `specs` of all tests say.
fn settings(specs: &[Spec]) -> Vec<(&'static str, Value)> {
    let mut spec = specs[0].clone();
    if !has_one_rule(specs) {
        // With no rule to keep, an answer that differs must be unjudged, and not wrong.
        spec.has_own_checker = true;
        spec.validator_flags = None;
    }

    let mut settings = Vec::new();
    let validation = spec.validation();
    if !validation.is_empty() {
        settings.push(("validation", validation.into()));
    }
    if let Some(flags) = spec.validator_flags {
        settings.push(("validator-flags", flags.value.join(" ").into()));
    }
    if let Some(time) = spec.time {
        settings.push(("time-limit", time.value.as_secs_f64().into()));
    }
    if let Some(memory) = spec.memory {
        let mebibytes = (memory.value >> 20).max(1);
        settings.push(("memory-limit", (mebibytes as i64).into()));
    }
    settings
}

/// Whether one `validation` and one line of `validator-flags` can stand for all tests.
fn has_one_rule(specs: &[Spec]) -> bool {
    let flags_of_tests =
        specs.iter().map(|spec| spec.validator_flags.as_ref().map(|flags| &flags.value));
    let Ok(flags) = flags_of_tests.dedup().exactly_one() else { return false };
    let has_space = flags.into_iter().flatten().any(|flag| flag.contains(char::is_whitespace));
    !has_space && specs.iter().map(Spec::validation).all_equal()
}

/// Names each part of the `specs` of the tests in `folder` that the manifest will not keep.
fn warn_of_losses(folder: &Path, specs: &[Spec]) {
    let warn = |loss: &str| eprintln!("warning: the new problem cannot keep {loss}");
    let first = &specs[0];

    if !has_one_rule(specs) {
        warn("a rule that differs between tests, or a flag with a space");
    }
    let keys = keys_for_own_judge(first);
    if !keys.is_empty() {
        let place = first.own_checker_path.as_deref().unwrap_or(folder).display();
        let lines = keys.iter().map(|key| format!("`{key} = \"COMMAND\"`")).join(" and ");
        warn(&format!(
            "the package's own judge, in {place}; build it, and write {lines} below the problem's \
             `validation` in Cargo.toml"
        ));
    }
    if specs.iter().any(|spec| !spec.args.is_empty()) {
        warn("the `args` of a test");
    }
    if first.has_own_checker && specs.iter().any(|spec| spec.full_score.is_some_and(f64::is_finite))
    {
        warn("the full points of a test");
    }
    if specs.iter().any(|spec| spec.output.is_some()) {
        warn("a limit of output");
    }
    if let Some(note) = first.note_on_io_files() {
        eprintln!("{note}");
    }
}

/// The settings with which the user names the programs that judge a problem with this `spec`.
fn keys_for_own_judge(spec: &Spec) -> Vec<&'static str> {
    let mut keys = Vec::new();
    if spec.is_judged_as_on_kattis() {
        if spec.has_own_checker || spec.is_interactive || spec.is_multi_pass {
            keys.push("output-validator");
        }
        return keys;
    }
    if spec.is_interactive {
        keys.push("interactor");
    }
    if spec.has_own_checker {
        keys.push("checker");
    }
    keys
}
