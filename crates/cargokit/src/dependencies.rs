//! A judge takes one source file, which the *flattener* makes from a problem and its libraries. This
//! module finds those crates, and says how the flattener must treat each.
//!
//! A library from a path or from git can be *inlined*, which is to copy its source into the file.
//! A registry crate or a procedural macro cannot. It is either *provided*, if the user says that
//! the judge has it, or else *unavailable*.

mod graph;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::env::consts::DLL_EXTENSION;
use std::path::PathBuf;

use anyhow::{ensure, Result};
use cargo_metadata::{Package, Target};
use itertools::Itertools;

use crate::lints::allowed_lints;
use crate::{Problem, Workspace};
use graph::{Dependency, Graph};

/// What the flattener needs to know about a problem.
pub struct Dependencies {
    /// The binary, and then the libraries that can be inlined.
    pub crates: Vec<CrateInBuild>,
    /// For each unavailable library, its name in code and the name of its package.
    pub unavailable: Vec<(String, String)>,
    /// The arguments that let rustc find the provided libraries.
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
    /// Maps the name that this crate's code has for an inlined library to the library's own name.
    /// The two differ where the manifest renames a dependency.
    pub dependencies: BTreeMap<String, String>,
}

impl Dependencies {
    /// The crates get the features of `cargo build`. An `extra_feature`, such as one that makes a
    /// library smaller, is then turned on in every crate.
    ///
    /// The judge has the packages or libraries that are named in `provided`.
    pub fn resolve(
        workspace: &Workspace,
        problem: &Problem,
        extra_feature: Option<&str>,
        provided: &[String],
    ) -> Result<Self> {
        let graph = Graph::of(workspace, problem, extra_feature)?;
        let mut walk = Walk::new(&graph, provided);
        let mut crates = vec![walk.visit(&problem.package, &problem.target)?];
        while let Some(library) = walk.unvisited.pop_front() {
            crates.push(walk.visit(library.package, library.target)?);
        }

        let roots = (graph.packages.iter().chain(workspace.packages()))
            .flat_map(|package| &package.targets)
            .map(|target| target.src_path.clone().into())
            .collect();
        let rustc_flags = extern_flags(workspace, problem, &walk.provided)?;
        Ok(Self { crates, unavailable: walk.unavailable, rustc_flags, roots })
    }
}

/// A package, and its library target.
#[derive(Clone, Copy)]
struct Library<'a> {
    package: &'a Package,
    target: &'a Target,
}

impl<'a> Library<'a> {
    fn of(package: &'a Package) -> Option<Self> {
        let is_library =
            |target: &&Target| target.is_lib() || target.is_rlib() || target.is_proc_macro();
        Some(Self { package, target: package.targets.iter().find(is_library)? })
    }

    /// Whether `name` is that of the package or of the library.
    fn is_called(&self, name: &str) -> bool {
        name == self.package.name || name.replace('-', "_") == self.target.name
    }

    fn can_be_inlined(&self) -> bool {
        let source = self.package.source.as_ref();
        let is_from_registry = source.is_some_and(|source| !source.repr.starts_with("git+"));
        !is_from_registry && !self.target.is_proc_macro()
    }
}

/// A breadth-first walk from the binary through the libraries that can be inlined.
struct Walk<'a> {
    graph: &'a Graph,
    provided_names: &'a [String],
    inlined: Vec<Library<'a>>,
    /// The inlined libraries whose own dependencies are still to be sorted.
    unvisited: VecDeque<Library<'a>>,
    provided: Vec<Library<'a>>,
    unavailable: Vec<(String, String)>,
}

impl<'a> Walk<'a> {
    fn new(graph: &'a Graph, provided_names: &'a [String]) -> Self {
        Self {
            graph,
            provided_names,
            inlined: Vec::new(),
            unvisited: VecDeque::new(),
            provided: Vec::new(),
            unavailable: Vec::new(),
        }
    }

    /// Describes the crate `target`, and sorts the libraries that it depends on.
    fn visit(&mut self, package: &'a Package, target: &Target) -> Result<CrateInBuild> {
        let mut needed = self.graph.dependencies_of(package);
        // A binary can also use the library of its own package.
        if target.is_bin() || target.is_example() {
            needed.insert(0, Dependency { rename: None, package });
        }

        let mut dependencies = BTreeMap::new();
        for Dependency { rename, package } in needed {
            let Some(library) = Library::of(package) else { continue };
            let alias = rename.unwrap_or(&library.target.name).replace('-', "_");
            if self.provided_names.iter().any(|name| library.is_called(name)) {
                self.provided.push(library);
            } else if library.can_be_inlined() {
                self.inline(library)?;
                dependencies.insert(alias, library.target.name.clone());
            } else {
                self.unavailable.push((alias, package.name.clone()));
            }
        }

        Ok(CrateInBuild {
            package: package.clone(),
            target: target.clone(),
            features: self.graph.features_of(package),
            allowed_lints: allowed_lints(package.manifest_path.as_ref())?,
            dependencies,
        })
    }

    /// Adds `library` to the inlined ones, unless it is among them. Each becomes a module of its
    /// name, so two of one name will not do.
    fn inline(&mut self, library: Library<'a>) -> Result<()> {
        let name = &library.target.name;
        if let Some(namesake) = self.inlined.iter().find(|other| other.target.name == *name) {
            ensure!(
                namesake.package.id == library.package.id,
                "cannot inline two libraries named `{name}`; use one version"
            );
            return Ok(());
        }
        self.inlined.push(library);
        self.unvisited.push_back(library);
        Ok(())
    }
}

/// Has Cargo build the `provided` libraries, and returns the arguments that show them to rustc.
fn extern_flags(
    workspace: &Workspace,
    problem: &Problem,
    provided: &[Library],
) -> Result<Vec<String>> {
    if provided.is_empty() {
        return Ok(Vec::new());
    }
    let artifacts = workspace.build_libraries(problem)?;

    // What the libraries need in turn may be in any folder that Cargo has built in.
    let mut flags = Vec::new();
    for file in artifacts.iter().flat_map(|artifact| &artifact.filenames) {
        flags.push(format!("-Ldependency={}", file.with_file_name("")));
    }

    for Library { package, target } in provided {
        // A crate that a procedural macro uses too is built a second time, with no optimisation.
        let optimised = artifacts
            .iter()
            .filter(|artifact| {
                artifact.package_id == package.id && artifact.target.name == target.name
            })
            .max_by_key(|artifact| artifact.profile.opt_level != "0");
        let Some(artifact) = optimised else { continue };
        for file in &artifact.filenames {
            if ["rlib", "rmeta", DLL_EXTENSION].contains(&file.extension().unwrap_or_default()) {
                flags.push(format!("--extern={}={file}", target.name));
            }
        }
    }
    Ok(flags.into_iter().unique().collect())
}
