//! Packages of Kattis and the ICPC, which store in YAML how each input is judged.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{bail, ensure, Context, Result};
use itertools::Itertools;
use walkdir::WalkDir;
use yaml_rust2::Yaml;

use super::{domjudge, first_of, read_text, yaml, Format, Reader};
use crate::{time_limit, Spec, Tolerance, Validation};

const MANIFEST: &str = "problem.yaml";

pub const FORMAT: Format = Format {
    manifests: &[MANIFEST, domjudge::SETTINGS],
    tests: &["data/sample", "data/secret"],
    others: &[],
    open,
};

/// The names that the versions of the format have for a group's settings.
const GROUP_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];

/// The full score of a test whose points have no top, or do not count.
const ANY: f64 = f64::INFINITY;

/// A file of settings.
struct File {
    path: PathBuf,
    yaml: Yaml,
}

struct Package {
    root: PathBuf,
    manifest: File,
    /// What holds for every test.
    common: Spec,
    /// The files that have been read, and the number of tests in each group that has been counted.
    files: HashMap<PathBuf, Rc<File>>,
    counts: HashMap<PathBuf, usize>,
}

fn open(root: &Path) -> Result<Reader> {
    let manifest = match root.join(MANIFEST) {
        path if path.exists() => File::read(path, &Yaml::Null)?,
        path => File { path, yaml: Yaml::Null },
    };
    let validation = validation(root, &manifest)?;
    let bytes =
        |key| anyhow::Ok(manifest.limit(key)?.map(|size| (size * f64::from(1 << 20)) as u64));
    let passes = manifest.limit("validation_passes")?.map_or(2, |count| count as usize);
    let mut common = Spec {
        validation,
        time: manifest.limit("time_limit")?.map(time_limit).transpose()?.zip(Some(MANIFEST)),
        memory: bytes("memory")?.zip(Some(MANIFEST)),
        checker_time: Some(time_limit(manifest.limit("validation_time")?.unwrap_or(60.0))?),
        output: bytes("output")?,
        passes: Some(if validation.is_multi_pass { passes } else { 1 }),
        own_judge: first_of(root, &["output_validator", "output_validators", ""]),
        ..Spec::default()
    };
    domjudge::add_settings(root, &mut common)?;
    let (files, counts) = Default::default();
    let mut package = Package { root: root.into(), manifest, common, files, counts };
    Ok(Box::new(move |input| package.spec(input)))
}

impl Package {
    fn spec(&mut self, input: &Path) -> Result<Spec> {
        let files = self.files_of(input)?;
        let own = nearest(&files, &["output_validator_args", "output_validator_flags"]);
        let (mut flags, mut sources) = (Vec::new(), Vec::new());
        for (file, key) in [(&self.manifest, "validator_flags")].into_iter().chain(own) {
            let words = file.words(key)?;
            let name = file.path.strip_prefix(&self.root).unwrap_or(&file.path).display();
            sources.extend((!words.is_empty()).then_some(name));
            flags.extend(words);
        }
        let args = nearest(&files, &["args"]).map(|(file, key)| file.words(key));
        Ok(Spec {
            flags: Some(flags),
            args: args.transpose()?.unwrap_or_default(),
            source: if sources.is_empty() { MANIFEST.into() } else { sources.iter().join(" and ") },
            full_score: self.full_score(input, &files),
            ..self.common.clone()
        })
    }

    /// The settings of a test, from its own file outward. The nearest that has a key decides.
    fn files_of(&mut self, input: &Path) -> Result<Vec<Rc<File>>> {
        let groups = input.ancestors().skip(1).take_while(|&folder| folder != self.root);
        let of_groups = groups.flat_map(|it| GROUP_FILES.map(|name| it.join(name)));
        let mut files = Vec::new();
        for path in [input.with_extension("yaml")].into_iter().chain(of_groups) {
            if !self.files.contains_key(&path) && path.is_file() {
                let file = File::read(path.clone(), &self.manifest.yaml["constants"])?;
                self.files.insert(path.clone(), file.into());
            }
            files.extend(self.files.get(&path).cloned());
        }
        Ok(files)
    }

    fn full_score(&mut self, input: &Path, files: &[Rc<File>]) -> Option<f64> {
        let (secret, kind) = (self.root.join("data").join("secret"), self.common.validation);
        let is_legacy = is_legacy(&self.manifest);
        let ignores_samples = !is_legacy || has_word(files, "grader_flags", "ignore_sample");
        match is_legacy {
            _ if !kind.is_scored || (ignores_samples && !input.starts_with(&secret)) => Some(ANY),
            true => legacy_full_score(&self.manifest, files),
            false => self.share_of_group(&secret, files),
        }
    }

    /// A test's share of the `max_score` of its group.
    fn share_of_group(&mut self, secret: &Path, files: &[Rc<File>]) -> Option<f64> {
        let is_group = |it: &&Rc<File>| {
            it.path.starts_with(secret) && GROUP_FILES.iter().any(|name| it.path.ends_with(name))
        };
        let (folder, yaml) = match files.iter().find(is_group) {
            Some(file) => (file.path.parent()?, &file.yaml),
            None => (secret, &Yaml::Null),
        };
        // The drafts of the format have these two in a map.
        let key = |name: &str, draft: &str| yaml[name].as_str().or(yaml["scoring"][draft].as_str());
        let most = key("max_score", "score").or((folder == secret).then_some("100"))?;
        let most = if most == "unbounded" { ANY } else { most.parse().ok()? };
        if key("score_aggregation", "aggregation").map_or(folder != secret, |it| it != "sum") {
            return Some(most);
        }
        let count = self.counts.entry(folder.into()).or_insert_with(|| count_tests(folder));
        Some(
            (most - number(&yaml["static_validation_score"]).unwrap_or(0.0))
                / (*count).max(1) as f64,
        )
    }
}

