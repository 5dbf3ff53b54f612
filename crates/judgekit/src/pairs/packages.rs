//! Whole problem packages, which also hold files that look like tests and are not.

use std::fs;
use std::path::{Path, PathBuf};

use super::KattisSettings;

struct Format {
    /// The file by which the package is known.
    manifest: &'static str,
    tests: &'static [&'static str],
    /// Folders that show the format even where no tests have been generated.
    others: &'static [&'static str],
    /// Where its own checker may be, and the flag that takes such a program.
    checkers: &'static [&'static str],
    flag: &'static str,
}

const FORMATS: [Format; 3] = [
    // Polygon
    Format {
        manifest: "problem.xml",
        tests: &["tests"],
        others: &["statements", "statement-sections"],
        checkers: &["check.cpp", "files/check.cpp", "check.exe"],
        flag: "--checker",
    },
    // Kattis and ICPC
    Format {
        manifest: "problem.yaml",
        tests: &["data/sample", "data/secret"],
        others: &[],
        checkers: &["output_validator", "output_validators"],
        flag: "--output-validator",
    },
    // Library Checker
    Format {
        manifest: "info.toml",
        tests: &["in", "out"],
        others: &["gen"],
        checkers: &["checker.cpp"],
        flag: "--checker",
    },
];

pub struct Package {
    pub root: PathBuf,
    format: &'static Format,
}

impl Package {
    /// The package that holds the absolute path `file`.
    pub fn around(file: &Path) -> Option<Self> {
        file.ancestors().skip(1).find_map(|root| {
            let fits = |format: &&Format| {
                let mut folders = format.tests.iter().chain(format.others);
                root.join(format.manifest).is_file() && folders.any(|it| root.join(it).is_dir())
            };
            Some(Self { root: root.into(), format: FORMATS.iter().find(fits)? })
        })
    }

    /// Whether `file` is left out of a search of `folder`. Both paths are absolute.
    pub fn excludes(&self, file: &Path, folder: &Path) -> bool {
        let mut tests = self.format.tests.iter().map(|it| self.root.join(it));
        if tests.clone().any(|tests| file.starts_with(tests)) {
            // These are shown in the statement, or hold the settings and the files of a test.
            let has = |ending: &str| file.extension().is_some_and(|it| it == ending);
            let is_shown = has("out") && file.with_extension("ans").exists();
            let is_in_files = |it: &Path| it.extension().is_some_and(|it| it == "files");
            let mut folders = file.ancestors().skip(1).take_while(|&it| it != self.root);
            let is_beside = ["statement", "download", "interaction", "yaml"].into_iter().any(has);
            return is_shown || is_beside || folders.any(is_in_files);
        }
        // A pair at the top is the user's own. So is a folder that the user has asked for by name.
        file.parent() != Some(&self.root) && tests.any(|tests| tests.starts_with(folder))
    }

    pub fn is_kattis(&self) -> bool {
        self.format.manifest == "problem.yaml"
    }

    /// Where its own checker is, if it has one.
    pub fn checker(&self) -> Option<PathBuf> {
        self.format.checkers.iter().map(|it| self.root.join(it)).find(|it| it.exists())
    }

    /// What to tell a user whose solution fails on `input`, if the package has a judge of its own.
    pub fn advice(&self, input: &Path) -> Option<String> {
        let Format { manifest, flag, .. } = self.format;
        if fs::read_to_string(self.root.join(manifest)).is_ok_and(|it| it.contains("<interactor")) {
            return Some(
                "this package has an interactor; build it, and pass it with --interactor".into(),
            );
        }
        let is_interactive = KattisSettings::of(self, input).is_ok_and(|it| it.is_interactive);
        let job = if is_interactive { "has an interactor in" } else { "judges answers with" };
        let path = self.checker()?;
        Some(format!("this package {job} {}; build that, and pass it with {flag}", path.display()))
    }
}
