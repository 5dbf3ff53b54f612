//! The crates that a problem is built from, with their features.

use std::collections::{BTreeSet, HashMap};

use anyhow::{ensure, Context, Result};
use cargo_metadata::{DependencyKind, MetadataCommand, Package, Target};
use flatten::Crate;
use itertools::Itertools;

use super::{Problem, Workspace};

/// The feature that `--lean` turns on in every crate.
const LEAN: &str = "lean";

/// What the flattener needs to know about a problem.
#[derive(Default)]
pub struct Dependencies {
    /// The binary, and then the libraries from a path or from git.
    pub crates: Vec<Crate>,
    /// The other libraries, unless the judge provides them: each name in code, and its package.
    pub unavailable: Vec<(String, String)>,
    /// The arguments that let rustc find the crates that the judge provides.
    pub rustc_flags: Vec<String>,
}

/// The features of each package in a build, by its name and version.
type Features = HashMap<(String, String), BTreeSet<String>>;

impl Dependencies {
    pub fn of(
        workspace: &Workspace,
        problem: &Problem,
        lean: bool,
        provided: &[String],
    ) -> Result<Self> {
        let features = features(workspace, problem)?;
        let key = |package: &Package| (package.name.clone(), package.version.to_string());
        let mut packages = workspace.packages().to_vec();
        // This is slower and may download packages, so it is asked only when needed.
        if !features.keys().all(|wanted| packages.iter().any(|it| key(it) == *wanted)) {
            packages = MetadataCommand::new().current_dir(workspace.root()).exec()?.packages;
        }
        packages.retain(|package| features.contains_key(&key(package)));

        let (mut result, mut on_the_judge) = (Self::default(), Vec::new());
        let mut queue = vec![(&problem.package, &problem.target)];
        while let Some(&(package, target)) = queue.get(result.crates.len()) {
            let is_binary = result.crates.is_empty();
            let mut dependencies = Vec::new();
            let own_library = is_binary.then_some((None, package));
            for (rename, other) in
                own_library.into_iter().chain(direct_dependencies(package, &packages))
            {
                let Some(library) = library_of(other) else { continue };
                let alias = rename.unwrap_or(library.name.clone());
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
            let mut features = features.get(&key(package)).cloned().unwrap_or_default();
            if lean {
                turn_on(LEAN, package, &mut features);
            }
            result.crates.push(Crate {
                library: (!is_binary).then(|| target.name.clone()),
                package: package.name.clone(),
                version: package.version.to_string(),
                root: target.src_path.clone().into(),
                edition: target.edition.as_str().into(),
                features,
                has_build_script: package.targets.iter().any(Target::is_custom_build),
                is_own: is_binary
                    || (package.id == problem.package.id && problem.is_whole_package()),
                dependencies,
            });
        }
        if !on_the_judge.is_empty() {
            result.rustc_flags = extern_flags(workspace, problem, &on_the_judge)?;
        }
        Ok(result)
    }
}

/// `cargo metadata` would give the features of the whole workspace, its tests included.
fn features(workspace: &Workspace, problem: &Problem) -> Result<Features> {
    let mut cargo = workspace.cargo("tree", problem);
    cargo.args(["--edges=normal", "--prefix=none", "--color=never", "--format={f}|{p}"]);
    let output = cargo.output().context("cannot run cargo")?;
    ensure!(output.status.success(), "cargo cannot resolve the dependencies of {}", problem.name);
    let mut all = Features::new();
    for line in String::from_utf8(output.stdout)?.lines() {
        let Some((features, name, version)) = line.split(['|', ' ']).next_tuple() else { continue };
        let key = (name.into(), version.trim_start_matches('v').into());
        all.entry(key).or_default().extend(features.split_terminator(',').map(String::from));
    }
    Ok(all)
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
        Some((dependency.rename.as_ref().map(|name| name.replace('-', "_")), package))
    });
    found.collect()
}

fn library_of(package: &Package) -> Option<&Target> {
    package.targets.iter().find(|it| it.is_lib() || it.is_rlib() || it.is_proc_macro())
}

fn turn_on(feature: &str, package: &Package, features: &mut BTreeSet<String>) {
    if features.insert(feature.into()) {
        let implied = package.features.get(feature).into_iter().flatten();
        implied.for_each(|feature| turn_on(feature, package, features));
    }
}

fn extern_flags(
    workspace: &Workspace,
    problem: &Problem,
    libraries: &[(&Package, &Target)],
) -> Result<Vec<String>> {
    let mut flags = Vec::new();
    for artifact in workspace.build_libraries(problem)? {
        let is_it = |(package, library): &(&Package, &Target)| {
            package.id == artifact.package_id && library.name == artifact.target.name
        };
        if let (true, Some(file)) = (libraries.iter().any(is_it), artifact.filenames.first()) {
            flags.push(format!("--extern={}={file}", artifact.target.name));
            flags.push(format!("-Ldependency={}", file.with_file_name("")));
        }
    }
    Ok(flags)
}
