//! What a Kattis package stores in YAML about how to judge an input.

use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};
use itertools::Itertools;
use walkdir::WalkDir;
use yaml_rust2::Yaml;

use crate::{read_answer, time_limit, yaml, Spec, Validation};

/// The names that the versions of the format have for a group's settings.
const GROUP_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];

/// A file of settings.
struct File {
    path: PathBuf,
    yaml: Yaml,
}

/// For the test `input` of the package at `root`.
pub fn spec(root: &Path, input: &Path) -> Result<Spec> {
    let manifest = File::read(root.join("problem.yaml"), &Yaml::Null)?;
    // These run from the test's own file outward, and the nearest that has a key decides.
    let groups = input.ancestors().skip(1).take_while(|&folder| folder != root);
    let paths = [input.with_extension("yaml")]
        .into_iter()
        .chain(groups.flat_map(|it| GROUP_FILES.map(|name| it.join(name))));
    let read = |path| File::read(path, &manifest.yaml["constants"]);
    let files: Vec<File> = paths.filter(|it| it.is_file()).map(read).try_collect()?;

    let own = nearest(&files, &["output_validator_args", "output_validator_flags"]);
    let (mut flags, mut sources) = (Vec::new(), Vec::new());
    for (file, key) in [(&manifest, "validator_flags")].into_iter().chain(own) {
        let words = file.words(key)?;
        let name = file.path.strip_prefix(root).unwrap_or(&file.path).display();
        sources.extend((!words.is_empty()).then_some(name));
        flags.extend(words);
    }
    let validation = validation(root, &manifest)?;
    let bytes =
        |key| anyhow::Ok(manifest.limit(key)?.map(|size| (size * f64::from(1 << 20)) as u64));
    let secret = root.join("data").join("secret");
    let passes = manifest.limit("validation_passes")?.map_or(2, |count| count as usize);
    Ok(Spec {
        validation,
        flags: Some(flags),
        args: nearest(&files, &["args"]).map_or(Ok(Vec::new()), |(file, key)| file.words(key))?,
        time: manifest.limit("time_limit")?.map(time_limit).transpose()?,
        memory: bytes("memory")?,
        output: bytes("output")?,
        passes: Some(if validation.is_multi_pass { passes } else { 1 }),
        full_score: match is_legacy(&manifest) {
            _ if !(validation.is_scored && validation.is_custom && input.starts_with(&secret)) => {
                None
            }
            true => legacy_full_score(&manifest, &files),
            false => full_score(&secret, &files),
        },
        source: if sources.is_empty() {
            "problem.yaml".into()
        } else {
            sources.iter().join(" and ")
        },
        own_judge: String::new(),
    })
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

fn nearest<'a>(files: &'a [File], keys: &[&'a str]) -> Option<(&'a File, &'a str)> {
    let mut all = files.iter().cartesian_product(keys.iter().copied());
    all.find(|(file, key)| !matches!(file.yaml[*key], Yaml::BadValue | Yaml::Null))
}

/// A test's share of the `max_score` of its group.
fn full_score(secret: &Path, files: &[File]) -> Option<f64> {
    let is_group = |it: &&File| {
        it.path.starts_with(secret) && GROUP_FILES.iter().any(|name| it.path.ends_with(name))
    };
    let (folder, yaml) = match files.iter().find(is_group) {
        Some(file) => (file.path.parent()?, &file.yaml),
        None => (secret, &Yaml::Null),
    };
    // The drafts of the format have these two in a map.
    let key = |name: &str, draft: &str| yaml[name].as_str().or(yaml["scoring"][draft].as_str());
    let most =
        key("max_score", "score").or((folder == secret).then_some("100"))?.parse::<f64>().ok()?;
    if key("score_aggregation", "aggregation").map_or(folder != secret, |it| it != "sum") {
        return Some(most);
    }
    let entries = WalkDir::new(folder).follow_links(true).into_iter().flatten();
    let tests = entries.filter(|it| {
        it.path().extension() == Some("in".as_ref()) && it.path().with_extension("ans").exists()
    });
    Some(
        (most - number(&yaml["static_validation_score"]).unwrap_or(0.0))
            / tests.count().max(1) as f64,
    )
}

/// The top of the `range` of a group, unless that adds its tests up. Then it is their `accept_score`.
/// A grader of the package's own may make anything of a score.
fn legacy_full_score(manifest: &File, files: &[File]) -> Option<f64> {
    let words = |key| {
        nearest(files, &[key]).and_then(|(file, key)| file.words(key).ok()).unwrap_or_default()
    };
    let is_lowest_best = ["grading", "scoring"]
        .iter()
        .any(|it| manifest.yaml[*it]["objective"].as_str() == Some("min"));
    let is_summed = !words("grader_flags").iter().any(|it| ["min", "max", "avg"].contains(&&**it));
    let top = words(if is_summed { "accept_score" } else { "range" }).pop()?.parse().ok();
    top.filter(|it: &f64| it.is_finite() && !is_lowest_best && words("grading") != ["custom"])
}

fn number(value: &Yaml) -> Option<f64> {
    value.as_str()?.parse().ok()
}

impl File {
    /// Fills in each `{{name}}` and `{{name.variant}}` of `constants`.
    fn read(path: PathBuf, constants: &Yaml) -> Result<Self> {
        let mut text = String::from_utf8_lossy(&read_answer(&path)?).into_owned();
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
