//! Problem packages: the folders in which a contest keeps a problem's tests, limits and checker.
//!
//! A package matters in two ways. Its files say how each test is judged, which [`specs_of`] reads.
//! And it holds files that look like tests and are not, which the search for pairs must leave out.

mod domjudge;
mod kattis;
mod library_checker;
mod polygon;

use std::collections::hash_map::{Entry, HashMap};
use std::path::{Component, Path, PathBuf};

use anyhow::Result;

use crate::{read_answer, Spec};
pub use kattis::kattis_tolerance;

/// Gives the spec of one input of a package that has been opened.
type SpecReader = Box<dyn FnMut(&Path) -> Result<Spec>>;

/// One judge's way to lay out a package. All paths are from the package's root.
struct Format {
    /// A package has at least one of these files.
    manifests: &'static [&'static str],
    /// The folders that hold the tests.
    test_folders: &'static [&'static str],
    /// Folders that show the format even where no tests have been generated.
    other_folders: &'static [&'static str],
    /// Reads the settings of the package at a root.
    open: fn(&Path) -> Result<SpecReader>,
}

const FORMATS: [Format; 3] = [polygon::FORMAT, kattis::FORMAT, library_checker::FORMAT];

/// The files that stand beside a test, with its name and one of these extensions, are no tests. They
/// hold its settings, or show it in the statement.
const COMPANION_EXTENSIONS: [&str; 4] = ["statement", "download", "interaction", "yaml"];

/// What its package says about each of `inputs`. An input that is in no package has an empty spec.
pub fn specs_of<'a>(inputs: impl IntoIterator<Item = &'a Path>) -> Result<Vec<Spec>> {
    let mut readers = HashMap::new();
    let mut specs = Vec::new();
    for input in inputs {
        let Some((package, input)) = ProblemPackage::around_after_links(input) else {
            specs.push(Spec::default());
            continue;
        };
        let read_spec = match readers.entry(package.root.clone()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert((package.format.open)(&package.root)?),
        };
        specs.push(read_spec(&input)?);
    }
    Ok(specs)
}

/// A folder that is laid out in one of the known formats.
pub struct ProblemPackage {
    root: PathBuf,
    format: &'static Format,
}

impl ProblemPackage {
    /// The package that holds `file`, whose path is absolute and has no `..`.
    pub fn around(file: &Path) -> Option<Self> {
        file.ancestors().skip(1).find_map(|root| {
            let format = FORMATS.iter().find(|format| format.fits(root))?;
            Some(Self { root: root.into(), format })
        })
    }

    /// The package that holds `file`, whose path may have links and `..`, and the path of the file
    /// in that package.
    ///
    /// A link may lead into a package, but a package's own tests may be links that lead out of it.
    /// So links are followed from the left, and only until the path is that of a test.
    fn around_after_links(file: &Path) -> Option<(Self, PathBuf)> {
        let file = std::path::absolute(file).ok()?;
        let prefixes: Vec<&Path> = file.ancestors().collect();
        for prefix in prefixes.into_iter().rev() {
            let Some(path) = resolve_prefix(&file, prefix) else { continue };
            if let Some(package) = Self::around(&path).filter(|found| found.has_as_test(&path)) {
                return Some((package, path));
            }
        }

        // The file is no test, but it may be a pair that the user has put into the package.
        let path = resolve_prefix(&file, file.parent()?)?;
        Some((Self::around(&path)?, path))
    }

    /// Whether `file` is in one of the folders of tests.
    fn has_as_test(&self, file: &Path) -> bool {
        self.test_folders().any(|folder| file.starts_with(folder))
    }

    fn test_folders(&self) -> impl Iterator<Item = PathBuf> + '_ {
        self.format.test_folders.iter().map(|folder| self.root.join(folder))
    }

    /// Whether `file` is directly in the package's root.
    pub fn has_at_top(&self, file: &Path) -> bool {
        file.parent() == Some(&self.root)
    }

    /// Whether `file` is left out when `searched` is searched for pairs. Both paths are absolute.
    pub fn excludes(&self, file: &Path, searched: &Path) -> bool {
        if self.has_as_test(file) {
            return self.is_companion_of_test(file);
        }
        // If the search takes in a folder of tests, the only other files that count are those in the
        // package's root, which may be the user's own pairs. If it takes in none, the user has chosen
        // this folder on purpose, and every file counts.
        let searches_tests = self.test_folders().any(|folder| folder.starts_with(searched));
        searches_tests && !self.has_at_top(file)
    }

    /// Whether `file` belongs to a test, without being its input or its answer.
    fn is_companion_of_test(&self, file: &Path) -> bool {
        // Beside an `.ans` file, an `.out` file is the answer that the statement shows.
        let is_shown_answer = has_extension(file, "out") && file.with_extension("ans").exists();
        let mut folders = file.ancestors().skip(1).take_while(|&folder| folder != self.root);
        is_shown_answer
            || COMPANION_EXTENSIONS.iter().any(|extension| has_extension(file, extension))
            || folders.any(|folder| has_extension(folder, "files"))
    }
}

impl Format {
    /// Whether the folder `root` is a package of this format.
    fn fits(&self, root: &Path) -> bool {
        let mut folders = self.test_folders.iter().chain(self.other_folders);
        first_existing(root, self.manifests).is_some()
            && folders.any(|folder| root.join(folder).is_dir())
    }
}

/// The path of `file` with the links in its `prefix` followed. There is none if a `..` remains.
fn resolve_prefix(file: &Path, prefix: &Path) -> Option<PathBuf> {
    let rest = file.strip_prefix(prefix).ok()?;
    if rest.components().any(|part| part == Component::ParentDir) {
        return None;
    }
    Some(prefix.canonicalize().ok()?.join(rest).components().collect())
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension() == Some(extension.as_ref())
}

/// The first of these `places` that exists in the package at `root`.
fn first_existing(root: &Path, places: &[&str]) -> Option<PathBuf> {
    places.iter().map(|place| root.join(place)).find(|path| path.exists())
}

fn read_text(path: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&read_answer(path)?).into_owned())
}
