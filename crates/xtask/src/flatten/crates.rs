//! Which crates a problem is built from.

use std::path::Path;

use anyhow::{bail, ensure, Context, Result};
use cargo_metadata::{DependencyKind, Package, Target};

use crate::workspace::{solver_of, Workspace};

pub struct Member<'a> {
    pub package: &'a Package,
    pub target: &'a Target,
    /// Each name that it may call a library by, and that library's own name.
    pub dependencies: Vec<(String, String)>,
}

/// The binary, and then each library before those that it uses.
pub fn of<'a>(workspace: &'a Workspace, problem: &'a Package) -> Result<Vec<Member<'a>>> {
    let mut packages = Vec::new();
    add_after_dependencies(workspace, problem, &mut packages, 0)?;
    let libraries = packages.into_iter().rev().filter_map(|it| Some((it, library_of(it)?)));
    let binary = (problem, solver_of(problem).context("no binary")?);

    let mut members = Vec::new();
    for (package, target) in std::iter::once(binary).chain(libraries) {
        let own_library = target.is_bin().then_some((None, package));
        let named = dependencies(workspace, package)?.into_iter().chain(own_library);
        let names = named.filter_map(|(rename, dependency)| {
            let name = &library_of(dependency)?.name;
            Some((rename.unwrap_or(name.clone()), name.clone()))
        });
        members.push(Member { package, target, dependencies: names.collect() });
    }
    Ok(members)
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
