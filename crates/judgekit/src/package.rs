//! Whole problem packages, which also hold files that look like tests and are not.

mod domjudge;
mod kattis;
mod library_checker;
mod polygon;
mod yaml;

use std::collections::hash_map::{Entry, HashMap};
use std::path::{Component, Path, PathBuf};

use anyhow::Result;

use crate::{read_answer, Spec};
pub use kattis::default_rule;

/// Says what a package asks of a judge for one of its inputs.
type Reader = Box<dyn FnMut(&Path) -> Result<Spec>>;

struct Format {
    /// The package is known by any of these files.
    manifests: &'static [&'static str],
    tests: &'static [&'static str],
    /// Folders that show the format even where no tests have been generated.
    others: &'static [&'static str],
    /// Reads the settings of the package in a folder.
    open: fn(&Path) -> Result<Reader>,
}

const FORMATS: [Format; 3] = [polygon::FORMAT, kattis::FORMAT, library_checker::FORMAT];

/// What its package asks of a judge for each of `inputs`. One that is in none has the default.
pub fn specs_of<'a>(inputs: impl IntoIterator<Item = &'a Path>) -> Result<Vec<Spec>> {
    let mut readers = HashMap::new();
    let spec_of = |input| {
        let Some((package, input)) = Package::of(input) else { return Ok(Spec::default()) };
        let read = match readers.entry(package.root.clone()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert((package.format.open)(&package.root)?),
        };
        read(&input)
    };
    inputs.into_iter().map(spec_of).collect()
}

/// The first of these `places` in the package at `root` that exists.
fn first_of(root: &Path, places: &[&str]) -> Option<PathBuf> {
    places.iter().map(|it| root.join(it)).find(|it| it.exists())
}

fn read_text(path: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&read_answer(path)?).into_owned())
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
                first_of(root, format.manifests).is_some()
                    && folders.any(|it| root.join(it).is_dir())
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
}
