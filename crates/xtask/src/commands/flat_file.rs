//! A problem as one file: what `flatten` and `check --flat` both need.

use std::path::Path;

use anyhow::{bail, Result};
use flatten::{Flattened, Request, Rustc};
use indicatif::{ProgressBar, ProgressStyle};
use judgekit::Program;

use crate::project::{Dependencies, Problem, Workspace};

/// What goes into the file.
#[derive(clap::Args)]
pub struct Form {
    /// Leave out the checks and messages that do nothing on a judge
    #[arg(long)]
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
}

impl<'a> FlatFile<'a> {
    pub fn new(
        workspace: &'a Workspace,
        problem: &'a Problem,
        form: &Form,
        compact: bool,
        edition: Option<&str>,
    ) -> Result<Self> {
        let provided = [form.provided.clone(), problem.settings()?.provided].concat();
        let Dependencies { crates, unavailable, rustc_flags } =
            Dependencies::of(workspace, problem, form.lean, &provided)?;
        let mut rustc = Rustc::new(workspace.root(), problem.target.edition.as_str(), rustc_flags);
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
            progress: &|step| spinner.set_message(step.to_owned()),
        })?;
        // On Windows, the stack is set when a program is linked.
        let option = if cfg!(target_env = "msvc") { "/STACK:" } else { "-Wl,--stack," };
        rustc
            .flags
            .extend(cfg!(windows).then(|| format!("-Clink-arg={option}{}", judgekit::STACK)));
        rustc.edition.clone_from(&flattened.edition);
        Ok(Self { workspace, problem, flattened, rustc })
    }

    /// Builds it in `folder`, and returns the program.
    pub fn build(&self, folder: &Path) -> Result<Program> {
        let built = self.rustc.build(&self.flattened.text, folder)?;
        if let Some(program) = built.program {
            eprint!("{}", built.messages);
            return Ok(program.into());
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
