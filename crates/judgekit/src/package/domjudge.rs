//! What DOMjudge adds to a Kattis package.

use std::path::Path;

use anyhow::{Context, Result};

use super::read_text;
use crate::{time_limit, Spec};

pub const SETTINGS: &str = "domjudge-problem.ini";
const TIME_LIMIT: &str = ".timelimit";

/// Adds to `spec` what the package at `root` says in DOMjudge's own files. As on DOMjudge, those
/// yield to `problem.yaml`.
pub fn add_settings(root: &Path, spec: &mut Spec) -> Result<()> {
    let read = |name| root.join(name).is_file().then(|| read_text(&root.join(name))).transpose();
    let (settings, alone) = (read(SETTINGS)?.unwrap_or_default(), read(TIME_LIMIT)?);
    let setting = |key: &str| {
        let mut pairs = settings.lines().filter_map(|it| it.split(';').next()?.split_once('='));
        let (_, value) = pairs.rfind(|it| it.0.trim() == key)?;
        Some(value.trim().trim_matches(['"', '\''])).filter(|it| !it.is_empty())
    };
    let time = setting("timelimit").zip(Some(SETTINGS)).or(alone.as_deref().zip(Some(TIME_LIMIT)));
    if let (None, Some((seconds, file))) = (spec.time, time) {
        let time = time_limit(seconds.trim().parse().unwrap_or(f64::NAN));
        spec.time =
            Some((time.with_context(|| format!("in {}", root.join(file).display()))?, file));
    }
    spec.validation.is_custom |= setting("special_compare").is_some();
    Ok(())
}
