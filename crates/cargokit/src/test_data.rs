//! Which folder of test data belongs to which problem.
//!
//! A problem's folder is either *short*, `testdata/NAME`, or *long*, `testdata/PACKAGE/NAME`. The
//! long form tells apart problems of one name in several packages, and wins whenever it exists.
//! Only a problem that has its package's name always uses the short form.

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
            .programs
            .iter()
            .into_group_map_by(|problem| (&problem.target.name, problem.target.is_bin()));

        let mut by_problem = HashMap::new();
        for namesakes in groups.values() {
            for &problem in namesakes {
                by_problem.insert(key(problem), folder_among(namesakes, problem, top));
            }
        }
        Folders { by_problem }
    }
}

/// The folder of `problem`, which is one of the `namesakes`: all the problems of its name.
fn folder_among(namesakes: &[&Problem], problem: &Problem, top: &Path) -> PathBuf {
    let short = short_folder(problem, top);
    let long = long_folder(problem, top);
    // A problem that has its package's name has no long folder: `testdata/a/a` is a part of its pairs.
    let has_long = |other: &Problem| !other.is_whole_package() && long_folder(other, top).is_dir();
    if has_long(problem) {
        return long;
    }
    if problem.is_whole_package() || namesakes.len() == 1 {
        return short;
    }

    // The short folder was made before the namesakes came. It belongs to the one problem that has
    // no long folder. If several have none, it could be either's, and so it is nobody's.
    let claimants = namesakes.iter().filter(|other| !has_long(other));
    if short.exists() && claimants.count() == 1 {
        short
    } else {
        long
    }
}

fn short_folder(problem: &Problem, top: &Path) -> PathBuf {
    top.join(&problem.target.name)
}

fn long_folder(problem: &Problem, top: &Path) -> PathBuf {
    top.join(&problem.package.name).join(&problem.target.name)
}
