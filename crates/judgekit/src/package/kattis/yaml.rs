//! Reads the YAML files of a Kattis package.

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::str::Chars;

use anyhow::{bail, Context, Result};
use itertools::Itertools;
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::scanner::TScalarStyle;
use yaml_rust2::Yaml;

use crate::package::read_text;

/// A limit is below this, so that it fits any type that it is converted to.
const LIMIT_BOUND: f64 = 1e9;

/// A file of settings. Every scalar but null is kept as a string, even one that looks like a number.
pub struct YamlFile {
    pub path: PathBuf,
    pub yaml: Yaml,
}

impl YamlFile {
    /// Reads the file, with the package's `constants` filled in.
    pub fn read(path: PathBuf, constants: &Yaml) -> Result<Self> {
        let text = fill_in_constants(read_text(&path)?, constants);
        let mut loader = Loader { parser: Parser::new_from_str(&text), anchors: HashMap::new() };
        let yaml = loader.next_node().with_context(|| format!("in {}", path.display()))?;
        Ok(Self { path, yaml: yaml.unwrap_or(Yaml::Null) })
    }

    pub fn has(&self, key: &str) -> bool {
        is_present(&self.yaml[key])
    }

    /// The value of `key`, which is a list or a string of words. It is empty if the key is missing.
    pub fn words(&self, key: &str) -> Result<Vec<String>> {
        let mut value = &self.yaml[key];
        // In the old format, a validator's flags may be a map of its `name` and its `flags`.
        if ["name", "flags"].into_iter().any(|inner| !value[inner].is_badvalue()) {
            value = &value["flags"];
        }

        let words = match value {
            Yaml::BadValue | Yaml::Null => Some(Vec::new()),
            Yaml::String(line) => Some(line.split_whitespace().map(String::from).collect()),
            Yaml::Array(list) => list.iter().map(|item| item.as_str().map(String::from)).collect(),
            _ => None,
        };
        words
            .context("expected a string, or a list of words and numbers")
            .with_context(|| self.place(key))
    }

    /// The number at `key` in the map `limits`.
    pub fn limit(&self, key: &str) -> Result<Option<f64>> {
        let value = &self.yaml["limits"][key];
        if !is_present(value) {
            return Ok(None);
        }
        match number(value) {
            Some(limit) if limit > 0.0 && limit < LIMIT_BOUND => Ok(Some(limit)),
            _ => bail!("expected a number above 0 {}", self.place(key)),
        }
    }

    /// Names `key` in this file, for a message.
    pub fn place(&self, key: &str) -> String {
        format!("in `{key}` of {}", self.path.display())
    }
}

/// The first of `files` that has one of `keys`, and the key that it has.
pub fn first_with<'a>(
    files: &'a [Rc<YamlFile>],
    keys: &[&'a str],
) -> Option<(&'a YamlFile, &'a str)> {
    files.iter().find_map(|file| {
        let key = keys.iter().find(|key| file.has(key))?;
        Some((&**file, *key))
    })
}

pub fn number(value: &Yaml) -> Option<f64> {
    value.as_str()?.parse().ok()
}

fn is_present(value: &Yaml) -> bool {
    !matches!(value, Yaml::BadValue | Yaml::Null)
}

/// Replaces each `{{name}}` and `{{name.variant}}`. A constant is a string, or a map of variants
/// whose main one is called `value`.
fn fill_in_constants(mut text: String, constants: &Yaml) -> String {
    let mut replace = |name: &str, value: &Yaml| {
        let placeholder = ["{{", name, "}}"].concat();
        text = text.replace(&placeholder, value.as_str().unwrap_or_default());
    };
    for (name, constant) in entries(constants) {
        for (variant, value) in entries(constant) {
            replace(&format!("{name}.{variant}"), value);
        }
        let value = if constant.is_hash() { &constant["value"] } else { constant };
        replace(name, value);
        replace(&format!("{name}.value"), value);
    }
    text
}

/// The keys and values of `map`. Any other value has none.
fn entries(map: &Yaml) -> impl Iterator<Item = (&str, &Yaml)> {
    let entries = map.as_hash().into_iter().flatten();
    entries.map(|(key, value)| (key.as_str().unwrap_or_default(), value))
}

/// Builds a document from the parser's events. Real packages repeat keys, which the YAML crate's
/// own loader refuses. Here the last value of a key holds, as in the judges' tools.
struct Loader<'a> {
    parser: Parser<Chars<'a>>,
    /// The values that an alias may refer to, by the parser's id of their anchor.
    anchors: HashMap<usize, Yaml>,
}

impl Loader<'_> {
    /// The next value, or `None` at the end of a list, a map or the document.
    fn next_node(&mut self) -> Result<Option<Yaml>> {
        let (event, _position) = self.parser.next_token()?;
        let (anchor, value) = match event {
            Event::StreamStart | Event::DocumentStart => return self.next_node(),
            Event::Alias(anchor) => {
                return Ok(Some(self.anchors.get(&anchor).cloned().unwrap_or(Yaml::Null)))
            }
            Event::Scalar(text, style, anchor, _) => {
                let is_null = style == TScalarStyle::Plain && ["", "~", "null"].contains(&&*text);
                (anchor, if is_null { Yaml::Null } else { Yaml::String(text) })
            }
            Event::SequenceStart(anchor, _) => (anchor, Yaml::Array(self.nodes_to_end()?)),
            Event::MappingStart(anchor, _) => {
                let keys_and_values = self.nodes_to_end()?;
                (anchor, Yaml::Hash(keys_and_values.into_iter().tuples().collect()))
            }
            _ => return Ok(None),
        };
        self.anchors.insert(anchor, value.clone());
        Ok(Some(value))
    }

    /// The rest of the values in the current list or map.
    fn nodes_to_end(&mut self) -> Result<Vec<Yaml>> {
        let mut nodes = Vec::new();
        while let Some(node) = self.next_node()? {
            nodes.push(node);
        }
        Ok(nodes)
    }
}
