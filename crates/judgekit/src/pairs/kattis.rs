//! What a Kattis package stores in YAML about how to judge an input.

use std::path::Path;

use anyhow::{bail, Context, Result};
use yaml_rust2::{Yaml, YamlLoader};

use super::Package;
use crate::read_answer;

/// The names that the versions of the format have for a group's settings, and for its flags.
const GROUP_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];
const GROUP_KEYS: [&str; 2] = ["output_validator_args", "output_validator_flags"];

pub struct KattisSettings {
    /// For the output validator, or for the default rule.
    pub flags: Vec<String>,
    /// The files that the flags are in, from the package's root.
    pub sources: Vec<String>,
    pub is_interactive: bool,
}

impl KattisSettings {
    pub fn of(package: &Package, input: &Path) -> Result<Self> {
        let (input, manifest) = (std::path::absolute(input)?, package.root.join("problem.yaml"));
        let mut stored =
            Vec::from_iter(words(&manifest, &["validator_flags"])?.zip(Some(manifest.clone())));
        // A test takes its flags from the nearest file that has any.
        let groups = input.ancestors().skip(1).take_while(|&folder| folder != package.root);
        let group_files = groups.flat_map(|folder| GROUP_FILES.map(|name| folder.join(name)));
        for file in [input.with_extension("yaml")].into_iter().chain(group_files) {
            if let Some(flags) = words(&file, &GROUP_KEYS)? {
                stored.push((flags, file));
                break;
            }
        }
        stored.retain(|(flags, _)| !flags.is_empty());
        let name =
            |file: &Path| file.strip_prefix(&package.root).unwrap_or(file).display().to_string();
        let kinds = words(&manifest, &["type", "validation"])?.unwrap_or_default();
        Ok(Self {
            sources: stored.iter().map(|(_, file)| name(file)).collect(),
            flags: stored.into_iter().flat_map(|(flags, _)| flags).collect(),
            is_interactive: kinds.iter().any(|kind| kind == "interactive"),
        })
    }
}

/// The values of `keys` in `file`, if it exists and has any. Each is a list, or words in a string.
fn words(file: &Path, keys: &[&str]) -> Result<Option<Vec<String>>> {
    if !file.is_file() {
        return Ok(None);
    }
    let text = read_answer(file)?;
    let read = || {
        let mut found: Option<Vec<String>> = None;
        for document in YamlLoader::load_from_str(&String::from_utf8_lossy(&text))? {
            for &key in keys {
                let words = match &document[key] {
                    Yaml::BadValue | Yaml::Null => continue,
                    Yaml::String(line) => line.split_whitespace().map(String::from).collect(),
                    Yaml::Array(list) => list.iter().map(word).collect::<Result<Vec<_>>>()?,
                    _ => bail!("expected `{key}` to be a string or a list"),
                };
                found.get_or_insert_default().extend(words);
            }
        }
        Ok(found)
    };
    read().with_context(|| format!("in {}", file.display()))
}

fn word(value: &Yaml) -> Result<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Ok(text.clone()),
        Yaml::Integer(number) => Ok(number.to_string()),
        Yaml::Boolean(truth) => Ok(truth.to_string()),
        _ => bail!("expected a list of words and numbers"),
    }
}