fn count_tests(folder: &Path) -> usize {
    let is_test =
        |it: &Path| it.extension() == Some("in".as_ref()) && it.with_extension("ans").exists();
    WalkDir::new(folder)
        .follow_links(true)
        .into_iter()
        .flatten()
        .filter(|it| is_test(it.path()))
        .count()
}

/// The rule of the default validator, with these flags.
pub fn default_rule(flags: &[String]) -> Result<Tolerance> {
    let mut rule = Tolerance { ignores_case: true, is_of_kattis: true, ..Tolerance::default() };
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let mut size = || {
            let size = flags.next().and_then(|word| word.parse::<Tolerance>().ok()?.absolute);
            size.map(Some).with_context(|| format!("expected a number after `{flag}`"))
        };
        match &**flag {
            "case_sensitive" => rule.ignores_case = false,
            "space_change_sensitive" => rule.compares_blanks = true,
            "float_absolute_tolerance" => rule.absolute = size()?,
            "float_relative_tolerance" => rule.relative = size()?,
            "float_tolerance" => [rule.absolute, rule.relative] = [size()?; 2],
            _ => bail!("unknown flag `{flag}`"),
        }
    }
    Ok(rule)
}

fn is_legacy(manifest: &File) -> bool {
    manifest.yaml["problem_format_version"].as_str().is_none_or(|it| it.starts_with("legacy"))
}

fn validation(root: &Path, manifest: &File) -> Result<Validation> {
    let words = [manifest.words("type")?, manifest.words("validation")?].concat().join(" ");
    let mut it: Validation = words.parse().with_context(|| manifest.place("type"))?;
    // The old format uses its folder only if `validation` says so.
    it.is_custom |= root.join("output_validator").is_dir()
        || (!is_legacy(manifest) && root.join("output_validators").is_dir());
    Ok(it)
}

fn nearest<'a>(files: &'a [Rc<File>], keys: &[&'a str]) -> Option<(&'a File, &'a str)> {
    let mut all = files.iter().map(|it| &**it).cartesian_product(keys.iter().copied());
    all.find(|(file, key)| !matches!(file.yaml[*key], Yaml::BadValue | Yaml::Null))
}

/// The top of the `range` of a group, unless that adds its tests up. Then it is their `accept_score`.
/// A grader of the package's own, in any group above the test, may make anything of a score.
fn legacy_full_score(manifest: &File, files: &[Rc<File>]) -> Option<f64> {
    let words = |key| {
        nearest(files, &[key]).and_then(|(file, key)| file.words(key).ok()).unwrap_or_default()
    };
    let is_lowest_best = ["grading", "scoring"]
        .iter()
        .any(|it| manifest.yaml[*it]["objective"].as_str() == Some("min"));
    let is_summed = !words("grader_flags").iter().any(|it| ["min", "max", "avg"].contains(&&**it));
    let top = words(if is_summed { "accept_score" } else { "range" }).pop()?.parse().ok();
    top.filter(|it: &f64| {
        it.is_finite() && !is_lowest_best && !has_word(files, "grading", "custom")
    })
}

fn has_word(files: &[Rc<File>], key: &str, word: &str) -> bool {
    files.iter().flat_map(|file| file.words(key)).flatten().any(|it| it == word)
}

fn number(value: &Yaml) -> Option<f64> {
    value.as_str()?.parse().ok()
}

impl File {
    /// Fills in each `{{name}}` and `{{name.variant}}` of `constants`.
    fn read(path: PathBuf, constants: &Yaml) -> Result<Self> {
        let mut text = read_text(&path)?;
        for (name, constant) in constants.as_hash().into_iter().flatten() {
            let (name, value) = (
                name.as_str().unwrap_or_default(),
                constant.as_str().or(constant["value"].as_str()),
            );
            let variants = constant.as_hash().into_iter().flatten();
            let variants = variants.map(|(key, it)| {
                (format!("{name}.{}", key.as_str().unwrap_or_default()), it.as_str())
            });
            for (key, value) in
                variants.chain([(name.into(), value), (format!("{name}.value"), value)])
            {
                text = text.replace(&format!("{{{{{key}}}}}"), value.unwrap_or_default());
            }
        }
        let yaml = yaml::parse(&text).with_context(|| format!("in {}", path.display()))?;
        Ok(Self { path, yaml })
    }

    fn place(&self, key: &str) -> String {
        format!("in `{key}` of {}", self.path.display())
    }

    /// The old format may have a map here, of a validator's `name` and its `flags`.
    fn words(&self, key: &str) -> Result<Vec<String>> {
        let value = &self.yaml[key];
        let is_map = ["name", "flags"].iter().any(|it| !value[*it].is_badvalue());
        yaml::words(if is_map { &value["flags"] } else { value }).with_context(|| self.place(key))
    }

    fn limit(&self, key: &str) -> Result<Option<f64>> {
        let value = &self.yaml["limits"][key];
        let limit = number(value).filter(|it| *it > 0.0 && *it < 1e9);
        ensure!(
            limit.is_some() || value.is_badvalue() || value.is_null(),
            "expected a number above 0 {}",
            self.place(key)
        );
        Ok(limit)
    }
}
