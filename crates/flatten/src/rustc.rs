//! Runs the compiler on one file, as a judge does: without Cargo.
//!
//! From the quickest to the slowest, it can resolve the names of a text, check its types, list the
//! functions of its program, or build the program.

mod diagnostic;
mod flow;
mod ir;
mod listing;
mod messages;
#[cfg(test)]
mod tests;

use std::env;
use std::fs;
use std::path::{Path, PathBuf, MAIN_SEPARATOR};
use std::process::{Command, Output};

use anyhow::{ensure, Context, Result};
use itertools::Itertools;

use crate::text::Text;
pub(crate) use diagnostic::Diagnostic;
pub(crate) use listing::{Instance, Listing};

/// The name under which the compiler sees the file.
const FILE: &str = "main.rs";

/// A judge builds with `-O`. That flag would inline functions away, so a text is examined with only
/// its effect on conditions.
const CONDITIONS_OF_A_JUDGE: &str = "-Cdebug-assertions=off";

/// These ask for LLVM IR that is not optimised, and that has line numbers. Only the `v0` scheme of
/// symbols spells out a function's type arguments.
const LISTING_FLAGS: [&str; 5] = [
    "--emit=llvm-ir",
    "-Cno-prepopulate-passes",
    "-Ccodegen-units=1",
    "-Cdebuginfo=1",
    "-Csymbol-mangling-version=v0",
];

/// A compiler and its settings.
#[derive(Clone)]
pub struct Rustc {
    /// The compiler's executable.
    pub path: PathBuf,
    /// The folder that the compiler runs in, where rustup looks for a `rust-toolchain.toml`.
    pub folder: PathBuf,
    /// Such as `2021`.
    pub edition: String,
    /// Further arguments, such as `--extern` for a crate that the judge provides.
    pub flags: Vec<String>,
}

/// The result of a build.
pub struct Built {
    /// The executable, or `None` if the file does not compile.
    pub program: Option<PathBuf>,
    /// The compiler's errors and warnings, in which the file is called `main.rs`.
    pub messages: String,
}

impl Rustc {
    /// The same compiler, in another `edition`.
    pub fn in_edition(&self, edition: &str) -> Self {
        Self { edition: edition.into(), ..self.clone() }
    }

    /// Builds `source` in `folder`, with `-O`.
    pub fn build(&self, source: &str, folder: &Path) -> Result<Built> {
        let output = self.compile(source, &["-O"], folder)?;
        let program = folder.join(FILE).with_extension(env::consts::EXE_EXTENSION);
        Ok(Built {
            program: output.status.success().then_some(program),
            messages: String::from_utf8_lossy(&output.stderr).into_owned(),
        })
    }

    /// The errors of building `text`, as the compiler prints them, but at the lines of the source files.
    pub(crate) fn errors_at_source_lines(&self, text: &Text) -> Result<String> {
        let output = self.compile(text, &["-O", "-Awarnings"], tempfile::tempdir()?.path())?;
        Ok(messages::at_source_lines(&String::from_utf8_lossy(&output.stderr), text))
    }

    /// The options that are on in a judge's build on this machine, such as `target_os="linux"`.
    pub(crate) fn options_that_are_on(&self) -> Result<Vec<String>> {
        let mut command = Command::new(&self.path);
        command.args(["--print=cfg", CONDITIONS_OF_A_JUDGE]);
        let output = self.run(command)?;
        let messages = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "{} failed: {}", self.path.display(), messages.trim());
        Ok(String::from_utf8_lossy(&output.stdout).lines().map(String::from).collect())
    }

    /// The errors in the names of `source`. The compiler stops before it checks the types.
    pub(crate) fn resolve(&self, source: &str) -> Result<Vec<Diagnostic>> {
        self.diagnose(source, &[], &["--emit=dep-info"], tempfile::tempdir()?.path())
    }

    /// The errors in `source`, and the warnings of these `lints`, even where `source` allows them.
    pub(crate) fn check(&self, source: &str, lints: &[&str]) -> Result<Vec<Diagnostic>> {
        self.diagnose(source, lints, &["--emit=metadata"], tempfile::tempdir()?.path())
    }

    /// Does what [`check`](Self::check) does. If there is no error, it also gives the listing.
    pub(crate) fn list(
        &self,
        source: &str,
        lints: &[&str],
    ) -> Result<(Vec<Diagnostic>, Option<Listing>)> {
        let folder = tempfile::tempdir()?;
        let source = self.with_provided_crates(source);
        let diagnostics = self.diagnose(&source, lints, &LISTING_FLAGS, folder.path())?;
        if diagnostics.iter().any(|diagnostic| diagnostic.is_error) {
            return Ok((diagnostics, None));
        }

        let ir = fs::read_to_string(folder.path().join(FILE).with_extension("ll"))
            .context("rustc wrote no LLVM IR")?;
        Ok((diagnostics, Some(Listing::parse(ir))))
    }

    /// Makes `source` load every crate that the judge provides. The compiler reuses the instances of
    /// generic functions that a loaded crate has, so removing the last use of a crate would otherwise
    /// change the listing.
    fn with_provided_crates(&self, source: &str) -> String {
        let provided =
            self.flags.iter().filter_map(|flag| flag.strip_prefix("--extern=")?.split('=').next());
        let mut source = source.to_owned();
        for name in provided.unique() {
            source += &format!("\nextern crate {name} as _;");
        }
        source
    }

    /// Compiles `source` with all lints off but these `lints`, and reads what the compiler says.
    fn diagnose(
        &self,
        source: &str,
        lints: &[&str],
        flags: &[&str],
        folder: &Path,
    ) -> Result<Vec<Diagnostic>> {
        let mut arguments = vec![CONDITIONS_OF_A_JUDGE, "--error-format=json", "--cap-lints=allow"];
        for lint in lints {
            arguments.extend(["--force-warn", lint]);
        }
        arguments.extend(flags);

        let output = self.compile(source, &arguments, folder)?;
        let messages = String::from_utf8_lossy(&output.stderr);
        let diagnostics = messages.lines().flat_map(Diagnostic::parse).collect_vec();
        ensure!(
            output.status.success() || !diagnostics.is_empty(),
            "{} failed: {}",
            self.path.display(),
            messages.trim()
        );
        Ok(diagnostics)
    }

    /// Saves `source` in `folder`, and compiles it there.
    fn compile(&self, source: &str, flags: &[&str], folder: &Path) -> Result<Output> {
        let file = folder.join(FILE);
        fs::write(&file, source)?;

        let mut command = Command::new(&self.path);
        command.arg(file).arg("--out-dir").arg(folder);
        command.arg(format!("--remap-path-prefix={}{MAIN_SEPARATOR}=", folder.display()));
        command.args(["--edition", &self.edition]).args(flags);
        self.run(command)
    }

    /// Runs the compiler's `command` with these settings, and without Cargo's variables.
    fn run(&self, mut command: Command) -> Result<Output> {
        command.current_dir(&self.folder).args(&self.flags);
        for (name, _) in env::vars_os() {
            if name.to_string_lossy().starts_with("CARGO_") {
                command.env_remove(name);
            }
        }
        command.output().with_context(|| format!("cannot run {}", self.path.display()))
    }
}
