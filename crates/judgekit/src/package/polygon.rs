//! Packages of Polygon, where the problems of Codeforces are made.

use std::num::NonZeroU64;
use std::path::Path;

use anyhow::{ensure, Context, Result};
use itertools::Itertools;
use roxmltree::{Document, ParsingOptions};

use super::{first_of, read_text, Format, Reader};
use crate::{time_limit, Spec};

const MANIFEST: &str = "problem.xml";

pub const FORMAT: Format = Format {
    manifests: &[MANIFEST],
    tests: &["tests"],
    others: &["statements", "statement-sections"],
    open,
};

fn open(root: &Path) -> Result<Reader> {
    let text = read_text(&root.join(MANIFEST))?;
    let place = || format!("in {}", root.join(MANIFEST).display());
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(&text, options).with_context(place)?;
    let all = |name| document.descendants().filter(move |it| it.has_tag_name(name));
    ensure!(
        all("judging").all(|it| it.attribute("run-count").is_none_or(|count| count == "1")),
        "cannot judge a Polygon problem whose `run-count` is above 1"
    );
    // Other sets, such as the pretests, may have limits of their own.
    let tests = all("testset").find_or_first(|it| it.attribute("name") == Some("tests"));
    let limit = |name| {
        let node = tests.and_then(|it| it.children().find(|it| it.has_tag_name(name)));
        let number = node.map(|it| it.text().unwrap_or_default().trim().parse::<NonZeroU64>());
        let number = number.transpose().with_context(|| format!("at `{name}` {}", place()))?;
        anyhow::Ok(number.map(u64::from))
    };
    let time = limit("time-limit")?.map(|millis| time_limit(millis as f64 / 1e3));
    let mut spec = Spec {
        time: time.transpose().with_context(place)?.zip(Some(MANIFEST)),
        memory: limit("memory-limit")?.zip(Some(MANIFEST)),
        ..Spec::default()
    };
    let checker = first_of(root, &["check.cpp", "files/check.cpp", "check.exe"]);
    spec.validation.is_custom = checker.is_some() || all("checker").next().is_some();
    spec.validation.is_interactive = all("interactor").next().is_some();
    spec.own_judge = checker.filter(|_| !spec.validation.is_interactive).or(Some(root.into()));
    Ok(Box::new(move |_| Ok(spec.clone())))
}
