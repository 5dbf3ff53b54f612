//! `flatten`: a problem and the libraries it needs, as one file that is built and tried.

mod overwrite;
mod trial;

use std::fs;
use std::io::{stderr, stdout, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::thread;

use anyhow::{bail, Context, Result};
use flatten::{Flattened, Rustc};
use itertools::Itertools;

use super::flat_file::{FlatFile, Form};
use super::list::first_few;
use crate::project::{Problem, Workspace};
use trial::Trial;

/// The longest source that each judge takes, in bytes.
const SOURCE_LIMITS: [(&str, usize); 8] = [
    ("Luogu", 50_000),
    ("SPOJ", 50_000),
    ("Codeforces", 64_000),
    ("DMOJ", 65_536),
    ("CSES", 128_000),
    ("Kattis", 128 << 10),
    ("AtCoder", 512 << 10),
    ("LOJ", 1 << 20),
];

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
    if let Some(path) = &args.output {
        overwrite::ensure_allowed(workspace, path)?;
    }
    let file =
        FlatFile::new(workspace, problem, &args.form, args.compact, args.edition.as_deref())?;
    let (text, scratch) = (&file.flattened.text, tempfile::tempdir()?);
    let (program, advice) = thread::scope(|scope| {
        let advice = scope.spawn(|| match args.edition {
            Some(_) => Ok(None),
            None => edition_advice(problem, &file.flattened, &file.rustc),
        });
        (file.build(scratch.path()), advice.join().expect("a check does not panic"))
    });
    match trial::run(workspace, problem, &program?)? {
        Trial::Differs(failure) => {
            bail!("the flattened file, {}, fails {}", file.keep(), failure.trim_end())
        }
        Trial::Agrees(failed) if failed.is_empty() => {}
        Trial::Agrees(failed) => {
            let names = first_few(failed.iter(), 3);
            eprintln!("warning: the solution fails under Cargo too, on {names}");
        }
    }

    advice?.inspect(|line| eprintln!("{line}"));
    report_size(text.len(), args);
    match &args.output {
        Some(path) => {
            fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))?
        }
        None => stdout().write_all(text.as_bytes())?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Which edition to pick on the judge, if the user might pick a wrong one.
fn edition_advice(problem: &Problem, file: &Flattened, rustc: &Rustc) -> Result<Option<String>> {
    let Flattened { text, edition, newest: (newest, package), changes, .. } = file;
    // These two are what most judges offer.
    let other = if edition == "2021" { "2024" } else { "2021" };
    let reason = if edition != newest {
        let places: String = changes.iter().flat_map(|it| ["\n  ", it]).collect();
        return Ok(Some(format!(
            "warning: pick Rust {edition} on the judge, as the file does not work in edition \
             {newest}, although {package} is written in {newest}{places}"
        )));
    } else if edition != problem.target.edition.as_str() {
        format!("{package} is written in it, and may behave differently in an older edition")
    } else if !rustc.in_edition(other).accepts(text)? {
        format!("the file does not compile in edition {other}")
    } else if **edition > *other {
        "in an older edition the file may compile and still behave differently".into()
    } else {
        return Ok(None);
    };
    Ok(Some(format!("note: pick Rust {edition} on the judge; {reason}")))
}

fn report_size(size: usize, args: &Args) {
    let refusing = SOURCE_LIMITS.iter().filter(|&&(_, limit)| size > limit);
    let judges = refusing.map(|(judge, _)| judge).join(", ");
    if !judges.is_empty() {
        let advice = match (args.compact, args.form.lean) {
            (true, true) => ", even with --compact and --lean",
            (true, false) => ", even with --compact; try --lean",
            (false, true) => "; try --compact",
            (false, false) => "; try --compact or --lean",
        };
        eprintln!("warning: the file has {size} bytes, too many for {judges}{advice}");
    } else if stderr().is_terminal() {
        eprintln!("{size} bytes");
    }
}
