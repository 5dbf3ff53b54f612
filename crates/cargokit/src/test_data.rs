//! Which folder of test data is which problem's.
//!
//! That is `NAME`, or `PACKAGE/NAME` if several packages have a problem of that name. A problem keeps
//! the folder that it has when a namesake comes or goes.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::{Problem, Workspace};

impl Workspace {
    pub fn test_data(&self) -> PathBuf {
        self.root().join("testdata")
    }

    /// The folder for the pairs of `problem` in `testdata`. It need not exist.
    pub fn pairs_of(&self, problem: &Problem) -> PathBuf {
        let mut folders = self.folders_in(&self.test_data()).into_iter();
        let own = folders.find(|(it, _)| std::ptr::eq(*it, problem));
        own.map_or_else(|| self.test_data().join(&problem.name), |(_, folder)| folder)
    }

    /// Each problem with its folder below `top`.
    pub fn folders_in(&self, top: &Path) -> Vec<(&Problem, PathBuf)> {
        let namesakes =
            self.problems.iter().into_group_map_by(|it| (&it.target.name, it.target.is_bin()));
        let long = |it: &Problem| top.join(&it.package.name).join(&it.target.name);
        // Of several namesakes, only one that alone lacks a long folder can claim the short one.
        let lacks_long = |it: &&&Problem| it.is_whole_package() || !long(it).exists();
        let claims =
            namesakes.values().filter_map(|all| all.iter().filter(lacks_long).exactly_one().ok());
        let claims: HashSet<_> = claims.map(|it| &it.name).collect();
        let folder = |problem: &Problem| {
            let short = top.join(&problem.target.name);
            let rivals = &namesakes[&(&problem.target.name, problem.target.is_bin())];
            let is_short = match rivals[..] {
                _ if problem.is_whole_package() => true,
                // A subfolder of another problem's folder is that problem's.
                [_] => {
                    short.exists()
                        || !long(problem).exists()
                        || namesakes.contains_key(&(&problem.package.name, true))
                }
                _ => short.exists() && claims.contains(&problem.name),
            };
            if is_short {
                short
            } else {
                long(problem)
            }
        };
        self.problems.iter().map(|problem| (problem, folder(problem))).collect()
    }
}
