//! Packages of Kattis and the ICPC, which say in YAML files how each test is judged.
//!
//! `problem.yaml` holds for all tests. A *group* is a folder of tests, and may have a file of
//! settings too, and so may a single test. The format has two versions: the old one, which Kattis
//! calls "legacy", and 2025-09.

mod scoring;
mod yaml;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use anyhow::{bail, Context, Result};
use yaml_rust2::Yaml;

use super::{domjudge, Format, SpecReader};
use crate::{time_limit, SetBy, Sourced, Spec, Tolerance};
use scoring::{TestCounts, ANY_SCORE};
use yaml::{first_with, YamlFile};

const MANIFEST: &str = "problem.yaml";

pub const FORMAT: Format = Format {
    manifests: &[MANIFEST, domjudge::INI_FILE],
    test_folders: &["data/sample", "data/secret"],
    other_folders: &[],
    open,
};

/// The names that the versions of the format have for a group's settings.
const GROUP_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];

/// The names that the versions of the format have for the folder of the package's own judge.
const VALIDATOR_FOLDERS: [&str; 2] = ["output_validator", "output_validators"];

/// The format's defaults for `limits.validation_time` and `limits.validation_passes`.
const USUAL_VALIDATION_TIME: Duration = Duration::from_secs(60);
const USUAL_PASSES: usize = 2;

/// An open package.
struct KattisPackage {
    root: PathBuf,
    manifest: YamlFile,
    /// What holds for every test.
    common: Spec,
    /// The files of settings that have been read so far. Many tests share a group's file.
    files: HashMap<PathBuf, Rc<YamlFile>>,
    test_counts: TestCounts,
}

fn open(root: &Path) -> Result<SpecReader> {
    // A package for DOMjudge may have its ini file alone.
    let path = root.join(MANIFEST);
    let manifest = if path.exists() {
        YamlFile::read(path, &Yaml::Null)?
    } else {
        YamlFile { path, yaml: Yaml::Null }
    };

    let mut package = KattisPackage {
        root: root.into(),
        common: common_spec(root, &manifest)?,
        manifest,
        files: HashMap::new(),
        test_counts: TestCounts::new(),
    };
    Ok(Box::new(move |input| package.spec_of(input)))
}

/// What holds for every test of the package at `root`.
fn common_spec(root: &Path, manifest: &YamlFile) -> Result<Spec> {
    let mut spec = Spec::default();
    for key in ["type", "validation"] {
        let words = manifest.words(key)?.join(" ");
        spec = spec.or(Spec::of_validation(&words).with_context(|| manifest.place(key))?);
    }

    // DOMjudge and the 2025-09 format use a validator that is there, whatever `validation` says.
    let mut folders = VALIDATOR_FOLDERS.into_iter().map(|folder| root.join(folder));
    let validator = folders.find(|folder| has_visible_file(folder));
    spec.has_own_checker |= validator.is_some();
    spec.own_checker_path = Some(validator.unwrap_or(root.into()));

    let set_by = SetBy::file(MANIFEST);
    let in_bytes = |mebibytes: f64| set_by.sets((mebibytes * f64::from(1 << 20)) as u64);
    let read_time = |key| {
        let time = manifest.limit(key)?.map(time_limit).transpose();
        time.with_context(|| manifest.place(key))
    };
    spec.time = read_time("time_limit")?.map(|time| set_by.sets(time));
    spec.memory = manifest.limit("memory")?.map(in_bytes);
    spec.output = manifest.limit("output")?.map(in_bytes);

    spec.checker_time = Some(read_time("validation_time")?.unwrap_or(USUAL_VALIDATION_TIME));
    let passes = manifest.limit("validation_passes")?.map_or(USUAL_PASSES, |count| count as usize);
    spec.most_passes = Some(if spec.is_multi_pass { passes } else { 1 });

    domjudge::add_settings(root, &mut spec)?;
    Ok(spec)
}

