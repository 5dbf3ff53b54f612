//! Compiles one file as a judge does, without Cargo.

mod flow;
mod ir;
mod listing;
#[cfg(test)]
mod tests;

use std::env;
use std::fs;
use std::iter::{repeat, successors};
use std::ops::Range;
use std::path::{Path, PathBuf, MAIN_SEPARATOR};
use std::process::Command;

use anyhow::{ensure, Context, Result};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};
use itertools::Itertools;

pub(crate) use listing::{Instance, Listing};

const FILE: &str = "main.rs";

/// A compiler and its settings.
#[derive(Clone)]
pub struct Rustc {
    /// The compiler's executable.
    pub path: PathBuf,
    /// Where it runs. That is where rustup looks for a `rust-toolchain.toml`.
    pub folder: PathBuf,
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

/// An error or a warning.
pub(crate) struct Finding {
    pub is_error: bool,
    /// Such as `E0432` or `dead_code`.
    pub code: String,
    /// Its headline, its labels, and the first line of each of its notes.
    pub message: String,
    /// The bytes of the source that it points at.
    pub bytes: Range<usize>,
    /// The same, or if those come from a macro, the outermost call.
    pub site: Range<usize>,
}

impl Rustc {
    /// The same compiler, in another `edition`.
    pub fn in_edition(&self, edition: &str) -> Self {
        Self { edition: edition.into(), ..self.clone() }
    }

    /// Builds `source` in `folder`, with `-O`.
    pub fn build(&self, source: &str, folder: &Path) -> Result<Built> {
        let (succeeded, messages) = self.run(source, &["-O"], folder)?;
        let program = folder.join(FILE).with_extension(env::consts::EXE_EXTENSION);
        Ok(Built { program: succeeded.then_some(program), messages })
    }

    /// The errors in `source`, and the warnings of these `lints` whatever the source allows.
    pub(crate) fn check(&self, source: &str, lints: &[&str]) -> Result<Vec<Finding>> {
        self.findings(source, lints, &["--emit=metadata"], tempfile::tempdir()?.path())
    }

    /// The errors in the names of `source`. It does not get as far as the types.
    pub(crate) fn resolve(&self, source: &str) -> Result<Vec<Finding>> {
        self.findings(source, &[], &["--emit=dep-info"], tempfile::tempdir()?.path())
    }

    /// Like `check`. If there is no error, it also lists what the program is made of.
    pub(crate) fn list(
        &self,
        source: &str,
        lints: &[&str],
    ) -> Result<(Vec<Finding>, Option<Listing>)> {
        // Only the `v0` scheme of symbols spells out the type arguments.
        let flags = "--emit=llvm-ir -Cno-prepopulate-passes -Ccodegen-units=1 -Cdebuginfo=1 \
                     -Csymbol-mangling-version=v0";
        // The compiler reuses the instances of generic functions that any loaded crate has. So each
        // provided crate is loaded, or else removing its last use would change the listing.
        let provided =
            self.flags.iter().filter_map(|it| it.strip_prefix("--extern=")?.split('=').next());
        let source = &provided
            .unique()
            .fold(source.to_owned(), |text, name| format!("{text}\nextern crate {name} as _;"));
        let folder = tempfile::tempdir()?;
        let findings =
            self.findings(source, lints, &flags.split(' ').collect_vec(), folder.path())?;
        if findings.iter().any(|it| it.is_error) {
            return Ok((findings, None));
        }
        let ir = fs::read_to_string(folder.path().join(FILE).with_extension("ll"));
        Ok((findings, Some(Listing::parse(ir.context("rustc wrote no LLVM IR")?))))
    }

    fn findings(
        &self,
        source: &str,
        lints: &[&str],
        flags: &[&str],
        folder: &Path,
    ) -> Result<Vec<Finding>> {
        // `-O` would inline functions away, so only its effect on conditions is asked for.
        let mut all = vec!["-Cdebug-assertions=off", "--error-format=json", "--cap-lints=allow"];
        all.extend(lints.iter().flat_map(|lint| ["--force-warn", lint]).chain(flags.to_vec()));
        let (succeeded, messages) = self.run(source, &all, folder)?;
        let diagnostics = messages.lines().filter_map(|line| serde_json::from_str(line).ok());
        let findings = diagnostics.flat_map(Finding::all_of).collect_vec();
        ensure!(
            succeeded || !findings.is_empty(),
            "{} failed: {}",
            self.path.display(),
            messages.trim()
        );
        Ok(findings)
    }

    /// Whether it succeeded, and what it said.
    fn run(&self, source: &str, flags: &[&str], folder: &Path) -> Result<(bool, String)> {
        fs::write(folder.join(FILE), source)?;
        let mut command = Command::new(&self.path);
        command.current_dir(&self.folder).arg(folder.join(FILE)).arg("--out-dir").arg(folder);
        command.arg(format!("--remap-path-prefix={}{MAIN_SEPARATOR}=", folder.display()));
        command.args(["--edition", &self.edition]).args(flags).args(&self.flags);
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

impl Finding {
    /// Whether it says that an import, a path or a crate was not found.
    pub fn is_unresolved(&self) -> bool {
        ["E0432", "E0433", "E0463"].contains(&&*self.code)
    }

    /// One for each place that `diagnostic` points at. An error with no place is at the start.
    fn all_of(diagnostic: Diagnostic) -> Vec<Self> {
        let Diagnostic { level, code, message, spans, children, .. } = diagnostic;
        let is_error = level == DiagnosticLevel::Error;
        let code = code.map_or(String::new(), |code| code.code);
        let labels = spans.iter().filter_map(|span| span.label.as_deref());
        let notes = children.iter().filter_map(|note| note.message.lines().next());
        let message = [&*message].into_iter().chain(labels).chain(notes).join("\n");
        let place = |span: &DiagnosticSpan| {
            let calls = successors(Some(span), |it| Some(&it.expansion.as_ref()?.span));
            let ours = calls.filter(|it| it.file_name == FILE);
            let ours = ours.map(|it| it.byte_start as usize..it.byte_end as usize).collect_vec();
            Some((ours.first()?.clone(), ours.last()?.clone()))
        };
        let mut places = spans.iter().filter(|it| it.is_primary).filter_map(place).collect_vec();
        places.extend((is_error && places.is_empty()).then_some((0..0, 0..0)));
        let copies = places.into_iter().zip(repeat((code, message)));
        copies
            .map(|((bytes, site), (code, message))| Self { is_error, code, message, bytes, site })
            .collect()
    }
}
