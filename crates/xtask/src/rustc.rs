//! Compiles one file as a judge does: with no Cargo and no crates.

use std::env;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use cargo_metadata::{Edition, Package};

/// Those that judges offer.
pub const EDITIONS: [&str; 2] = ["2021", "2024"];

const FILE: &str = "main.rs";

pub struct Rustc {
    pub path: PathBuf,
    pub edition: String,
    /// Whether a build checks for overflow, and runs debug assertions.
    pub debug: bool,
}

pub struct Built {
    /// It is `None` if the file does not compile.
    pub program: Option<PathBuf>,
    pub messages: String,
}

/// An error or a warning, and the bytes of the source that it points at.
pub struct Finding {
    pub is_error: bool,
    /// Such as `E0432` or `dead_code`.
    pub code: String,
    pub bytes: Range<usize>,
}

impl Rustc {
    pub fn new(path: Option<&Path>, edition: &str) -> Result<Self> {
        let path = match path {
            // It runs in another folder.
            Some(path) if path.components().count() > 1 => std::path::absolute(path)?,
            Some(name) => name.into(),
            None => default_path(),
        };
        Ok(Self { path, edition: edition.into(), debug: false })
    }

    /// In the problem's own edition, or in the oldest one that gridkit builds in.
    pub fn for_problem(problem: &Package) -> Self {
        let edition = problem.edition.max(Edition::E2021).as_str().into();
        Self { path: default_path(), edition, debug: false }
    }

    /// Builds `source` in `folder`, with `-O`.
    pub fn build(&self, source: &str, folder: &Path) -> Result<Built> {
        // On Windows, the stack is set when a program is linked.
        let option = if cfg!(target_env = "msvc") { "/STACK:" } else { "-Wl,--stack," };
        let stack = format!("-Clink-arg={option}{}", judgekit::STACK);
        let mut flags = vec!["-O"];
        flags.extend(cfg!(windows).then_some(&*stack));
        flags.extend(self.debug.then_some("-Cdebug-assertions"));
        let (succeeded, messages) = self.run(source, &flags, folder)?;
        let program = folder.join(FILE).with_extension(env::consts::EXE_EXTENSION);
        Ok(Built { program: succeeded.then_some(program), messages })
    }

    /// Checks `source`. No lint is an error, and unused code is reported only where it asks.
    pub fn findings(&self, source: &str) -> Result<Vec<Finding>> {
        self.check(source, &["--cap-lints=warn", "-Aunused"])
    }

    pub fn accepts(&self, source: &str) -> Result<bool> {
        Ok(!self.check(source, &[])?.iter().any(|finding| finding.is_error))
    }

    fn check(&self, source: &str, lints: &[&str]) -> Result<Vec<Finding>> {
        let flags = [&["-O", "--emit=metadata", "--error-format=json"], lints].concat();
        let (_, messages) = self.run(source, &flags, tempfile::tempdir()?.path())?;
        let mut findings = Vec::new();
        for message in messages.lines().filter_map(|line| serde_json::from_str(line).ok()) {
            let Diagnostic { level, code, spans, .. } = message;
            let is_error = level == DiagnosticLevel::Error;
            let code = code.map_or(String::new(), |code| code.code);
            let primary = spans.iter().filter(|span| span.is_primary && span.file_name == FILE);
            let mut places: Vec<_> = primary.map(|it| it.byte_start..it.byte_end).collect();
            if is_error && places.is_empty() {
                places.push(0..0);
            }
            findings.extend(places.into_iter().map(|Range { start, end }| Finding {
                is_error,
                code: code.clone(),
                bytes: start as usize..end as usize,
            }));
        }
        Ok(findings)
    }

    /// Whether it succeeded, and what it said.
    fn run(&self, source: &str, flags: &[&str], folder: &Path) -> Result<(bool, String)> {
        fs::write(folder.join(FILE), source)?;
        let mut command = Command::new(&self.path);
        command.current_dir(folder).args([FILE, "--edition", &self.edition]).args(flags);
        for (name, _) in env::vars_os() {
            if name.to_string_lossy().starts_with("CARGO_") {
                command.env_remove(name);
            }
        }
        let output =
            command.output().with_context(|| format!("cannot run {}", self.path.display()))?;
        Ok((output.status.success(), String::from_utf8_lossy(&output.stderr).into_owned()))
    }
}

fn default_path() -> PathBuf {
    env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()).into()
}
