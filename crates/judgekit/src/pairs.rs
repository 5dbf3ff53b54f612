//! Finds inputs and their answers, in the layouts that contests publish.

mod names;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};
use itertools::Itertools;
use walkdir::WalkDir;

use crate::package::Package;
pub use names::ACCEPTED_NAMES;
use names::{DataFile, Role};

const ARCHIVE_ENDINGS: [&str; 9] = ["zip", "7z", "rar", "tar", "gz", "tgz", "bz2", "xz", "zst"];

/// An input and its answer.
#[derive(Clone)]
pub struct Pair {
    /// The input's path from the folder that was searched, less a final `.in`.
    pub name: String,
    /// Where the input is.
    pub input: PathBuf,
    /// Where the answer is. For an input that has none, it is where `.out` should be.
    pub answer: PathBuf,
}

/// What a folder holds.
#[derive(Default)]
pub struct Found {
    /// In natural order: 1, 2, 10.
    pub pairs: Vec<Pair>,
    /// The inputs with no answer, other than `.in` files. Their names may have misled, so they are
    /// in `skipped` too.
    pub unanswered: Vec<Pair>,
    /// What looks like test data but will not run, and why.
    pub skipped: Vec<(PathBuf, String)>,
    /// The files that are in no known package, and whose names mark no input and no answer.
    pub unrecognised: Vec<PathBuf>,
}

/// Looks through a folder, its subfolders and its links, but not at hidden or macOS files. If
/// `path` is an input file, it finds just that pair.
pub fn find(path: &Path) -> Result<Found> {
    let shown = path.display();
    if !path.is_file() {
        path.read_dir().with_context(|| format!("cannot read {shown}"))?;
        return Ok(search(path, usize::MAX));
    }
    ensure!(!is_archive(path), "{shown} is an archive; unpack it first");
    // The answer is beside the input, or in a folder beside the input's folder.
    let file = absolute(&path.with_file_name(".")).join(path.file_name().unwrap_or_default());
    let pairs = (1..=2).filter_map(|depth| {
        let found = search(file.ancestors().nth(depth)?, depth);
        found.pairs.into_iter().chain(found.unanswered).find(|pair| pair.input == file)
    });
    let pair = pairs.find_or_first(|pair| pair.answer.exists());
    Ok(Found { pairs: pair.into_iter().collect(), ..Found::default() })
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.into())
}

fn search(folder: &Path, depth: usize) -> Found {
    let (mut found, mut packages) = (Found::default(), HashMap::new());
    let (mut inputs, mut answers, mut strays) = (Vec::new(), Vec::new(), Vec::new());
    // This resolves `..`, which would hide the package that the folder is in.
    let top = folder.canonicalize().unwrap_or_else(|_| folder.into());
    for path in files(folder, depth, &mut found.skipped) {
        let file = top.join(path.strip_prefix(folder).unwrap_or(&path));
        let package =
            packages.entry(file.with_file_name("")).or_insert_with(|| Package::around(&file));
        match DataFile::of(folder, &path) {
            _ if package.as_ref().is_some_and(|it| it.excludes(&file, &top)) => {}
            _ if is_archive(&path) => {
                found.skipped.push((path, "is an archive; unpack it first".into()))
            }
            Some(input @ DataFile { role: Role::Input, .. }) => {
                let is_at_top = package.as_ref().is_some_and(|it| it.has_at_top(&file));
                strays.extend((is_at_top && depth == usize::MAX).then_some(path));
                inputs.push(input)
            }
            Some(answer) => answers.push(answer),
            None => found.unrecognised.extend(package.is_none().then_some(path)),
        }
    }
    answers.sort_by_key(|answer| answer.role);
    let partners = match_up(&inputs, &answers);

    let mut is_used = vec![false; answers.len()];
    for (DataFile { name, path: input, .. }, partner) in inputs.into_iter().zip(partners) {
        let stem = name.rsplit_once('.').filter(|(_, ending)| ending.eq_ignore_ascii_case("in"));
        let answer = match partner {
            Some(index) => {
                is_used[index] = true;
                answers[index].path.clone()
            }
            // An input beside a package's manifest may be there for a picture or for a tool.
            None if strays.contains(&input) => continue,
            None if stem.is_some() => input.with_extension("out"),
            None => {
                found
                    .skipped
                    .push((input.clone(), "looks like an input, but has no answer".into()));
                let answer = input
                    .with_file_name(format!("{}.out", name.rsplit('/').next().unwrap_or(&name)));
                found.unanswered.push(Pair { name, input, answer });
                continue;
            }
        };
        found.pairs.push(Pair { name: stem.map_or(&*name, |it| it.0).into(), input, answer });
    }
    for (answer, _) in answers.into_iter().zip(is_used).filter(|&(_, is_used)| !is_used) {
        found
            .skipped
            .push((answer.path, "looks like an answer, but no input is left for it".into()));
    }
    found.pairs.sort_by(|a, b| {
        alphanumeric_sort::compare_str(a.name.to_lowercase(), b.name.to_lowercase())
    });
    found
}

fn files(folder: &Path, depth: usize, skipped: &mut Vec<(PathBuf, String)>) -> Vec<PathBuf> {
    let is_hidden = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        path != folder && (name.starts_with('.') || name.eq_ignore_ascii_case("__MACOSX"))
    };
    let mut files = Vec::new();
    let walk = WalkDir::new(folder).max_depth(depth).follow_links(true).sort_by_file_name();
    for entry in walk.into_iter().filter_entry(|entry| !is_hidden(entry.path())) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => files.push(entry.into_path()),
            // Without an `io_error`, it is a link back to a folder that is being searched.
            Err(error) => match (error.path().unwrap_or(folder), error.io_error()) {
                (path, Some(cause)) if !is_hidden(path) => match DataFile::of(folder, path) {
                    // Its pair should fail, and not just be left out.
                    Some(link) if path.is_symlink() => files.push(link.path),
                    _ => skipped.push((path.into(), format!("cannot be read: {cause}"))),
                },
                _ => {}
            },
        }
    }
    files
}

fn is_archive(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| ARCHIVE_ENDINGS.iter().any(|end| it.eq_ignore_ascii_case(end)))
}

/// The index of each input's answer. Names that match exactly are paired first.
fn match_up(inputs: &[DataFile], answers: &[DataFile]) -> Vec<Option<usize>> {
    let mut partners = vec![None; inputs.len()];
    let mut unmatched = (0..answers.len()).collect_vec();
    for looseness in 0..inputs.first().map_or(0, |input| input.keys.len()) {
        let keyed = unmatched.iter().rev().map(|&index| (&answers[index].keys[looseness], index));
        let mut waiting: HashMap<_, Vec<usize>> = keyed.into_group_map();
        for (input, partner) in inputs.iter().zip(&mut partners).filter(|it| it.1.is_none()) {
            *partner = waiting.get_mut(&input.keys[looseness]).and_then(Vec::pop);
        }
        unmatched = waiting.into_values().flatten().sorted().collect();
    }
    partners
}
