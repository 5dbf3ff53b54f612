//! What a file's path says about it: an input or an answer, and of which pair.

use std::path::{Path, PathBuf};

use itertools::Itertools;

/// Parts of a file's name that mark an answer. An earlier one is preferred.
const ANSWER_PARTS: [&str; 4] = ["out", "ans", "sol", "a"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    Input,
    /// With its rank, where an input has several.
    Answer(usize),
}

/// A file whose path says that it is an input, or an answer.
pub struct Half {
    pub path: PathBuf,
    pub name: String,
    pub side: Side,
    /// The name without the marks of its side: an exact key, and a loose one.
    pub keys: [String; 2],
}

impl Half {
    pub fn of(folder: &Path, path: PathBuf) -> Option<Self> {
        let relative = path.strip_prefix(folder).ok()?;
        let mut folders = relative.iter().map(|part| part.to_string_lossy()).collect_vec();
        let name = folders.join("/");
        let file = folders.pop()?;

        // `1.in`, `NAME.out.1`, `01.a`
        let mut parts = file.split('.').collect_vec();
        let marked = (1..parts.len()).rev().find_map(|at| Some((at, side_of_part(parts[at])?)));
        let by_part = marked.map(|(at, side)| {
            parts.remove(at);
            side
        });
        let stem = parts.join(".");
        let exact = format!("{}/{stem}", folders.join("/"));

        // `input1.txt`, `output1.txt`
        let stem = stem.to_lowercase();
        let (by_prefix, rest) = match (stem.strip_prefix("input"), stem.strip_prefix("output")) {
            (Some(rest), _) => (Some(Side::Input), rest),
            (_, Some(rest)) => (Some(Side::Answer(usize::MAX)), rest),
            _ => (None, &*stem),
        };
        // `in/NAME`, `out/NAME`
        let by_folder = folders.iter().rev().find_map(|name| side_of_folder(name));
        let others = folders.iter().filter(|name| side_of_folder(name).is_none());
        let loose = format!("{}/{rest}", others.format("/")).to_lowercase();
        // `01`
        let by_digits = file.bytes().all(|byte| byte.is_ascii_digit()).then_some(Side::Input);

        let side = by_part.or(by_folder).or(by_prefix).or(by_digits)?;
        Some(Self { path, name, side, keys: [exact, loose] })
    }
}

fn side_of_part(part: &str) -> Option<Side> {
    match &*part.to_lowercase() {
        "in" => Some(Side::Input),
        part => ANSWER_PARTS.iter().position(|&known| known == part).map(Side::Answer),
    }
}

fn side_of_folder(name: &str) -> Option<Side> {
    match &*name.to_lowercase() {
        "in" | "input" => Some(Side::Input),
        "out" | "output" => Some(Side::Answer(usize::MAX)),
        _ => None,
    }
}
