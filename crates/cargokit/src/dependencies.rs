//! The crates that a problem is built from, with their features.

use std::collections::{BTreeSet, HashMap};
use std::env::consts::DLL_EXTENSION;
use std::path::PathBuf;

use anyhow::{ensure, Context, Result};
use cargo_metadata::{CargoOpt, DependencyKind, MetadataCommand, Package, Target};
use itertools::Itertools;

use crate::lints::allowed_lints;
use crate::{Problem, Workspace};

/// The feature that a flat file has on in gridkit, and with `--lean` in every crate.
const LEAN: &str = "lean";

/// What the flattener needs to know about a problem.
#[derive(Default)]
pub struct Dependencies {
    /// The binary, and then the libraries from a path or from git.
    pub crates: Vec<CrateInBuild>,
    /// The other libraries, unless the judge provides them: each name in code, and its package.
    pub unavailable: Vec<(String, String)>,
    /// The arguments that let rustc find the crates that the judge provides.
    pub rustc_flags: Vec<String>,
    /// The root file of each target, in the workspace and in every package of the build.
    pub roots: Vec<PathBuf>,
}

/// A binary or a library, as Cargo would build it.
pub struct CrateInBuild {
    pub package: Package,
    pub target: Target,
    pub features: BTreeSet<String>,
    /// The lints that its manifest allows.
    pub allowed_lints: Vec<String>,
    /// Each name that it may call a library by, and that library's own name.
    pub dependencies: Vec<(String, String)>,
}

/// The features of each package in a build, by its name and version.
type Features = HashMap<(String, String), BTreeSet<String>>;

impl Dependencies {
    pub fn of(
        workspace: &Workspace,
        problem: &Problem,
        lean: bool,
        full: bool,
        provided: &[String],
    ) -> Result<Self> {
        let (mut features, mut packages) = resolve(workspace, problem, &[])?;
        if lean {
            // Cargo can be asked for a feature of the package itself, or of what it names.
            let implies_more =
                |it: &Package| it.features.get(LEAN).is_some_and(|it| !it.is_empty());
            let direct = direct_dependencies(&problem.package, &packages).into_iter();
            let asked = (direct.filter(|(_, it)| implies_more(it)))
                .map(|(rename, it)| format!("{}/{LEAN}", rename.unwrap_or(it.name.clone())))
                .chain(implies_more(&problem.package).then(|| LEAN.into()))
                .collect_vec();
            if !asked.is_empty() {
                (features, packages) = resolve(workspace, problem, &asked)?;
            }
            packages.iter().for_each(|it| turn_on(LEAN, it, &packages, &mut features));
        }
        for (_, of_gridkit) in features.iter_mut().filter(|((name, _), _)| name == "gridkit") {
            of_gridkit.retain(|it| it != LEAN);
            of_gridkit.extend((!full).then(|| LEAN.into()));
        }

        let (mut result, mut on_the_judge) = (Self::default(), Vec::new());
        let mut queue = vec![(&*problem.package, &problem.target)];
        while let Some(&(package, target)) = queue.get(result.crates.len()) {
            let is_binary = result.crates.is_empty();
            let mut dependencies = Vec::new();
            let own_library = is_binary.then_some((None, package));
            for (rename, other) in
                own_library.into_iter().chain(direct_dependencies(package, &packages))
            {
                let Some(library) = library_of(other) else { continue };
                let alias = rename.unwrap_or(library.name.clone()).replace('-', "_");
                let is_from_registry =
                    other.source.as_ref().is_some_and(|it| !it.repr.starts_with("git+"));
                if provided
                    .iter()
                    .any(|it| *it == other.name || it.replace('-', "_") == library.name)
                {
                    on_the_judge.push((other, library));
                } else if is_from_registry || library.is_proc_macro() {
                    result.unavailable.push((alias, other.name.clone()));
                } else {
                    let namesake = queue[1..].iter().find(|(_, it)| it.name == library.name);
                    ensure!(
                        namesake.is_none_or(|it| it.0.id == other.id),
                        "cannot inline two libraries named `{}`; use one version",
                        library.name
                    );
                    queue.extend(namesake.is_none().then_some((other, library)));
                    dependencies.push((alias, library.name.clone()));
                }
            }
            result.crates.push(CrateInBuild {
                package: package.clone(),
                target: target.clone(),
                features: features.get(&key(package)).cloned().unwrap_or_default(),
                allowed_lints: allowed_lints(package.manifest_path.as_ref())?,
                dependencies,
            });
        }
        let targets = packages.iter().chain(workspace.packages()).flat_map(|it| &it.targets);
        result.roots = targets.map(|it| it.src_path.clone().into()).collect();
        if !on_the_judge.is_empty() {
            result.rustc_flags = extern_flags(workspace, problem, &on_the_judge)?;
        }
        Ok(result)
    }
}

