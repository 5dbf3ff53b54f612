//! Packages of Polygon, where the problems of Codeforces are made.

use std::path::Path;

use anyhow::{ensure, Result};

use super::{first_of, read_text, Format, Reader};
use crate::Spec;

pub const FORMAT: Format = Format {
    manifests: &["problem.xml"],
    tests: &["tests"],
    others: &["statements", "statement-sections"],
    open,
};

fn open(root: &Path) -> Result<Reader> {
    let text = read_text(&root.join("problem.xml"))?;
    ensure!(
        !text.contains("run-count=") || text.contains(r#"run-count="1""#),
        "cannot judge a Polygon problem whose `run-count` is above 1"
    );
    let checker = first_of(root, &["check.cpp", "files/check.cpp", "check.exe"]);
    let mut spec = Spec::default();
    spec.validation.is_custom = checker.is_some() || text.contains("<checker");
    spec.validation.is_interactive = text.contains("<interactor");
    spec.own_judge = checker.filter(|_| !spec.validation.is_interactive).or(Some(root.into()));
    Ok(Box::new(move |_| Ok(spec.clone())))
}
