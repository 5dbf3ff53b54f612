//! Packages of Polygon, where the problems of Codeforces are made.

use std::num::NonZeroU64;
use std::path::Path;

use anyhow::{ensure, Context, Result};
use itertools::Itertools;
use roxmltree::{Document, Node, ParsingOptions};

use super::{first_existing, read_text, Format, SpecReader};
use crate::{time_limit, SetBy, Spec};

const MANIFEST: &str = "problem.xml";

/// The names of an input file or an output file that mean a standard stream.
const STANDARD_STREAMS: [&str; 3] = ["", "stdin", "stdout"];

pub const FORMAT: Format = Format {
    manifests: &[MANIFEST],
    test_folders: &["tests"],
    other_folders: &["statements", "statement-sections"],
    open,
};

fn open(root: &Path) -> Result<SpecReader> {
    let path = root.join(MANIFEST);
    let text = read_text(&path)?;
    let spec = read_spec(root, &text).with_context(|| format!("in {}", path.display()))?;
    Ok(Box::new(move |_input| Ok(spec.clone())))
}

fn read_spec(root: &Path, manifest: &str) -> Result<Spec> {
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(manifest, options)?;
    let elements = |name| document.descendants().filter(move |node| node.has_tag_name(name));
    let mut spec = Spec::default();

    for judging in elements("judging") {
        ensure!(
            judging.attribute("run-count").is_none_or(|count| count == "1"),
            "cannot judge a Polygon problem whose `run-count` is above 1"
        );
        for attribute in ["input-file", "output-file"] {
            let name = judging.attribute(attribute).unwrap_or_default().trim();
            if !STANDARD_STREAMS.contains(&name) {
                spec.io_files.push(name.into());
            }
        }
    }

    // Other sets, such as the pretests, may have limits of their own.
    let main_set = elements("testset").find_or_first(|set| set.attribute("name") == Some("tests"));
    if let Some(set) = main_set {
        let set_by = SetBy::file(MANIFEST);
        if let Some(milliseconds) = read_limit(set, "time-limit")? {
            spec.time = Some(set_by.sets(time_limit(milliseconds as f64 / 1e3)?));
        }
        spec.memory = read_limit(set, "memory-limit")?.map(|bytes| set_by.sets(bytes));
    }

    let checker = first_existing(root, &["check.cpp", "files/check.cpp", "check.exe"]);
    spec.has_own_checker = checker.is_some() || elements("checker").next().is_some();
    spec.is_interactive = elements("interactor").next().is_some();
    spec.own_checker_path = match checker {
        Some(checker) if !spec.is_interactive => Some(checker),
        _ => Some(root.into()),
    };
    Ok(spec)
}

/// The number in the child of `testset` with this `name`.
fn read_limit(testset: Node, name: &str) -> Result<Option<u64>> {
    let Some(node) = testset.children().find(|child| child.has_tag_name(name)) else {
        return Ok(None);
    };
    let text = node.text().unwrap_or_default().trim();
    let limit: NonZeroU64 = text.parse().with_context(|| format!("at `{name}`"))?;
    Ok(Some(limit.get()))
}