/// A problem that was made from a template may have an empty folder, or one with only a `.gitkeep`.
fn has_visible_file(folder: &Path) -> bool {
    let mut entries = folder.read_dir().into_iter().flatten().flatten();
    entries.any(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
}

fn is_legacy(manifest: &YamlFile) -> bool {
    let version = manifest.yaml["problem_format_version"].as_str();
    version.is_none_or(|version| version.starts_with("legacy"))
}

impl KattisPackage {
    fn spec_of(&mut self, input: &Path) -> Result<Spec> {
        let files = self.settings_of(input)?;
        let args = match first_with(&files, &["args"]) {
            Some((file, key)) => file.words(key)?,
            None => Vec::new(),
        };
        Ok(Spec {
            validator_flags: Some(self.validator_flags(&files)?),
            args,
            full_score: self.full_score(input, &files),
            ..self.common.clone()
        })
    }

    /// The files of settings for the test `input`: its own, and then those of its groups, from the
    /// innermost outward. The first file that has a key decides its value.
    fn settings_of(&mut self, input: &Path) -> Result<Vec<Rc<YamlFile>>> {
        let mut paths = vec![input.with_extension("yaml")];
        for group in input.ancestors().skip(1).take_while(|&folder| folder != self.root) {
            paths.extend(GROUP_FILES.map(|name| group.join(name)));
        }

        let mut files = Vec::new();
        for path in paths.into_iter().filter(|path| path.is_file()) {
            if !self.files.contains_key(&path) {
                let file = YamlFile::read(path.clone(), &self.manifest.yaml["constants"])?;
                self.files.insert(path.clone(), Rc::new(file));
            }
            files.push(Rc::clone(&self.files[&path]));
        }
        Ok(files)
    }

    /// The flags of `problem.yaml`, followed by those of the test or its group.
    fn validator_flags(&self, files: &[Rc<YamlFile>]) -> Result<Sourced<Vec<String>>> {
        let mut places = vec![(&self.manifest, "validator_flags")];
        places.extend(first_with(files, &["output_validator_args", "output_validator_flags"]));

        let mut flags = Vec::new();
        let mut file_names = Vec::new();
        for (file, key) in places {
            let words = file.words(key)?;
            if !words.is_empty() {
                let name = file.path.strip_prefix(&self.root).unwrap_or(&file.path);
                file_names.push(name.display().to_string());
            }
            flags.extend(words);
        }
        if file_names.is_empty() {
            file_names.push(MANIFEST.into());
        }
        Ok(SetBy::File(file_names.join(" and ")).sets(flags))
    }

    fn full_score(&mut self, input: &Path, files: &[Rc<YamlFile>]) -> Option<f64> {
        let secret = self.root.join("data").join("secret");
        let is_legacy = is_legacy(&self.manifest);
        let do_samples_count = is_legacy && !scoring::legacy_ignores_samples(files);
        let does_test_count = input.starts_with(&secret) || do_samples_count;

        if !self.common.is_scored || !does_test_count {
            Some(ANY_SCORE)
        } else if is_legacy {
            scoring::legacy_full_score(&self.manifest, files)
        } else {
            scoring::full_score(&secret, files, &mut self.test_counts)
        }
    }
}

/// How Kattis's default validator compares words, when it is given these `flags`.
pub fn kattis_tolerance(flags: &[String]) -> Result<Tolerance> {
    let mut tolerance =
        Tolerance { ignores_case: true, has_no_slack: true, ..Tolerance::default() };
    let mut words = flags.iter();
    while let Some(flag) = words.next() {
        let mut next_error = || {
            let error = words.next().and_then(|word| word.parse::<Tolerance>().ok()?.absolute);
            error.with_context(|| format!("expected a number after `{flag}`"))
        };
        match flag.as_str() {
            "case_sensitive" => tolerance.ignores_case = false,
            "space_change_sensitive" => tolerance.compares_blanks = true,
            "float_absolute_tolerance" => tolerance.absolute = Some(next_error()?),
            "float_relative_tolerance" => tolerance.relative = Some(next_error()?),
            "float_tolerance" => {
                tolerance.absolute = Some(next_error()?);
                tolerance.relative = tolerance.absolute;
            }
            _ => bail!("unknown flag `{flag}`"),
        }
    }
    Ok(tolerance)
}
