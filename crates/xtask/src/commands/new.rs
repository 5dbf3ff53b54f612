//! `new`: a problem's source and its fixture folder, from the files in `template`.

mod name;

use std::fs;
use std::io::{stdout, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{bail, ensure, Context, Result};
use itertools::Itertools;
use judgekit::pairs::ACCEPTED_NAMES;

use super::shell::{self, argument};
use super::test_data::find_and_warn;
use crate::project::{write_with_folders, Workspace};

const SOLUTION: &str = include_str!("../../template/lib.rs");

/// `__NAME__` is the package's name, and `__CRATE__` is that name in Rust code.
const CRATE: [(&str, &str); 5] = [
    ("src/lib.rs", SOLUTION),
    ("src/main.rs", include_str!("../../template/main.rs")),
    ("Cargo.toml", include_str!("../../template/manifest.toml")),
    ("README.md", include_str!("../../template/readme.md")),
    ("tests/binary.rs", include_str!("../../template/binary.rs")),
];

const HELPERS: [(&str, &str); 2] = [
    ("examples/__NAME__-generate.rs", include_str!("../../template/generate.rs")),
    ("examples/__NAME__-reference.rs", include_str!("../../template/reference.rs")),
];

const SAMPLE: [(&str, &str); 2] = [
    ("sample-1.in", include_str!("../../template/sample.in")),
    ("sample-1.out", include_str!("../../template/sample.out")),
];

#[derive(clap::Args)]
pub struct Args {
    /// Lower-case letters, digits, `-` and `_`, starting with a letter
    #[arg(required = true, value_name = "NAME")]
    names: Vec<String>,
    /// Also make a generator and a reference, for `stress` and `bench`
    #[arg(long)]
    helpers: bool,
    /// Copy the pairs that `check` finds here as the fixtures
    #[arg(long, value_name = "DIR")]
    from: Option<PathBuf>,
}

/// A new file or folder, and the path and contents of each file in it.
struct Addition {
    path: PathBuf,
    files: Vec<(PathBuf, Vec<u8>)>,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<ExitCode> {
    ensure!(args.from.is_none() || args.names.len() == 1, "--from needs just one name");
    if let Some(name) = args.names.iter().duplicates_by(|name| name.replace('-', "_")).next() {
        bail!("`{name}` is named twice");
    }
    let has = |library| workspace.root().join("crates").join(library).join("Cargo.toml").is_file();
    let is_own_crate = ["gridkit", "devkit"].into_iter().all(has);
    let mut problems = Vec::new();
    for name in &args.names {
        name::ensure_valid(name)?;
        let source = match is_own_crate {
            true => own_crate(workspace, name, args.helpers),
            false => one_file(workspace, name, args.helpers)?,
        };
        let folder = workspace.root().join("testdata").join(name);
        let additions = [source, fixtures(folder, args.from.as_deref())?];
        for Addition { path, .. } in &additions {
            let shown = workspace.shorten(path).display();
            ensure!(path.symlink_metadata().is_err(), "`{name}` is taken: {shown} exists");
        }
        name::ensure_free(workspace, name)?;
        problems.push(additions);
    }
    write_all_or_nothing(problems.as_flattened(), &args.names)?;

    let shown = |addition: &Addition| workspace.shorten(&addition.path).display().to_string();
    for [source, fixtures] in &problems {
        let (made, folder) = (shown(source), shown(fixtures));
        writeln!(stdout(), "Made {made} and {folder}, with an example to replace.")?;
    }
    let (name, made) = (&args.names[0], shown(&problems[0][0]));
    let [solution, input] = problems[0].each_ref().map(|it| argument(&it.files[0].0));
    let (xtask, flag) = (shell::xtask(), if is_own_crate { "-p" } else { "--bin" });
    writeln!(
        stdout(),
        "  solve:   {solution}\n  \
         run:     cargo run {flag} {name} {input}\n  \
         check:   {xtask} check {name}\n  \
         submit:  {xtask} flatten {name} --lean"
    )?;
    if args.helpers {
        writeln!(stdout(), "  stress:  {xtask} stress {name}, once {made}/examples suits it")?;
    }
    Ok(ExitCode::SUCCESS)
}

fn write_all_or_nothing(additions: &[Addition], names: &[String]) -> Result<()> {
    let mut files = additions.iter().flat_map(|addition| &addition.files);
    let written = files.try_for_each(|(path, contents)| write_with_folders(path, contents));
    let are_known = || {
        let workspace = Workspace::find(None)?;
        let found = names.iter().try_for_each(|name| workspace.problem(name).map(drop));
        found.context("Cargo does not see the new problem")
    };
    written.and_then(|()| are_known()).inspect_err(|_| {
        for Addition { path, .. } in additions {
            // None was there before, and some may not have been made.
            let _ = fs::remove_dir_all(path).or_else(|_| fs::remove_file(path));
        }
    })
}

/// In gridkit's own workspace, a problem is a crate.
fn own_crate(workspace: &Workspace, name: &str, helpers: bool) -> Addition {
    let path = workspace.root().join("crates").join(name);
    let fill =
        |text: &str| text.replace("__NAME__", name).replace("__CRATE__", &name.replace('-', "_"));
    let files = CRATE.into_iter().chain(HELPERS.into_iter().filter(|_| helpers));
    Addition {
        files: files.map(|(file, text)| (path.join(fill(file)), fill(text).into())).collect(),
        path,
    }
}

/// In another project, it is one file in the package of the current folder.
fn one_file(workspace: &Workspace, name: &str, helpers: bool) -> Result<Addition> {
    ensure!(
        !helpers,
        "--helpers needs gridkit's own workspace; give `stress` its --generator and --against"
    );
    let here = std::env::current_dir()?;
    let packages = workspace
        .packages()
        .iter()
        .filter(|package| package.dependencies.iter().any(|it| it.name == "gridkit"));
    let folders = packages.map(|package| package.manifest_path.with_file_name("")).collect_vec();
    let around = folders.iter().filter(|it| here.starts_with(it)).max();
    let folder = around.or(folders.iter().exactly_one().ok()).with_context(|| {
        format!(
            "run `new` in a package that depends on gridkit, or write src/bin/{name}.rs yourself"
        )
    })?;
    let path = folder.as_std_path().join("src").join("bin").join(format!("{name}.rs"));
    let text = SOLUTION.replace("pub fn solve", "fn main");
    Ok(Addition { files: vec![(path.clone(), text.into())], path })
}

fn fixtures(path: PathBuf, from: Option<&Path>) -> Result<Addition> {
    let Some(from) = from else {
        return Ok(Addition {
            files: SAMPLE.map(|(file, text)| (path.join(file), text.into())).into(),
            path,
        });
    };
    let mut files = Vec::new();
    for pair in find_and_warn(from, true)?.pairs {
        if !pair.answer.exists() {
            eprintln!("warning: {} has no answer, and is left out", pair.input.display());
            continue;
        }
        // Folders and dots could make the new name look like one of another layout.
        let mut stem = pair.name.replace(['/', '\\', '.'], "-");
        while files.iter().any(|(other, _)| *other == path.join(format!("{stem}.in"))) {
            stem += "_";
        }
        for (file, ending) in [(pair.input, "in"), (pair.answer, "out")] {
            let contents =
                fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
            files.push((path.join(format!("{stem}.{ending}")), contents));
        }
    }
    ensure!(!files.is_empty(), "found no pair in {}.\n{ACCEPTED_NAMES}", from.display());
    Ok(Addition { path, files })
}
