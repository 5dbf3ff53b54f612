//! A problem as one file: what `flatten` and `check --flat` both need.

use std::path::{Path, PathBuf};

use anyhow::{bail, Result};
use cargokit::{compiler, config_files, CrateInBuild, Dependencies, Problem, Workspace};
use flatten::{Crate, Flattened, Request, Rustc};
use indicatif::{ProgressBar, ProgressStyle};
use judgekit::Program;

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

pub struct FlatFile<'a> {
    workspace: &'a Workspace,
    problem: &'a Problem,
    pub flattened: Flattened,
    /// The compiler that builds it as a judge would.
    pub rustc: Rustc,
    /// Files that Cargo reads to build it, as far as they are known.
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
        let Dependencies { crates, unavailable, rustc_flags: mut flags, roots } =
            Dependencies::of(workspace, problem, form.lean, form.full, &provided)?;
        let crates = Vec::from_iter(crates.into_iter().map(|it| source_of(it, problem)));
        // On Windows, the stack is set when a program is linked.
        let option = if cfg!(target_env = "msvc") { "/STACK:" } else { "-Wl,--stack," };
        flags.extend(cfg!(windows).then(|| format!("-Clink-arg={option}{}", judgekit::STACK)));
        flags.push("--cfg=ONLINE_JUDGE".into());
        let path = compiler(workspace.root())?;
        let rustc = Rustc { path, folder: workspace.root().into(), edition: String::new(), flags };
        let description =
            problem.package.description.as_deref().filter(|_| problem.is_whole_package());
        let title = match description.and_then(|text| text.lines().next()) {
            Some(line) => format!("{}: {line}", problem.name),
            None => problem.name.clone(),
        };
        // It draws only on a terminal, and is cleared when it is dropped.
        let spinner =
            ProgressBar::new_spinner().with_style(ProgressStyle::with_template("{elapsed} {msg}")?);
        let flattened = flatten::flatten(&Request {
            crates: &crates,
            unavailable: &unavailable,
            rustc: &rustc,
            edition,
            title: &title,
            compact,
            folder,
            progress: &|step| spinner.set_message(step.to_owned()),
        })?;
        if !flattened.is_pruned {
            eprintln!(
                "warning: the libraries are kept whole, as no removal of code could be proved"
            );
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

    /// Builds it again in `folder`, after a change to `rustc`.
    pub fn rebuild(&mut self, folder: &Path) -> Result<()> {
        self.flattened.built = self.rustc.build(&self.flattened.text, folder)?;
        Ok(())
    }

    /// It runs as on a judge, which has none of the author's files.
    pub fn program(&self) -> Result<Program> {
        let built = &self.flattened.built;
        if let Some(program) = built.program.clone() {
            eprint!("{}", built.messages);
            return Ok(Program::from(program).in_empty_folder());
        }
        let kept = self.keep();
        let advice = self.flattened.fault.as_ref().map_or(String::new(), |place| {
            format!(
                "\n\nThe first error comes from {place}. If `cargo build` accepts that line, \
                 then flatten cannot translate it. Write it with full paths, and without a macro."
            )
        });
        bail!(
            "the flattened file, {kept}, does not compile in edition {}:\n\n{}{advice}",
            self.rustc.edition,
            built.messages.replace(" main.rs:", &format!(" {kept}:")).trim_end(),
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

fn source_of(built: CrateInBuild, problem: &Problem) -> Crate {
    let CrateInBuild { package, target, features, allowed_lints, dependencies } = built;
    let is_binary = target.is_bin() || target.is_example();
    Crate {
        library: (!is_binary).then_some(target.name),
        is_own: is_binary || (package.id == problem.package.id && problem.is_whole_package()),
        has_build_script: package.targets.iter().any(|it| it.is_custom_build()),
        package: package.name,
        version: package.version.to_string(),
        root: target.src_path.into(),
        edition: target.edition.as_str().into(),
        features,
        allowed_lints,
        dependencies,
    }
}
