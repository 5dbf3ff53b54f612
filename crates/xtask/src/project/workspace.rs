//! The workspace and its problems.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};
use cargo_metadata::{Metadata, MetadataCommand, Package, Target};
use itertools::Itertools;
use judgekit::Settings;

pub struct Workspace {
    metadata: Metadata,
    problems: Vec<Problem>,
}

/// A binary target, or an example that the user names.
pub struct Problem {
    /// The target's name, or `PACKAGE/TARGET` where that would be ambiguous.
    pub name: String,
    pub package: Package,
    pub target: Target,
}

impl Workspace {
    /// The workspace that `cargo run` started this from, or else that of the current folder.
    pub fn find() -> Result<Self> {
        let folder = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_else(|| ".".into());
        let metadata = MetadataCommand::new().current_dir(folder).no_deps().exec()?;
        let packages = metadata.packages.iter().filter(|it| it.name != env!("CARGO_PKG_NAME"));
        let targets =
            packages.flat_map(|package| package.targets.iter().map(move |it| (package, it)));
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
            Problem { name, package: package.clone(), target: target.clone() }
        });
        let problems =
            problems.sorted_by_key(|it| (!it.target.is_bin(), it.name.clone())).collect();
        Ok(Self { metadata, problems })
    }

    pub fn root(&self) -> &Path {
        self.metadata.workspace_root.as_ref()
    }

    pub fn packages(&self) -> &[Package] {
        &self.metadata.packages
    }

    /// Writes the file `name` below the target folder, and returns its path.
    pub fn save(&self, name: &Path, contents: &[u8]) -> Result<PathBuf> {
        let path = self.metadata.target_directory.as_std_path().join(name);
        write_with_folders(&path, contents)?;
        Ok(path)
    }

    /// A path as messages show it: from the root, if it lies within.
    pub fn shorten<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(self.root()).unwrap_or(path)
    }

    /// Every binary, but for this program.
    pub fn problems(&self) -> Vec<&Problem> {
        self.problems.iter().filter(|problem| problem.target.is_bin()).collect()
    }

    pub fn problem(&self, name: &str) -> Result<&Problem> {
        self.problems.iter().find(|problem| problem.name == name).with_context(|| {
            let known = self.problems().iter().map(|problem| &problem.name).join(", ");
            format!("unknown problem `{name}`; the problems are: {known}")
        })
    }

    /// The named problems, or all of them if there is no name.
    pub fn select(&self, names: &[String], has_rival: bool) -> Result<Vec<&Problem>> {
        let mut problems = match names {
            [] => self.problems(),
            _ => names.iter().unique().map(|name| self.problem(name)).try_collect()?,
        };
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

    pub fn fixtures(&self, problem: &Problem) -> PathBuf {
        self.root().join("testdata").join(&problem.name)
    }
}

impl Problem {
    /// The folder of its package.
    pub fn folder(&self) -> &Path {
        self.package.manifest_path.parent().expect("a file is in a folder").as_ref()
    }

    pub fn settings(&self) -> Result<Settings> {
        Settings::of_crate(self.folder(), &self.target.name)
    }

    /// Whether it has its package's name. Then the package's library is its own code.
    pub fn is_whole_package(&self) -> bool {
        self.target.name == self.package.name
    }
}

pub fn write_with_folders(path: &Path, contents: &[u8]) -> Result<()> {
    fs::create_dir_all(path.with_file_name(""))
        .and_then(|()| fs::write(path, contents))
        .with_context(|| format!("cannot write {}", path.display()))
}
