//! `flatten`: a problem and the libraries it needs, as one file that is built and tried.
//!
//! `passes` makes the text. Its passes share only `source`, `homes`, `tokens` and `edits`.

mod assemble;
mod attributes;
mod cargo_only;
mod compact;
mod contested;
mod crates;
mod doctests;
mod edits;
mod exports;
mod guard;
mod homes;
mod modules;
mod net;
mod passes;
mod paths;
mod prune;
mod source;
mod test_code;
mod tokens;

use std::fs;
use std::io::{stderr, stdout, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::thread;

use anyhow::{bail, Context, Result};
use itertools::Itertools;
use judgekit::Program;

use crate::rustc::{Rustc, EDITIONS};
use crate::project::Workspace;
pub use passes::flatten;

/// The longest source that each judge takes, in bytes.
const SOURCE_LIMITS: [(&str, usize); 9] = [
    ("Luogu", 50_000),
    ("SPOJ", 50_000),
    ("Codeforces", 64_000),
    ("DMOJ", 65_536),
    ("CSES", 128_000),
    ("Kattis", 128 << 10),
    ("Baekjoon", 512_000),
    ("AtCoder", 512 << 10),
    ("LOJ", 1 << 20),
];

#[derive(clap::Args)]
pub struct Args {
    /// The problem to flatten
    problem: String,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Drop the comments of the problem's own code too, and indent it with tabs
    #[arg(long)]
    compact: bool,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<ExitCode> {
    let problem = workspace.problem(&args.problem)?;
    if let Some(path) = &args.output {
        guard::ensure_expendable(workspace, path)?;
    }
    let source = flatten(workspace, problem, args.compact)?;
    let (rustc, scratch) = (Rustc::for_problem(problem), tempfile::tempdir()?);
    let other = Rustc::new(None, EDITIONS[usize::from(rustc.edition == EDITIONS[0])])?;
    let (program, suits_both) = thread::scope(|scope| {
        let check = scope.spawn(|| other.accepts(&source));
        (build(workspace, problem, &source, &rustc, scratch.path()), check.join())
    });
    let program = program?;
    if let Some(failure) = net::difference(workspace, problem, &program)? {
        let kept = keep(workspace, problem, &source);
        bail!("the flattened file, {kept}, fails {}", failure.trim_end());
    }

    if !suits_both.expect("a check does not panic")? {
        let (own, other) = (rustc.edition, other.edition);
        eprintln!(
            "note: pick Rust {own} on the judge; the file does not compile in edition {other}"
        );
    }
    report_size(source.len(), args.compact);
    match &args.output {
        Some(path) => {
            fs::write(path, source).with_context(|| format!("cannot write {}", path.display()))?
        }
        None => stdout().write_all(source.as_bytes())?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Builds `source` in `folder`, and returns the program.
pub fn build(
    workspace: &Workspace,
    problem: &Problem,
    source: &str,
    rustc: &Rustc,
    folder: &Path,
) -> Result<Program> {
    let built = rustc.build(source, folder)?;
    if let Some(program) = built.program {
        eprint!("{}", built.messages);
        return Ok(program.into());
    }
    let kept = keep(workspace, problem, source);
    bail!(
        "the flattened file, {kept}, does not compile in edition {}:\n\n{}",
        rustc.edition,
        built.messages.replace(" main.rs:", &format!(" {kept}:")).trim_end(),
    )
}

/// Saves a file that is refused, so that it can be read, and says where it is.
fn keep(workspace: &Workspace, problem: &Problem, source: &str) -> String {
    let name = Path::new("flattened").join(&problem.name).with_extension("rs");
    match workspace.save(&name, source.as_bytes()) {
        Ok(path) => path.display().to_string(),
        Err(error) => format!("not kept ({error:#})"),
    }
}

fn report_size(size: usize, is_compact: bool) {
    let refusing = SOURCE_LIMITS.iter().filter(|&&(_, limit)| size > limit);
    let judges = refusing.map(|(judge, _)| judge).join(", ");
    if !judges.is_empty() {
        let advice = if is_compact { ", even with --compact" } else { "; try --compact" };
        eprintln!("warning: the file has {size} bytes, too many for {judges}{advice}");
    } else if stderr().is_terminal() {
        eprintln!("{size} bytes");
    }
}
