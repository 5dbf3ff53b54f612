//! A Cargo workspace and the problems in it, as `cargo metadata` describes them.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};

use anyhow::{Context, Result};
use cargo_metadata::{MetadataCommand, Package, Target};
use itertools::Itertools;

use crate::{Profile, Settings};

/// A Cargo project. The default value stands for a folder that has no project.
#[derive(Default)]
pub struct Workspace {
    root: PathBuf,
    pub(crate) target_folder: PathBuf,
    packages: Vec<Package>,
    /// The profile for building a program that a command names, such as a checker.
    pub helper_profile: Profile,
    /// Whether the packages are built without their default features.
    pub has_no_default_features: bool,
    /// The binaries and then the examples, each in the order of their names.
    pub(crate) programs: Vec<Problem>,
}

/// A binary target, or an example that the user names.
pub struct Problem {
    /// The target's name, or `PACKAGE/TARGET` if several packages have a target of that name.
    pub name: String,
    /// A package lists all its targets, which may be thousands, so its problems share one copy.
    pub package: Arc<Package>,
    pub target: Target,
}

impl Workspace {
    /// Asks Cargo for the workspace that `cargo run` started this program from.
    ///
    /// For an installed program, the workspace is the one around `problem`, if `problem` is the
    /// path of a source file, and otherwise the one around the current folder.
    pub fn find(problem: Option<&String>) -> Result<Self> {
        let folder = match env::var_os("CARGO_MANIFEST_DIR") {
            Some(folder) => PathBuf::from(folder),
            None => problem.and_then(|name| folder_of_source(name)).unwrap_or(".".into()),
        };
        let metadata = MetadataCommand::new().current_dir(folder).no_deps().exec()?;

        Ok(Self {
            root: metadata.workspace_root.into(),
            target_folder: metadata.target_directory.into(),
            programs: programs_of(&metadata.packages),
            packages: metadata.packages,
            ..Self::default()
        })
    }

    /// The example called `name` in the package of `problem`.
    pub fn example(&self, problem: &Problem, name: &str) -> Option<&Problem> {
        self.programs
            .iter()
            .filter(|other| other.target.is_example() && other.target.name == name)
            .find(|example| example.package.id == problem.package.id)
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn packages(&self) -> &[Package] {
        &self.packages
    }

    /// The folder that Cargo builds in, usually `target`. It need not exist.
    pub fn target_folder(&self) -> &Path {
        &self.target_folder
    }

    /// Writes the file `name` below the target folder, and returns its path.
    pub fn save(&self, name: &Path, contents: &[u8]) -> Result<PathBuf> {
        let path = self.target_folder.join(name);
        write_with_folders(&path, contents)?;
        Ok(path)
    }

    /// A path as messages show it: relative to the root, if it lies below the root.
    pub fn shorten<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(self.root()).unwrap_or(path)
    }

    /// Every binary, except xtask itself. An example is a problem only when the user names it.
    pub fn problems(&self) -> Vec<&Problem> {
        self.programs.iter().filter(|problem| problem.target.is_bin()).collect()
    }

    /// A problem called `binary` in the package whose folder is `folder`. The package need not
    /// have such a target, so the result serves only to read settings.
    pub fn placeholder_for_settings(&self, folder: &Path, binary: &str) -> Option<Problem> {
        let package = self.packages.iter().find(|package| folder_of(package) == folder)?;
        let mut target = package.targets.first()?.clone();
        target.name = binary.into();
        Some(Problem { name: binary.into(), package: package.clone().into(), target })
    }
}

/// The folder that holds `name`, if `name` is the path of a Rust source file.
fn folder_of_source(name: &str) -> Option<PathBuf> {
    if !name.ends_with(".rs") {
        return None;
    }
    Some(fs::canonicalize(name).ok()?.with_file_name(""))
}

/// The binaries and the examples of `packages`, each with a name that tells it from the others.
fn programs_of(packages: &[Package]) -> Vec<Problem> {
    let mut problems = Vec::new();
    for package in packages.iter().filter(|package| package.name != "xtask") {
        let package = Arc::new(package.clone());
        for target in &package.targets {
            if target.is_bin() || target.is_example() {
                let name = target.name.clone();
                problems.push(Problem { name, package: package.clone(), target: target.clone() });
            }
        }
    }

    let name_and_kind = |problem: &Problem| (problem.name.clone(), problem.target.is_bin());
    let counts = problems.iter().counts_by(name_and_kind);
    for problem in &mut problems {
        if counts[&name_and_kind(problem)] > 1 && !problem.is_whole_package() {
            problem.name = problem.name_with_package();
        }
    }

    problems.sort_by_cached_key(|problem| (problem.target.is_example(), problem.name.clone()));
    problems
}

impl Problem {
    /// The folder of the problem's package.
    pub fn folder(&self) -> &Path {
        folder_of(&self.package)
    }

    /// The problem's name in the form `PACKAGE/TARGET`.
    pub fn name_with_package(&self) -> String {
        format!("{}/{}", self.package.name, self.target.name)
    }

    pub fn settings(&self) -> Result<Settings> {
        Settings::of(&self.package, &self.target.name)
    }

    /// Whether the problem has its package's name. If so, the package's library is part of the
    /// solution, and not a library that several problems share.
    pub fn is_whole_package(&self) -> bool {
        self.target.name == self.package.name
    }

    /// The root file of each crate of the solution: the binary's, and then maybe the library's.
    pub fn own_roots(&self) -> impl Iterator<Item = &Path> {
        let mut targets = vec![&self.target];
        if self.is_whole_package() {
            targets.extend(self.package.targets.iter().filter(|target| target.is_lib()));
        }
        targets.into_iter().map(|target| target.src_path.as_std_path())
    }
}

/// The folder that holds the manifest of `package`.
pub fn folder_of(package: &Package) -> &Path {
    package.manifest_path.parent().expect("a file is in a folder").as_ref()
}

/// Writes a file, and first makes the folders above it.
pub fn write_with_folders(path: &Path, contents: &[u8]) -> Result<()> {
    fs::create_dir_all(path.with_file_name(""))
        .and_then(|()| fs::write(path, contents))
        .with_context(|| format!("cannot write {}", path.display()))
}
