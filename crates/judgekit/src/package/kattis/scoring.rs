//! Finds the full score of a test in a Kattis problem that gives points.
//!
//! Each function takes `files`, the settings of the test: its own file first, and then those of the
//! groups around it, from the innermost outward.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use walkdir::WalkDir;
use yaml_rust2::Yaml;

use super::yaml::{first_with, number, YamlFile};
use super::GROUP_FILES;
use crate::package::has_extension;

/// The full score of a test whose points have no maximum, or do not count.
pub const ANY_SCORE: f64 = f64::INFINITY;

/// The number of tests in each group that has been counted.
pub type TestCounts = HashMap<PathBuf, usize>;

/// The full score in the 2025-09 format: the `max_score` of the test's group, or an equal share of
/// it if the group adds up its tests. `secret` is the folder `data/secret`.
pub fn full_score(secret: &Path, files: &[Rc<YamlFile>], counts: &mut TestCounts) -> Option<f64> {
    let is_of_secret_group = |file: &YamlFile| {
        file.path.starts_with(secret) && GROUP_FILES.iter().any(|name| file.path.ends_with(name))
    };
    let (group, settings) = match files.iter().find(|file| is_of_secret_group(file)) {
        Some(file) => (file.path.parent()?, &file.yaml),
        None => (secret, &Yaml::Null),
    };
    // The drafts of the format kept these two settings in a map called `scoring`.
    let of_draft = &settings["scoring"];
    let max_score = settings["max_score"].as_str().or(of_draft["score"].as_str());
    let aggregation = settings["score_aggregation"].as_str().or(of_draft["aggregation"].as_str());

    // The format has other defaults for `secret` than for the groups in it.
    let usual_max_score = if group == secret { "100" } else { "unbounded" };
    let usual_aggregation = if group == secret { "sum" } else { "pass-fail" };

    let max_score = match max_score.unwrap_or(usual_max_score) {
        "unbounded" => ANY_SCORE,
        points => points.parse().ok()?,
    };
    if aggregation.unwrap_or(usual_aggregation) != "sum" {
        return Some(max_score);
    }

    let for_tests = max_score - number(&settings["static_validation_score"]).unwrap_or(0.0);
    let tests = *counts.entry(group.into()).or_insert_with(|| count_tests(group));
    Some(for_tests / tests.max(1) as f64)
}

/// The full score in the old format: the top of the `range` of the test's group. If the group adds
/// up its tests, the package does not say what one test can earn.
pub fn legacy_full_score(manifest: &YamlFile, files: &[Rc<YamlFile>]) -> Option<f64> {
    let is_lowest_best = ["grading", "scoring"]
        .into_iter()
        .any(|key| manifest.yaml[key]["objective"].as_str() == Some("min"));
    // A grader of the package's own, in any group above the test, may make anything of a score.
    if is_lowest_best || any_has_word(files, "grading", "custom") {
        return None;
    }

    let nearest_words = |key| match first_with(files, &[key]) {
        Some((file, _)) => file.words(key).unwrap_or_default(),
        None => Vec::new(),
    };
    let grader_flags = nearest_words("grader_flags");
    let is_summed = !grader_flags.iter().any(|flag| matches!(&**flag, "min" | "max" | "avg"));
    if is_summed {
        return None;
    }
    let top: f64 = nearest_words("range").last()?.parse().ok()?;
    top.is_finite().then_some(top)
}

/// Whether the points of the samples do not count, in the old format.
pub fn legacy_ignores_samples(files: &[Rc<YamlFile>]) -> bool {
    any_has_word(files, "grader_flags", "ignore_sample")
}

fn any_has_word(files: &[Rc<YamlFile>], key: &str, word: &str) -> bool {
    files.iter().any(|file| file.words(key).unwrap_or_default().iter().any(|other| other == word))
}

fn count_tests(group: &Path) -> usize {
    let is_test = |path: &Path| has_extension(path, "in") && path.with_extension("ans").exists();
    let entries = WalkDir::new(group).follow_links(true).into_iter().flatten();
    entries.filter(|entry| is_test(entry.path())).count()
}
