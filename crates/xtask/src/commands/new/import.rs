//! The pairs, the rule and the limits that `new --from` takes from a folder.

use std::fs;
use std::path::Path;

use anyhow::{ensure, Context, Result};
use itertools::Itertools;
use judgekit::pairs::ACCEPTED_NAMES;
use judgekit::{specs_of, Spec};
use toml_edit::Value;

use crate::scaffold::Draft;
use crate::test_data::find_and_warn;

pub fn draft(from: &Path) -> Result<Draft> {
    let (mut files, mut specs) = (Vec::new(), Vec::new());
    let pairs = find_and_warn(from, true)?.pairs;
    for (spec, pair) in specs_of(pairs.iter().map(|it| &*it.input))?.into_iter().zip(pairs) {
        let has_answer = pair.answer.exists();
        if !has_answer && !spec.validation.is_interactive {
            eprintln!("warning: {} has no answer, and is left out", pair.input.display());
            continue;
        }
        // Folders and dots could make the new name look like one of another layout.
        let mut stem = pair.name.replace(['/', '\\', '.'], "-");
        while files.iter().any(|(other, _)| *other == format!("{stem}.in")) {
            stem += "_";
        }
        for (file, ending) in
            [(pair.input, "in")].into_iter().chain(has_answer.then_some((pair.answer, "out")))
        {
            let contents =
                fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
            files.push((format!("{stem}.{ending}"), contents));
        }
        specs.push(spec);
    }
    ensure!(!files.is_empty(), "found no pair in {}.\n{ACCEPTED_NAMES}", from.display());
    Ok(Draft { pairs: Some(files), settings: settings(&specs), ..Draft::default() })
}

/// What a manifest can keep of the `specs` of all tests. A warning names the rest.
fn settings(specs: &[Spec]) -> Vec<(&'static str, Value)> {
    let Spec { mut validation, flags, time, memory, .. } = specs[0].clone();
    let is_spaced = flags.iter().flatten().any(|it| it.contains(char::is_whitespace));
    let has_one_rule = specs.iter().map(|it| (&it.flags, it.validation)).all_equal() && !is_spaced;
    for (is_lost, what) in [
        (!has_one_rule, "a rule that differs between tests, or a flag with a space"),
        (validation.is_custom, "the package's own judge, until you name it in the manifest"),
        (specs.iter().any(|it| !it.args.is_empty()), "the `args` of a test"),
        (
            validation.is_custom
                && specs.iter().any(|it| it.full_score.is_some_and(f64::is_finite)),
            "the full points of a test",
        ),
        (specs.iter().any(|it| it.output.is_some()), "a limit of output"),
    ] {
        if is_lost {
            eprintln!("warning: the new problem cannot keep {what}");
        }
    }
    // With no rule to keep, an answer that differs is unjudged, and not wrong.
    validation.is_custom |= !has_one_rule;
    let settings = [
        ("validation", Some(validation.to_string()).filter(|it| !it.is_empty()).map(Value::from)),
        ("validator-flags", flags.filter(|_| has_one_rule).map(|it| it.join(" ").into())),
        ("time-limit", time.map(|it| it.0.as_secs_f64().into())),
        ("memory-limit", memory.map(|(bytes, _)| (bytes as i64 >> 20).max(1).into())),
    ];
    settings.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}
