//! Finds *pairs*: inputs with their answers, in the layouts that contests publish.
//!
//! A search lists the files of a folder, tells from each path whether the file is an input or an
//! answer, and then gives each input the answer with the most similar path.

mod names;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};
use itertools::Itertools;
use walkdir::WalkDir;

use crate::package::ProblemPackage;
pub use names::ACCEPTED_NAMES;
use names::{DataFile, Role, KEYS};

const ARCHIVE_ENDINGS: [&str; 9] = ["zip", "7z", "rar", "tar", "gz", "tgz", "bz2", "xz", "zst"];

/// The depth of a search that goes through all subfolders.
const ANY_DEPTH: usize = usize::MAX;

/// An input and its answer.
#[derive(Clone)]
pub struct Pair {
    /// The input's path from the folder that was searched, less a final `.in`.
    pub name: String,
    /// Where the input is.
    pub input: PathBuf,
    /// Where the answer is. For an input with no answer, this is where the `.out` file belongs.
    pub answer: PathBuf,
}

/// What a folder holds.
#[derive(Default)]
pub struct Found {
    /// In natural order: 1, 2, 10.
    pub pairs: Vec<Pair>,
    /// The inputs that have no answer and do not end in `.in`. They may be no tests at all, so they
    /// are in `skipped` too. An `.in` file with no answer is in `pairs` instead.
    pub unanswered: Vec<Pair>,
    /// What looks like test data but will not run, and why.
    pub skipped: Vec<(PathBuf, String)>,
    /// The files that are in no known package, and whose names mark no input and no answer.
    pub unrecognised: Vec<PathBuf>,
}

/// Looks through a folder, its subfolders and its links, but not at hidden or macOS files. If
/// `path` is an input file, only that file's pair is found.
pub fn find(path: &Path) -> Result<Found> {
    if path.is_file() {
        ensure!(!is_archive(path), "{} is an archive; unpack it first", path.display());
        return Ok(Found { pairs: Vec::from_iter(pair_of(path)), ..Found::default() });
    }
    path.read_dir().with_context(|| format!("cannot read {}", path.display()))?;
    Ok(search(path, ANY_DEPTH))
}

/// The pair of the file `input`, whose answer is beside it, or in a folder beside its folder.
fn pair_of(input: &Path) -> Option<Pair> {
    let folder = std::path::absolute(input.with_file_name(".")).ok()?;
    let input = folder.join(input.file_name()?);
    let candidates = [1, 2].into_iter().filter_map(|depth| {
        let found = search(input.ancestors().nth(depth)?, depth);
        found.pairs.into_iter().chain(found.unanswered).find(|pair| pair.input == input)
    });
    candidates.find_or_first(|pair| pair.answer.exists())
}

fn search(folder: &Path, depth: usize) -> Found {
    let mut found = Found::default();
    let files = found.list_files(folder, depth);
    let mut data = found.classify(folder, files);

    // Only `pair_of` limits the depth. The user has named that input, so it is kept even if it lies
    // in a package's root with no answer.
    if depth != ANY_DEPTH {
        data.in_package_root.clear();
    }
    found.add_pairs(data);

    found.pairs.sort_by(|first, second| {
        alphanumeric_sort::compare_str(first.name.to_lowercase(), second.name.to_lowercase())
    });
    found
}

/// The test data among the files of a folder.
#[derive(Default)]
struct TestData {
    inputs: Vec<DataFile>,
    answers: Vec<DataFile>,
    /// The inputs in the root of a package. Without an answer, such a file is there for a picture or
    /// for a tool.
    in_package_root: HashSet<PathBuf>,
}

impl Found {
    /// The files in `folder` that are not hidden. What cannot be read is recorded as skipped.
    fn list_files(&mut self, folder: &Path, depth: usize) -> Vec<PathBuf> {
        let is_hidden = |path: &Path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            path != folder && (name.starts_with('.') || name.eq_ignore_ascii_case("__MACOSX"))
        };
        let walk = WalkDir::new(folder).max_depth(depth).follow_links(true).sort_by_file_name();

