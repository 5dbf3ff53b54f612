//! `flatten`: a problem and the libraries it needs, as one file.
//!
//! `main.rs` comes first, and each library follows as a module. The text is the real source,
//! edited by span, so its comments and layout survive.

mod attributes;
mod cfg;
mod doctests;
mod edits;
mod inline;
mod items;
mod mentions;
mod paths;
mod prune;

use std::fs;
use std::io::{stdout, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{bail, ensure, Context, Result};
use cargo_metadata::{DependencyKind, Package, Target};

use crate::rustc::{Rustc, EDITIONS};
use crate::workspace::{solver_of, Workspace};
use inline::Crate;

/// DMOJ's limit.
const LARGEST_SAFE_SIZE: usize = 64 << 10;

#[derive(clap::Args)]
pub struct Args {
    /// The problem to flatten
    problem: String,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<ExitCode> {
    let source = flatten(workspace, workspace.problem(&args.problem)?)?;
    let scratch = tempfile::tempdir()?;
    let mut warnings = Vec::new();
    for edition in EDITIONS {
        // The same code as with `-O`, built in less time.
        let flags = ["-Cdebug-assertions=off"];
        warnings.push(Rustc::new(None)?.build(&source, edition, &flags, scratch.path())?.warnings);
    }
    warnings.dedup();
    eprint!("{}", warnings.concat());
    if source.len() > LARGEST_SAFE_SIZE {
        eprintln!("warning: the file has {} bytes; some judges refuse over 64 KiB", source.len());
    }
    match &args.output {
        Some(path) => {
            fs::write(path, source).with_context(|| format!("cannot write {}", path.display()))?
        }
        None => stdout().write_all(source.as_bytes())?,
    }
    Ok(ExitCode::SUCCESS)
}

/// The file's text, not yet compiled.
pub fn flatten(workspace: &Workspace, problem: &Package) -> Result<String> {
    let name = &problem.name;
    let title = problem.description.as_deref().and_then(|text| text.lines().next());
    let mut source = format!(
        "// {name}{}\n// Made from the project's sources by `cargo xtask flatten {name}`.\n\n{}",
        title.map_or(String::new(), |title| format!(": {title}")),
        inline(workspace, problem, solver_of(problem).context("no binary")?)?,
    );

    let mut packages = Vec::new();
    add_after_dependencies(workspace, problem, &mut packages, 0)?;
    // Users first, so that each library is pruned to what the text above it mentions.
    for package in packages.into_iter().rev() {
        let Some(library) = library_of(package) else { continue };
        let mut body = inline(workspace, package, library)?;
        if package.id != problem.id {
            body = prune::prune(&body, &source)?;
        }
        source += &format!(
            "\n#[allow(dead_code, unused_imports, unused_macros)]\nmod {} {{\n{body}}}\n",
            library.name,
        );
    }
    Ok(source)
}

fn inline(workspace: &Workspace, package: &Package, target: &Target) -> Result<String> {
    let mut libraries = Vec::new();
    for (rename, dependency) in dependencies(workspace, package)? {
        let module = library_of(dependency).map(|library| library.name.clone());
        libraries.extend(module.map(|module| (rename.unwrap_or(module.clone()), module)));
    }
    if target.is_bin() {
        libraries.extend(library_of(package).map(|own| (own.name.clone(), own.name.clone())));
    }
    let module = (!target.is_bin()).then(|| target.name.clone());
    Crate { workspace, package, module, libraries }.inline(target.src_path.as_ref())
}

fn library_of(package: &Package) -> Option<&Target> {
    package.targets.iter().find(|target| target.is_lib())
}

/// What `package` needs at run time, each with the name that it was given, if any.
fn dependencies<'a>(
    workspace: &'a Workspace,
    package: &Package,
) -> Result<Vec<(Option<String>, &'a Package)>> {
    let needed = package.dependencies.iter().filter(|it| it.kind == DependencyKind::Normal);
    needed
        .map(|dependency| {
            let folder = dependency.path.as_deref().map(AsRef::<Path>::as_ref);
            let is_there =
                |member: &&Package| member.manifest_path.as_std_path().parent() == folder;
            let Some(member) = workspace.packages().iter().find(is_there) else {
                bail!(
                    "{} depends on `{}`, which no judge has. Do without it, or move it to \
                     [dev-dependencies] if only tests and helpers use it.",
                    package.name,
                    dependency.name,
                );
            };
            Ok((dependency.rename.as_ref().map(|name| name.replace('-', "_")), member))
        })
        .collect()
}

fn add_after_dependencies<'a>(
    workspace: &'a Workspace,
    package: &'a Package,
    order: &mut Vec<&'a Package>,
    depth: usize,
) -> Result<()> {
    ensure!(depth <= workspace.packages().len(), "{} depends on itself", package.name);
    for (_, dependency) in dependencies(workspace, package)? {
        add_after_dependencies(workspace, dependency, order, depth + 1)?;
    }
    if !order.contains(&package) {
        order.push(package);
    }
    Ok(())
}
