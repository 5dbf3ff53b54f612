//! The files that DOMjudge adds to a Kattis package.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};

use super::read_text;
use crate::{time_limit, SetBy, Sourced, Spec};

pub const INI_FILE: &str = "domjudge-problem.ini";
const TIME_LIMIT_FILE: &str = ".timelimit";

/// Adds to `spec` what DOMjudge's own files say in the package at `root`. As on DOMjudge, a limit
/// in `problem.yaml` wins over them.
pub fn add_settings(root: &Path, spec: &mut Spec) -> Result<()> {
    let ini = read_if_present(&root.join(INI_FILE))?.unwrap_or_default();
    if spec.time.is_none() {
        spec.time = read_time_limit(root, &ini)?;
    }

    // These name a checker and an interactor that are installed on the judge.
    let has_checker = ini_value(&ini, "special_compare").is_some();
    let has_interactor = ini_value(&ini, "special_run").is_some();
    spec.has_own_checker |= has_checker || has_interactor;
    spec.is_interactive |= has_interactor;
    Ok(())
}

fn read_time_limit(root: &Path, ini: &str) -> Result<Option<Sourced<Duration>>> {
    let parse = |seconds: &str, file: &str| {
        // `time_limit` refuses NaN, with a message that says what it expects.
        let time = time_limit(seconds.trim().parse().unwrap_or(f64::NAN))
            .with_context(|| format!("in {}", root.join(file).display()))?;
        Ok(SetBy::file(file).sets(time))
    };
    if let Some(seconds) = ini_value(ini, "timelimit") {
        return parse(seconds, INI_FILE).map(Some);
    }
    let seconds = read_if_present(&root.join(TIME_LIMIT_FILE))?;
    seconds.map(|seconds| parse(&seconds, TIME_LIMIT_FILE)).transpose()
}

fn read_if_present(path: &Path) -> Result<Option<String>> {
    if !path.is_file() {
        return Ok(None);
    }
    read_text(path).map(Some)
}

/// The value of the last line `key = value`, without its quotes, unless it is empty.
fn ini_value<'a>(ini: &'a str, key: &str) -> Option<&'a str> {
    let without_comments = ini.lines().filter_map(|line| line.split(';').next());
    let mut entries = without_comments.filter_map(|line| line.split_once('='));
    let (_, value) = entries.rfind(|(name, _)| name.trim() == key)?;
    let value = value.trim().trim_matches(['"', '\'']);
    (!value.is_empty()).then_some(value)
}
