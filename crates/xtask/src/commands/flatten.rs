//! The command `flatten` makes one file of a problem and the libraries that it needs. It hands the
//! file over only after it has built it, and tried it on the problem's small pairs.

mod overwrite;
mod trial;

use std::fs;
use std::io::{stderr, stdout, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{bail, Context, Result};
use cargokit::{Problem, Workspace};
use flatten::Flattened;
use itertools::Itertools;

use crate::messages::list::first_few;
use crate::programs::flat_file::{FlatFile, Form};
use trial::Trial;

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

/// A warning names at most this many of the pairs that fail.
const NAMED_PAIRS: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    /// The problem to flatten
    pub problem: String,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Drop the comments of the problem's own code too, and indent it with tabs
    #[arg(long)]
    compact: bool,
    /// The edition of the file [default: the newest among its crates in which it works]
    #[arg(long, value_parser = flatten::EDITIONS)]
    edition: Option<String>,
    #[command(flatten)]
    form: Form,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<ExitCode> {
    let problem = workspace.problem(&args.problem)?;
    let scratch = tempfile::tempdir()?;
    let edition = args.edition.as_deref();
    let file =
        FlatFile::new(workspace, problem, &args.form, args.compact, edition, scratch.path())?;

    if let Some(path) = &args.output {
        overwrite::ensure_allowed(&file.inputs, path)?;
    }
    try_on_pairs(workspace, problem, &file)?;

    let Flattened { text, edition, edition_warning, .. } = &file.flattened;
    if let Some(reason) = edition_warning {
        eprintln!("note: pick Rust {edition} on the judge; {reason}");
    }
    report_size(text.len(), args);

    match &args.output {
        Some(path) => {
            fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))?
        }
        None => stdout().write_all(text.as_bytes())?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Refuses the `file` if it does not compile, or if it fails a pair that Cargo's build passes.
fn try_on_pairs(workspace: &Workspace, problem: &Problem, file: &FlatFile) -> Result<()> {
    match trial::run(workspace, problem, &file.program()?)? {
        Trial::Untried(reason) => eprintln!("note: no pair was run, as {reason}"),
        Trial::Differs(failure) => {
            bail!("the flattened file, {}, fails {}", file.keep(), failure.trim_end())
        }
        Trial::Agrees(failed) if failed.is_empty() => {}
        Trial::Agrees(failed) => {
            let names = first_few(failed.iter(), NAMED_PAIRS);
            eprintln!("warning: the solution fails under Cargo too, on {names}");
        }
    }
    Ok(())
}

/// Warns if some judge would refuse a file of this `size`. Otherwise only a terminal is told the size.
fn report_size(size: usize, args: &Args) {
    let exceeded = SOURCE_LIMITS.iter().filter(|&&(_, limit)| size > limit);
    let judges = exceeded.map(|(judge, _)| judge).join(", ");
    if judges.is_empty() {
        if stderr().is_terminal() {
            eprintln!("{size} bytes");
        }
        return;
    }

    let advice = if args.form.full {
        "; try it without --full"
    } else if args.compact {
        ", even with --compact"
    } else {
        "; try --compact"
    };
    eprintln!("warning: the file has {size} bytes, too many for {judges}{advice}");
}
