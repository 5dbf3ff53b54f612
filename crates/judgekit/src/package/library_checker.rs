//! Problems of Library Checker.

use std::path::Path;

use anyhow::{Context, Result};
use toml_edit::DocumentMut;

use super::{first_of, read_text, Format, Reader};
use crate::{time_limit, Spec};

const MANIFEST: &str = "info.toml";

pub const FORMAT: Format =
    Format { manifests: &[MANIFEST], tests: &["in", "out"], others: &["gen"], open };

fn open(root: &Path) -> Result<Reader> {
    let place = || format!("in {}", root.join(MANIFEST).display());
    let info: DocumentMut = read_text(&root.join(MANIFEST))?.parse().with_context(place)?;
    let time = info.get("timelimit").map(|it| {
        time_limit(it.as_float().or(it.as_integer().map(|it| it as f64)).unwrap_or(f64::NAN))
    });
    let mut spec = Spec {
        time: time.transpose().with_context(place)?.zip(Some(MANIFEST)),
        own_judge: first_of(root, &["checker.cpp"]),
        ..Spec::default()
    };
    spec.validation.is_custom = spec.own_judge.is_some();
    Ok(Box::new(move |_| Ok(spec.clone())))
}
