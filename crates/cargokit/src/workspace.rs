//! The workspace and its problems.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{ensure, Context, Result};
use cargo_metadata::{MetadataCommand, Package, Target};
use itertools::Itertools;

use crate::{Profile, Settings};

/// The default is that of a folder with no Cargo project.
#[derive(Default)]
pub struct Workspace {
    root: PathBuf,
    pub(crate) target_folder: PathBuf,
    packages: Vec<Package>,
    /// How the programs that a command names are built.
    pub helper_profile: Profile,
    /// Whether its packages are built without their default features.
    pub has_no_default_features: bool,
    pub(crate) problems: Vec<Problem>,
}

/// A binary target, or an example that the user names.
pub struct Problem {
    /// The target's name, or `PACKAGE/TARGET` where that would be ambiguous.
    pub name: String,
    /// A package lists all its targets, so its problems share one copy.
    pub package: Arc<Package>,
    pub target: Target,
}

impl Workspace {
    /// The workspace that `cargo run` started this from. Otherwise it is that of `problem`, if that
    /// is the path of a source file, or else that of the current folder.
    pub fn find(problem: Option<&String>) -> Result<Self> {
        let source =
            problem.filter(|it| it.ends_with(".rs")).and_then(|it| fs::canonicalize(it).ok());
        let here = source.map_or(".".into(), |it| it.with_file_name(""));
        let folder = std::env::var_os("CARGO_MANIFEST_DIR").map_or(here, PathBuf::from);
        let metadata = MetadataCommand::new().current_dir(folder).no_deps().exec()?;
        let packages = metadata.packages.iter().filter(|it| it.name != "xtask");
        let packages = packages.cloned().map(Arc::new).collect_vec();
        let targets =
            packages.iter().flat_map(|package| package.targets.iter().map(move |it| (package, it)));
        let targets = targets.filter(|(_, it)| it.is_bin() || it.is_example()).collect_vec();
        let counts = targets.iter().counts_by(|(_, it)| (&it.name, it.is_bin()));
        let problems = targets.iter().map(|&(package, target)| {
            let is_clear =
                counts[&(&target.name, target.is_bin())] == 1 || target.name == package.name;
            let name = if is_clear {
                target.name.clone()
            } else {
                format!("{}/{}", package.name, target.name)
            };
            Problem { name, package: Arc::clone(package), target: target.clone() }
        });
        let problems =
            problems.sorted_by_key(|it| (!it.target.is_bin(), it.name.clone())).collect();
        let (root, target_folder) =
            (metadata.workspace_root.into(), metadata.target_directory.into());
        Ok(Self { root, target_folder, packages: metadata.packages, problems, ..Self::default() })
    }

    /// The example of that `name` in the package of `problem`.
    pub fn example(&self, problem: &Problem, name: &str) -> Option<&Problem> {
        let mut examples = self.problems.iter().filter(|it| it.target.is_example());
        examples.find(|it| it.package.id == problem.package.id && it.target.name == name)
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn packages(&self) -> &[Package] {
        &self.packages
    }

    /// Writes the file `name` below the target folder, and returns its path.
    pub fn save(&self, name: &Path, contents: &[u8]) -> Result<PathBuf> {
        let path = self.target_folder.join(name);
        write_with_folders(&path, contents)?;
        Ok(path)
    }

    /// A path as messages show it: from the root, if it lies within.
    pub fn shorten<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(self.root()).unwrap_or(path)
    }

    /// Every binary, but for xtask.
    pub fn problems(&self) -> Vec<&Problem> {
        self.problems.iter().filter(|problem| problem.target.is_bin()).collect()
    }

    /// The named problems, or all of them if there is no name.
    pub fn select(&self, names: &[String], has_rival: bool) -> Result<Vec<&Problem>> {
        let mut problems = match names {
            [] => self.problems(),
            _ => names.iter().map(|name| self.problem(name)).try_collect()?,
        };
        problems = problems.into_iter().unique_by(|it| &it.name).collect();
        // Beside one package that is a problem, other binaries need not be.
        if has_rival && names.is_empty() && problems.len() > 1 {
            problems.retain(|problem| problem.is_whole_package());
        }
        ensure!(
            !has_rival || problems.len() == 1,
            "--against is one program, so name the one problem that it solves",
        );
        Ok(problems)
    }

    /// The `binary` of the package in `folder`. It need not be a target there.
    pub fn binary_in(&self, folder: &Path, binary: &str) -> Option<Problem> {
        let package =
            self.packages.iter().find(|it| it.manifest_path == folder.join("Cargo.toml"))?;
        let mut target = package.targets.first()?.clone();
        target.name = binary.into();
        Some(Problem { name: binary.into(), package: package.clone().into(), target })
    }
}

impl Problem {
    /// The folder of its package.
    pub fn folder(&self) -> &Path {
        folder_of(&self.package)
    }

    pub fn settings(&self) -> Result<Settings> {
        Settings::of(&self.package, &self.target.name)
    }

    /// Whether it has its package's name. Then the package's library is its own code.
    pub fn is_whole_package(&self) -> bool {
        self.target.name == self.package.name
    }

    /// The root file of each crate of its own code.
    pub fn own_roots(&self) -> impl Iterator<Item = &Path> {
        let library =
            self.package.targets.iter().filter(|it| it.is_lib() && self.is_whole_package());
        [&self.target].into_iter().chain(library).map(|it| it.src_path.as_std_path())
    }
}

pub fn folder_of(package: &Package) -> &Path {
    package.manifest_path.parent().expect("a file is in a folder").as_ref()
}

pub fn write_with_folders(path: &Path, contents: &[u8]) -> Result<()> {
    fs::create_dir_all(path.with_file_name(""))
        .and_then(|()| fs::write(path, contents))
        .with_context(|| format!("cannot write {}", path.display()))
}
