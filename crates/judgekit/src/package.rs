//! Whole problem packages, which also hold files that look like tests and are not.

use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{ensure, Result};

use crate::{kattis, Spec};

struct Format {
    /// The file by which the package is known.
    manifest: &'static str,
    tests: &'static [&'static str],
    /// Folders that show the format even where no tests have been generated.
    others: &'static [&'static str],
    /// Where its own checker may be.
    checkers: &'static [&'static str],
}

const FORMATS: [Format; 3] = [
    // Polygon
    Format {
        manifest: "problem.xml",
        tests: &["tests"],
        others: &["statements", "statement-sections"],
        checkers: &["check.cpp", "files/check.cpp", "check.exe"],
    },
    // Kattis and ICPC
    Format {
        manifest: "problem.yaml",
        tests: &["data/sample", "data/secret"],
        others: &[],
        checkers: &["output_validator", "output_validators"],
    },
    // Library Checker
    Format {
        manifest: "info.toml",
        tests: &["in", "out"],
        others: &["gen"],
        checkers: &["checker.cpp"],
    },
];

/// What the package of `input` asks of a judge, if it is in one.
pub fn spec_of(input: &Path) -> Result<Option<Spec>> {
    Package::of(input).map(|(package, input)| package.spec(&input)).transpose()
}

pub struct Package {
    root: PathBuf,
    format: &'static Format,
}

impl Package {
    /// The package that `file` is really in, and the path of the file there.
    fn of(file: &Path) -> Option<(Self, PathBuf)> {
        let file = std::path::absolute(file).ok()?;
        // A link may lead into a package, but a package's own tests may be links too. So links are
        // followed from the left, only until the path is that of a test.
        let resolved = |start: &Path| {
            let rest = file.strip_prefix(start).ok()?;
            let is_plain = rest.components().all(|it| it != Component::ParentDir);
            Some(start.canonicalize().ok()?.join(rest).components().collect::<PathBuf>())
                .filter(|_| is_plain)
        };
        let with_package = |path: PathBuf| Some((Self::around(&path)?, path));
        let starts: Vec<&Path> = file.ancestors().collect();
        let mut found = starts.into_iter().rev().filter_map(resolved).filter_map(with_package);
        found
            .find(|(package, path)| package.has_among_tests(path))
            .or_else(|| with_package(resolved(file.parent()?)?))
    }

    /// The package that holds `file`, whose path is absolute and has no `..`.
    pub fn around(file: &Path) -> Option<Self> {
        file.ancestors().skip(1).find_map(|root| {
            let fits = |format: &&Format| {
                let mut folders = format.tests.iter().chain(format.others);
                root.join(format.manifest).is_file() && folders.any(|it| root.join(it).is_dir())
            };
            Some(Self { root: root.into(), format: FORMATS.iter().find(fits)? })
        })
    }

    fn has_among_tests(&self, file: &Path) -> bool {
        self.format.tests.iter().any(|it| file.starts_with(self.root.join(it)))
    }

    pub fn has_at_top(&self, file: &Path) -> bool {
        file.parent() == Some(&self.root)
    }

    /// Whether `file` is left out of a search of `folder`. Both paths are absolute.
    pub fn excludes(&self, file: &Path, folder: &Path) -> bool {
        if self.has_among_tests(file) {
            // These are shown in the statement, or hold the settings and the files of a test.
            let has = |ending: &str| file.extension().is_some_and(|it| it == ending);
            let is_shown = has("out") && file.with_extension("ans").exists();
            let is_in_files = |it: &Path| it.extension().is_some_and(|it| it == "files");
            let mut folders = file.ancestors().skip(1).take_while(|&it| it != self.root);
            let is_beside = ["statement", "download", "interaction", "yaml"].into_iter().any(has);
            return is_shown || is_beside || folders.any(is_in_files);
        }
        // A whole pair at the top is the user's own. So is a folder that is asked for by name.
        let mut tests = self.format.tests.iter().map(|it| self.root.join(it));
        !self.has_at_top(file) && tests.any(|tests| tests.starts_with(folder))
    }

    fn spec(&self, input: &Path) -> Result<Spec> {
        let checker =
            self.format.checkers.iter().map(|it| self.root.join(it)).find(|it| it.exists());
        let mut spec = Spec::default();
        if self.format.manifest == "problem.yaml" {
            spec = kattis::spec(&self.root, input)?;
        } else {
            let text = fs::read(self.root.join(self.format.manifest))?;
            let has = |word: &str| String::from_utf8_lossy(&text).contains(word);
            ensure!(
                !has("run-count=") || has(r#"run-count="1""#),
                "cannot judge a Polygon problem whose `run-count` is above 1"
            );
            spec.validation.is_custom = checker.is_some() || has("<checker");
            spec.validation.is_interactive = has("<interactor");
        }
        let is_the_judge = spec.flags.is_some() || !spec.validation.is_interactive;
        let place = checker.filter(|_| is_the_judge).unwrap_or(self.root.clone());
        Ok(Spec { own_judge: format!(" in {}", place.display()), ..spec })
    }
}
