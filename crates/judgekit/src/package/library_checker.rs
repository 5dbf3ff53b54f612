//! Problems of Library Checker.

use std::path::Path;

use anyhow::{Context, Result};
use toml_edit::DocumentMut;

use super::{first_existing, read_text, Format, SpecReader};
use crate::{time_limit, SetBy, Spec};

const MANIFEST: &str = "info.toml";

pub const FORMAT: Format =
    Format { manifests: &[MANIFEST], test_folders: &["in", "out"], other_folders: &["gen"], open };

fn open(root: &Path) -> Result<SpecReader> {
    let path = root.join(MANIFEST);
    let place = || format!("in {}", path.display());
    let info: DocumentMut = read_text(&path)?.parse().with_context(place)?;

    let checker = first_existing(root, &["checker.cpp"]);
    let mut spec =
        Spec { has_own_checker: checker.is_some(), own_checker_path: checker, ..Spec::default() };
    if let Some(limit) = info.get("timelimit") {
        let seconds = limit.as_float().or(limit.as_integer().map(|whole| whole as f64));
        // `time_limit` refuses NaN, with a message that says what it expects.
        let time = time_limit(seconds.unwrap_or(f64::NAN)).with_context(place)?;
        spec.time = Some(SetBy::file(MANIFEST).sets(time));
    }
    Ok(Box::new(move |_input| Ok(spec.clone())))
}
