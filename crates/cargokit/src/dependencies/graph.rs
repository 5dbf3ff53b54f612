//! Asks Cargo which packages one problem is built from, and with which features.

use std::collections::{BTreeSet, HashMap};

use anyhow::{ensure, Context, Result};
use cargo_metadata::{CargoOpt, DependencyKind, MetadataCommand, Package};
use itertools::Itertools;

use crate::{Problem, Workspace};

/// The packages of one build, and the features that are on in each.
pub struct Graph {
    pub packages: Vec<Package>,
    features: Features,
}

type Features = HashMap<PackageKey, BTreeSet<String>>;

/// A package, as `cargo tree` names it.
#[derive(PartialEq, Eq, Hash)]
struct PackageKey {
    name: String,
    version: String,
}

impl PackageKey {
    fn of(package: &Package) -> Self {
        Self { name: package.name.clone(), version: package.version.to_string() }
    }
}

/// A package that another one needs at run time.
pub struct Dependency<'a> {
    /// The name that the manifest gives it, if that is not its own.
    pub rename: Option<&'a str>,
    pub package: &'a Package,
}

impl Dependency<'_> {
    fn name_in_manifest(&self) -> &str {
        self.rename.unwrap_or(&self.package.name)
    }
}

impl Graph {
    /// The build of `problem`, with the `extra_feature` on in every package.
    pub fn of(
        workspace: &Workspace,
        problem: &Problem,
        extra_feature: Option<&str>,
    ) -> Result<Self> {
        let mut graph = Self::ask_cargo(workspace, problem, &[])?;
        let Some(feature) = extra_feature else { return Ok(graph) };

        // The feature may bring in an optional dependency, which only Cargo can resolve.
        let requests = graph.requests_for(feature, &problem.package);
        if !requests.is_empty() {
            graph = Self::ask_cargo(workspace, problem, &requests)?;
        }

        // Cargo cannot be asked for a feature of a deeper package, so that is followed here.
        let mut features = std::mem::take(&mut graph.features);
        for package in &graph.packages {
            graph.turn_on(feature, package, &mut features);
        }
        Ok(Self { features, ..graph })
    }

    pub fn features_of(&self, package: &Package) -> BTreeSet<String> {
        self.features.get(&PackageKey::of(package)).cloned().unwrap_or_default()
    }

    /// The packages of this build that the manifest of `package` lists under `[dependencies]`.
    pub fn dependencies_of<'a>(&'a self, package: &'a Package) -> Vec<Dependency<'a>> {
        let mut dependencies = Vec::new();
        for listed in &package.dependencies {
            if listed.kind != DependencyKind::Normal {
                continue;
            }
            // The build may have several versions of one package.
            let namesakes = self.packages.iter().filter(|other| other.name == listed.name);
            let found = namesakes.find_or_first(|other| match &listed.path {
                Some(folder) => other.manifest_path.parent() == Some(folder),
                None => other.source.is_some() && listed.req.matches(&other.version),
            });
            if let Some(package) = found {
                dependencies.push(Dependency { rename: listed.rename.as_deref(), package });
            }
        }
        dependencies
    }

    /// The build of `problem` with these `requests` as its `--features`.
    fn ask_cargo(workspace: &Workspace, problem: &Problem, requests: &[String]) -> Result<Self> {
        let features = features_in_build(workspace, problem, requests)?;

        let mut packages = workspace.packages().to_vec();
        let is_known =
            |key: &PackageKey| packages.iter().any(|known| PackageKey::of(known) == *key);
        // Describing packages outside the workspace is slower, and may download them.
        if !features.keys().all(is_known) {
            let mut command = MetadataCommand::new();
            if !requests.is_empty() {
                command.manifest_path(&problem.package.manifest_path);
                command.features(CargoOpt::SomeFeatures(requests.to_vec()));
            }
            packages = command.current_dir(workspace.root()).exec()?.packages;
        }

        packages.retain(|package| features.contains_key(&PackageKey::of(package)));
        Ok(Self { packages, features })
    }

    /// The values for `--features` that turn `feature` on in `root` and its direct dependencies.
    /// A package is left out if the feature implies nothing more there.
    fn requests_for(&self, feature: &str, root: &Package) -> Vec<String> {
        let implies_more = |package: &Package| {
            package.features.get(feature).is_some_and(|implied| !implied.is_empty())
        };

        let mut requests = Vec::new();
        for dependency in self.dependencies_of(root) {
            if implies_more(dependency.package) {
                requests.push(format!("{}/{feature}", dependency.name_in_manifest()));
            }
        }
        if implies_more(root) {
            requests.push(feature.into());
        }
        requests
    }

    /// Adds `feature` to the `features` of `package`, with all that it implies there and in the
    /// package's dependencies.
    fn turn_on(&self, feature: &str, package: &Package, features: &mut Features) {
        let is_new = features.entry(PackageKey::of(package)).or_default().insert(feature.into());
        if !is_new {
            return;
        }

        for implied in package.features.get(feature).into_iter().flatten() {
            // A manifest writes the feature of a dependency as `name/feature` or `name?/feature`.
            let Some((name, their_feature)) = implied.split_once('/') else {
                self.turn_on(implied, package, features);
                continue;
            };
            for dependency in self.dependencies_of(package) {
                if dependency.name_in_manifest() == name.trim_end_matches('?') {
                    self.turn_on(their_feature, dependency.package, features);
                }
            }
        }
    }
}

/// Asks `cargo tree`, because `cargo metadata` would merge the features of the whole workspace,
/// with those of its tests.
fn features_in_build(
    workspace: &Workspace,
    problem: &Problem,
    requests: &[String],
) -> Result<Features> {
    let mut cargo = workspace.cargo("tree", problem);
    cargo.args(["--edges=normal", "--prefix=none", "--color=never", "--format={f}|{p}"]);
    cargo.args(requests.iter().map(|request| format!("--features={request}")));
    let output = cargo.output().context("cannot run cargo")?;
    ensure!(output.status.success(), "cargo cannot resolve the dependencies of {}", problem.name);

    // Each line reads like `default,std|algo v1.2.3 (/path/to/algo)`.
    let mut features = Features::new();
    for line in String::from_utf8(output.stdout)?.lines() {
        let Some((list, name, version)) = line.split(['|', ' ']).next_tuple() else { continue };
        let key = PackageKey { name: name.into(), version: version.trim_start_matches('v').into() };
        features.entry(key).or_default().extend(list.split_terminator(',').map(String::from));
    }
    Ok(features)
}
