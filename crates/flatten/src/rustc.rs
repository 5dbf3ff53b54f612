//! Compiles one file as a judge does, without Cargo.

use std::env;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};

const FILE: &str = "main.rs";

/// A compiler and its settings.
#[derive(Clone)]
pub struct Rustc {
    /// The compiler's executable.
    pub path: PathBuf,
    /// Such as `2021`.
    pub edition: String,
    /// Further arguments, such as `--extern` for a crate that the judge provides.
    pub flags: Vec<String>,
}

/// The result of a build.
pub struct Built {
    /// It is `None` if the file does not compile.
    pub program: Option<PathBuf>,
    /// The compiler's errors and warnings, in which the file is called `main.rs`.
    pub messages: String,
}

/// An error or a warning, and the bytes of the source that it points at.
pub(crate) struct Finding {
    pub is_error: bool,
    /// Such as `E0432` or `dead_code`.
    pub code: String,
    pub bytes: Range<usize>,
}

impl Rustc {
    /// The compiler that Cargo would use.
    pub fn new(edition: &str, flags: Vec<String>) -> Self {
        let path = env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()).into();
        Self { path, edition: edition.into(), flags }
    }

    /// Builds `source` in `folder`, with `-O`.
    pub fn build(&self, source: &str, folder: &Path) -> Result<Built> {
        let (succeeded, messages) = self.run(source, &["-O"], folder)?;
        let program = folder.join(FILE).with_extension(env::consts::EXE_EXTENSION);
        Ok(Built { program: succeeded.then_some(program), messages })
    }

    /// Checks `source`. No lint is an error, and unused code is reported only where it asks.
    pub(crate) fn findings(&self, source: &str) -> Result<Vec<Finding>> {
        self.check(source, &["--cap-lints=warn", "-Aunused"])
    }

    /// Whether `source` compiles.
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
        command
            .current_dir(folder)
            .args([FILE, "--edition", &self.edition])
            .args(flags)
            .args(&self.flags);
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
