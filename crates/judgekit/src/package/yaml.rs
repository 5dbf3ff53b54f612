//! Reads a YAML file of settings.

use std::collections::HashMap;

use anyhow::{bail, Result};
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::scanner::TScalarStyle;
use yaml_rust2::Yaml;

/// The first document of `text`, with each scalar as a string. Real packages repeat keys, which the
/// crate's own loader refuses. Here the last one holds, as in the judges' tools.
pub fn parse(text: &str) -> Result<Yaml> {
    Ok(node(&mut Parser::new_from_str(text), &mut HashMap::new())?.unwrap_or(Yaml::Null))
}

/// It is `None` at the end of a list or a map.
fn node(
    parser: &mut Parser<std::str::Chars>,
    anchors: &mut HashMap<usize, Yaml>,
) -> Result<Option<Yaml>> {
    let (anchor, is_map) = match parser.next_token()?.0 {
        Event::StreamStart | Event::DocumentStart => return node(parser, anchors),
        Event::Alias(anchor) => {
            return Ok(Some(anchors.get(&anchor).cloned().unwrap_or(Yaml::Null)))
        }
        Event::Scalar(text, style, anchor, _) => {
            let is_null = style == TScalarStyle::Plain && ["", "~", "null"].contains(&&*text);
            let value = if is_null { Yaml::Null } else { Yaml::String(text) };
            anchors.insert(anchor, value.clone());
            return Ok(Some(value));
        }
        Event::SequenceStart(anchor, _) => (anchor, false),
        Event::MappingStart(anchor, _) => (anchor, true),
        _ => return Ok(None),
    };
    let items: Vec<Yaml> =
        std::iter::from_fn(|| node(parser, anchors).transpose()).collect::<Result<_>>()?;
    let value = match is_map {
        true => {
            Yaml::Hash(items.chunks_exact(2).map(|it| (it[0].clone(), it[1].clone())).collect())
        }
        false => Yaml::Array(items),
    };
    anchors.insert(anchor, value.clone());
    Ok(Some(value))
}

/// The items of a list, or the words of a string.
pub fn words(value: &Yaml) -> Result<Vec<String>> {
    let item = |it: &Yaml| it.as_str().map(String::from);
    match value {
        Yaml::BadValue | Yaml::Null => Ok(Vec::new()),
        Yaml::String(line) => Ok(line.split_whitespace().map(String::from).collect()),
        Yaml::Array(list) if list.iter().all(|it| item(it).is_some()) => {
            Ok(list.iter().flat_map(item).collect())
        }
        _ => bail!("expected a string, or a list of words and numbers"),
    }
}