        let mut files = Vec::new();
        for entry in walk.into_iter().filter_entry(|entry| !is_hidden(entry.path())) {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) => files.push(entry.into_path()),
                Err(error) => {
                    // An error with no such cause is a link back to a folder that is being searched.
                    let Some(cause) = error.io_error() else { continue };
                    let path = error.path().unwrap_or(folder);
                    if is_hidden(path) {
                        continue;
                    }
                    if path.is_symlink() && DataFile::of(folder, path).is_some() {
                        // The pair of a broken link should fail, and not just be left out.
                        files.push(path.into());
                    } else {
                        self.skipped.push((path.into(), format!("cannot be read: {cause}")));
                    }
                }
            }
        }
        files
    }

    /// Picks the inputs and the answers out of the `files` of `folder`, and records the others.
    fn classify(&mut self, folder: &Path, files: Vec<PathBuf>) -> TestData {
        // A `..` in the folder's path would hide the package that the folder is in.
        let real_folder = folder.canonicalize().unwrap_or_else(|_| folder.into());
        let mut package_of_folder = HashMap::new();

        let mut data = TestData::default();
        for path in files {
            let real_path = real_folder.join(path.strip_prefix(folder).unwrap_or(&path));
            let package = package_of_folder
                .entry(real_path.with_file_name(""))
                .or_insert_with(|| ProblemPackage::around(&real_path))
                .as_ref();
            if package.is_some_and(|package| package.excludes(&real_path, &real_folder)) {
                continue;
            }
            if is_archive(&path) {
                self.skipped.push((path, "is an archive; unpack it first".into()));
                continue;
            }

            match DataFile::of(folder, &path) {
                Some(input) if input.role == Role::Input => {
                    if package.is_some_and(|package| package.has_at_top(&real_path)) {
                        data.in_package_root.insert(path);
                    }
                    data.inputs.push(input);
                }
                Some(answer) => data.answers.push(answer),
                None if package.is_none() => self.unrecognised.push(path),
                None => {}
            }
        }
        data
    }

    /// Joins the inputs and the answers into pairs, and records what is left over.
    fn add_pairs(&mut self, data: TestData) {
        let TestData { inputs, mut answers, in_package_root } = data;
        answers.sort_by_key(|answer| answer.role);
        let answer_indices = match_up(&inputs, &answers);

        for (input, answer_index) in inputs.into_iter().zip(&answer_indices) {
            let stem = without_in_extension(&input.name);
            let answer = match answer_index {
                Some(index) => answers[*index].path.clone(),
                None if in_package_root.contains(&input.path) => continue,
                None if stem.is_some() => input.path.with_extension("out"),
                None => {
                    self.add_unanswered(input);
                    continue;
                }
            };
            let name = stem.unwrap_or(&input.name).into();
            self.pairs.push(Pair { name, input: input.path, answer });
        }

        let used: HashSet<usize> = answer_indices.into_iter().flatten().collect();
        for (index, answer) in answers.into_iter().enumerate() {
            if !used.contains(&index) {
                let reason = "looks like an answer, but no input is left for it";
                self.skipped.push((answer.path, reason.into()));
            }
        }
    }

    fn add_unanswered(&mut self, input: DataFile) {
        let reason = "looks like an input, but has no answer";
        self.skipped.push((input.path.clone(), reason.into()));

        let mut answer = input.path.clone();
        answer.as_mut_os_string().push(".out");
        self.unanswered.push(Pair { name: input.name, input: input.path, answer });
    }
}

/// `name` without its final `.in`, if it has one.
fn without_in_extension(name: &str) -> Option<&str> {
    let (stem, extension) = name.rsplit_once('.')?;
    extension.eq_ignore_ascii_case("in").then_some(stem)
}

fn is_archive(path: &Path) -> bool {
    let Some(extension) = path.extension() else { return false };
    ARCHIVE_ENDINGS.iter().any(|ending| extension.eq_ignore_ascii_case(ending))
}

/// For each input, the index of its answer. Files are matched by their strictest key first, and
/// those that are left over by each looser key in turn.
fn match_up(inputs: &[DataFile], answers: &[DataFile]) -> Vec<Option<usize>> {
    let mut answer_indices = vec![None; inputs.len()];
    let mut unmatched = (0..answers.len()).collect_vec();
    for key in 0..KEYS {
        // Each list is in reverse order, so that `pop` gives the preferred answer.
        let keyed = unmatched.iter().rev().map(|&index| (&answers[index].keys[key], index));
        let mut answers_by_key: HashMap<&String, Vec<usize>> = keyed.into_group_map();

        for (input, answer_index) in inputs.iter().zip(&mut answer_indices) {
            if answer_index.is_none() {
                *answer_index = answers_by_key.get_mut(&input.keys[key]).and_then(Vec::pop);
            }
        }
        unmatched = answers_by_key.into_values().flatten().sorted().collect();
    }
    answer_indices
}