fn key(package: &Package) -> (String, String) {
    (package.name.clone(), package.version.to_string())
}

/// The packages that `problem` is built from with the `asked` features, and the features of each.
fn resolve(
    workspace: &Workspace,
    problem: &Problem,
    asked: &[String],
) -> Result<(Features, Vec<Package>)> {
    // `cargo metadata` would give the features of the whole workspace, its tests included.
    let mut cargo = workspace.cargo("tree", problem);
    cargo.args(["--edges=normal", "--prefix=none", "--color=never", "--format={f}|{p}"]);
    cargo.args(asked.iter().map(|feature| format!("--features={feature}")));
    let output = cargo.output().context("cannot run cargo")?;
    ensure!(output.status.success(), "cargo cannot resolve the dependencies of {}", problem.name);
    let mut all = Features::new();
    for line in String::from_utf8(output.stdout)?.lines() {
        let Some((features, name, version)) = line.split(['|', ' ']).next_tuple() else { continue };
        let key = (name.into(), version.trim_start_matches('v').into());
        all.entry(key).or_default().extend(features.split_terminator(',').map(String::from));
    }
    let mut packages = workspace.packages().to_vec();
    // This is slower and may download packages, so it is asked only when needed.
    if !all.keys().all(|wanted| packages.iter().any(|it| key(it) == *wanted)) {
        let mut command = MetadataCommand::new();
        if !asked.is_empty() {
            command.manifest_path(&problem.package.manifest_path);
            command.features(CargoOpt::SomeFeatures(asked.to_vec()));
        }
        packages = command.current_dir(workspace.root()).exec()?.packages;
    }
    packages.retain(|package| all.contains_key(&key(package)));
    Ok((all, packages))
}

/// What `package` needs at run time, each with the name that it was given, if any.
fn direct_dependencies<'a>(
    package: &Package,
    packages: &'a [Package],
) -> Vec<(Option<String>, &'a Package)> {
    let needed = package.dependencies.iter().filter(|it| it.kind == DependencyKind::Normal);
    let found = needed.filter_map(|dependency| {
        let candidates = packages.iter().filter(|it| it.name == dependency.name);
        let package = candidates.find_or_first(|it| match &dependency.path {
            Some(folder) => it.manifest_path.parent() == Some(folder),
            None => it.source.is_some() && dependency.req.matches(&it.version),
        })?;
        Some((dependency.rename.clone(), package))
    });
    found.collect()
}

fn library_of(package: &Package) -> Option<&Target> {
    package.targets.iter().find(|it| it.is_lib() || it.is_rlib() || it.is_proc_macro())
}

/// Also turns on the features that `feature` implies, in `package` and in its dependencies.
fn turn_on(feature: &str, package: &Package, packages: &[Package], features: &mut Features) {
    if !features.entry(key(package)).or_default().insert(feature.into()) {
        return;
    }
    for implied in package.features.get(feature).into_iter().flatten() {
        let Some((name, feature)) = implied.split_once('/') else {
            turn_on(implied, package, packages, features);
            continue;
        };
        for (rename, other) in direct_dependencies(package, packages) {
            if rename.as_ref().unwrap_or(&other.name) == name.trim_end_matches('?') {
                turn_on(feature, other, packages, features);
            }
        }
    }
}

fn extern_flags(
    workspace: &Workspace,
    problem: &Problem,
    libraries: &[(&Package, &Target)],
) -> Result<Vec<String>> {
    let artifacts = workspace.build_libraries(problem)?;
    // What these need in turn may be in any folder that Cargo has built in.
    let files = artifacts.iter().flat_map(|it| &it.filenames);
    let mut flags = files.map(|it| format!("-Ldependency={}", it.with_file_name(""))).collect_vec();
    for (package, library) in libraries {
        let builds = artifacts
            .iter()
            .filter(|it| it.package_id == package.id && it.target.name == library.name);
        // A crate that a procedural macro uses too is built a second time, with no optimisation.
        let build = builds.max_by_key(|it| it.profile.opt_level != "0");
        let files = build.into_iter().flat_map(|it| &it.filenames);
        let linkable = files.filter(|it| {
            ["rlib", "rmeta", DLL_EXTENSION].contains(&it.extension().unwrap_or_default())
        });
        flags.extend(linkable.map(|file| format!("--extern={}={file}", library.name)));
    }
    Ok(flags.into_iter().unique().collect())
}
