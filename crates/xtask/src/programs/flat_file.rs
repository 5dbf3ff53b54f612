//! Makes one source file of a problem, and a program of that file. The commands `flatten` and
//! `check --flat` both start here.

use std::path::{Path, PathBuf};

use anyhow::{bail, Result};
use cargokit::{compiler, config_files, CrateInBuild, Dependencies, Problem, Workspace};
use flatten::{Crate, Flattened, Request, Rustc};
use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;
use judgekit::Program;

/// The Cargo feature with which a library leaves out what does nothing on a judge.
const LEAN: &str = "lean";

/// What goes into the file.
#[derive(clap::Args)]
pub struct Form {
    /// Keep gridkit's long messages and its FILE argument, which do nothing on a judge
    #[arg(long)]
    pub full: bool,
    /// Turn on the Cargo feature `lean` in every crate, and not only in gridkit
    #[arg(long, conflicts_with = "full")]
    pub lean: bool,
    /// Do not inline this crate, as the judge has it; repeat it, or separate names with commas
    #[arg(long, value_name = "CRATE", value_delimiter = ',')]
    pub provided: Vec<String>,
}

/// A problem's flattened file, which has been built.
pub struct FlatFile<'a> {
    workspace: &'a Workspace,
    problem: &'a Problem,
    pub flattened: Flattened,
    /// The compiler that builds the file as a judge would.
    pub rustc: Rustc,
    /// Files that Cargo reads to build the problem, as far as they are known.
    pub inputs: Vec<PathBuf>,
}

impl<'a> FlatFile<'a> {
    /// Makes the file, and builds it in `folder`.
    pub fn new(
        workspace: &'a Workspace,
        problem: &'a Problem,
        form: &Form,
        compact: bool,
        edition: Option<&str>,
        folder: &Path,
    ) -> Result<Self> {
        let provided = [form.provided.clone(), problem.settings()?.provided].concat();
        let Dependencies { crates, unavailable, rustc_flags, roots } =
            Dependencies::resolve(workspace, problem, form.lean.then_some(LEAN), &provided)?;
        let crates = crates.into_iter().map(|built| source_of(built, problem, form)).collect_vec();
        let rustc = judges_compiler(workspace, rustc_flags)?;

        // The spinner draws only on a terminal, and is cleared when it is dropped.
        let spinner =
            ProgressBar::new_spinner().with_style(ProgressStyle::with_template("{elapsed} {msg}")?);
        let flattened = flatten::flatten(&Request {
            crates: &crates,
            unavailable: &unavailable,
            rustc: &rustc,
            edition,
            title: &title_of(problem),
            compact,
            folder,
            progress: &|step| spinner.set_message(step.to_owned()),
        })?;
        for warning in &flattened.warnings {
            eprintln!("warning: {warning}");
        }

        let inputs = [roots, config_files(workspace.root()), flattened.sources.clone()].concat();
        Ok(Self {
            workspace,
            problem,
            rustc: rustc.in_edition(&flattened.edition),
            flattened,
            inputs,
        })
    }

    /// Builds the file again in `folder`, after a change to `rustc`.
    pub fn rebuild(&mut self, folder: &Path) -> Result<()> {
        self.flattened.built = self.rustc.build(&self.flattened.text, folder)?;
        self.flattened.errors = None;
        Ok(())
    }

    /// The built program, or else the compiler's errors. The program runs in an empty folder, since a
    /// judge has none of the author's files.
    pub fn program(&self) -> Result<Program> {
        let built = &self.flattened.built;
        if let Some(program) = built.program.clone() {
            eprint!("{}", built.messages);
            return Ok(Program::from(program).in_empty_folder());
        }

        let kept = self.keep();
        let errors = match &self.flattened.errors {
            Some(at_source_lines) => at_source_lines.clone(),
            None => built.messages.replace(" main.rs:", &format!(" {kept}:")),
        };
        bail!(
            "the flattened file, {kept}, does not compile in edition {}:\n\n{}",
            self.rustc.edition,
            errors.trim_end(),
        )
    }

    /// Saves a file that is refused, so that it can be read, and says where it is.
    pub fn keep(&self) -> String {
        let name = Path::new("flattened").join(&self.problem.name).with_extension("rs");
        match self.workspace.save(&name, self.flattened.text.as_bytes()) {
            Ok(path) => path.display().to_string(),
            Err(error) => format!("not kept ({error:#})"),
        }
    }
}

/// The project's compiler, set up as on a judge. The `flags` let it find the provided crates.
fn judges_compiler(workspace: &Workspace, mut flags: Vec<String>) -> Result<Rustc> {
    // On Windows, the size of the stack is set when a program is linked.
    if cfg!(windows) {
        let option = if cfg!(target_env = "msvc") { "/STACK:" } else { "-Wl,--stack," };
        flags.push(format!("-Clink-arg={option}{}", judgekit::STACK));
    }

    let folder = workspace.root();
    Ok(Rustc { path: compiler(folder)?, folder: folder.into(), edition: String::new(), flags })
}

/// The problem's name. If it has a package to itself, the first line of the description follows.
fn title_of(problem: &Problem) -> String {
    let description = problem.package.description.as_deref().unwrap_or_default();
    match description.lines().next() {
        Some(line) if problem.is_whole_package() => format!("{}: {line}", problem.name),
        _ => problem.name.clone(),
    }
}

/// Describes a crate of Cargo's build in flatten's terms.
fn source_of(built: CrateInBuild, problem: &Problem, form: &Form) -> Crate {
    let CrateInBuild { package, target, mut features, allowed_lints, dependencies } = built;
    if package.name == "gridkit" {
        if form.full {
            features.remove(LEAN);
        } else {
            features.insert(LEAN.into());
        }
    }

    let is_binary = target.is_bin() || target.is_example();
    Crate {
        library: (!is_binary).then_some(target.name),
        is_own: is_binary || (package.id == problem.package.id && problem.is_whole_package()),
        has_build_script: package.targets.iter().any(|target| target.is_custom_build()),
        package: package.name,
        version: package.version.to_string(),
        root: target.src_path.into(),
        edition: target.edition.as_str().into(),
        features,
        allowed_lints,
        dependencies,
    }
}
