//! Which folder of test data belongs to which problem.
//!
//! A problem's folder is either *short*, `testdata/NAME`, or *long*, `testdata/PACKAGE/NAME`. The
//! long form tells apart problems of one name in several packages.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use cargo_metadata::PackageId;
use itertools::Itertools;

use crate::{Problem, Workspace};

/// The folder of test data of each problem. A folder need not exist.
pub struct Folders<'a> {
    by_problem: HashMap<(&'a PackageId, &'a str, bool), PathBuf>,
}

impl<'a> Folders<'a> {
    pub fn of(&self, problem: &'a Problem) -> &Path {
        &self.by_problem[&key(problem)]
    }

    pub fn all(&self) -> impl Iterator<Item = &Path> {
        self.by_problem.values().map(PathBuf::as_path)
    }
}

/// No two problems have the same package, name and kind.
fn key(problem: &Problem) -> (&PackageId, &str, bool) {
    (&problem.package.id, &problem.target.name, problem.target.is_bin())
}

impl Workspace {
    pub fn test_data(&self) -> PathBuf {
        self.root().join("testdata")
    }

    /// The folder in `testdata` for the pairs of `problem`. The folder need not exist.
    pub fn pairs_of(&self, problem: &Problem) -> PathBuf {
        self.folders_in(&self.test_data()).of(problem).into()
    }

    /// The folders of all problems, if `top` takes the place of `testdata`.
    pub fn folders_in(&self, top: &Path) -> Folders<'_> {
        let groups = self
            .problems
            .iter()
            .into_group_map_by(|problem| (&problem.target.name, problem.target.is_bin()));

        let mut by_problem = HashMap::new();
        for namesakes in groups.values() {
            for &problem in namesakes {
                let package_is_a_problem = groups.contains_key(&(&problem.package.name, true));
                let folder = if has_short_folder(problem, namesakes, package_is_a_problem, top) {
                    short_folder(problem, top)
                } else {
                    long_folder(problem, top)
                };
                by_problem.insert(key(problem), folder);
            }
        }
        Folders { by_problem }
    }
}

/// `namesakes` are all problems that have the name of `problem`, with `problem` itself.
fn has_short_folder(
    problem: &Problem,
    namesakes: &[&Problem],
    package_is_a_problem: bool,
    top: &Path,
) -> bool {
    if problem.is_whole_package() {
        return true;
    }
    let short_exists = short_folder(problem, top).exists();
    let lacks_long =
        |other: &Problem| other.is_whole_package() || !long_folder(other, top).exists();
    if namesakes.len() == 1 {
        return short_exists || lacks_long(problem) || package_is_a_problem;
    }

    // The short folder was made before the namesakes came. It belongs to the one problem that has
    // no long folder. If several have none, it could be either's, and so it is nobody's.
    short_exists
        && lacks_long(problem)
        && namesakes.iter().filter(|other| lacks_long(other)).count() == 1
}

fn short_folder(problem: &Problem, top: &Path) -> PathBuf {
    top.join(&problem.target.name)
}

fn long_folder(problem: &Problem, top: &Path) -> PathBuf {
    top.join(&problem.package.name).join(&problem.target.name)
}
