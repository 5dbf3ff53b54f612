//! Finds inputs and their answers, in the layouts that contests publish.

mod half;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};
use itertools::Itertools;
use walkdir::WalkDir;

use half::{Half, Side};

const ARCHIVE_ENDINGS: [&str; 9] = ["zip", "7z", "rar", "tar", "gz", "tgz", "bz2", "xz", "zst"];

/// An input and its answer.
pub struct Pair {
    /// The input's path from the folder that was searched, less a final `.in`.
    pub name: String,
    /// Where the input is.
    pub input: PathBuf,
    /// Where the answer is. For a `.in` file that has none, it is where `.out` should be.
    pub answer: PathBuf,
}

/// What a folder holds.
#[derive(Default)]
pub struct Found {
    /// In natural order: 1, 2, 10.
    pub pairs: Vec<Pair>,
    /// What looks like test data but will not run, and why.
    pub skipped: Vec<(PathBuf, String)>,
}

/// Looks through `folder`, its subfolders and its links, but not at hidden or macOS files.
pub fn find(folder: &Path) -> Result<Found> {
    let shown = folder.display();
    ensure!(!(folder.is_file() && is_archive(folder)), "{shown} is an archive; unpack it first");
    folder.read_dir().with_context(|| format!("cannot read {shown}"))?;

    let mut found = Found::default();
    let (mut inputs, mut answers) = (Vec::new(), Vec::new());
    for path in files(folder, &mut found.skipped) {
        if is_archive(&path) {
            found.skipped.push((path, "is an archive; unpack it first".into()));
        } else if let Some(half) = Half::of(folder, path) {
            if half.side == Side::Input { &mut inputs } else { &mut answers }.push(half);
        }
    }
    answers.sort_by_key(|half| half.side);
    let partners = match_up(&inputs, &answers);

    let mut is_used = vec![false; answers.len()];
    for (Half { name, path: input, .. }, partner) in inputs.into_iter().zip(partners) {
        let stem = name.rsplit_once('.').filter(|(_, ending)| ending.eq_ignore_ascii_case("in"));
        let answer = match partner {
            Some(index) => {
                is_used[index] = true;
                answers[index].path.clone()
            }
            None if stem.is_some() => input.with_extension("out"),
            None => {
                found.skipped.push((input, "looks like an input, but has no answer".into()));
                continue;
            }
        };
        found.pairs.push(Pair { name: stem.map_or(&*name, |it| it.0).into(), input, answer });
    }
    for (half, _) in answers.into_iter().zip(is_used).filter(|&(_, is_used)| !is_used) {
        found.skipped.push((half.path, "looks like an answer, but no input is left for it".into()));
    }
    found.pairs.sort_by(|a, b| {
        alphanumeric_sort::compare_str(a.name.to_lowercase(), b.name.to_lowercase())
    });
    Ok(found)
}

fn files(folder: &Path, skipped: &mut Vec<(PathBuf, String)>) -> Vec<PathBuf> {
    let is_hidden = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        path != folder && (name.starts_with('.') || name.eq_ignore_ascii_case("__MACOSX"))
    };
    let mut files = Vec::new();
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    for entry in walk.into_iter().filter_entry(|entry| !is_hidden(entry.path())) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => files.push(entry.into_path()),
            // Without an `io_error`, it is a link back to a folder that is being searched.
            Err(error) => match (error.path().unwrap_or(folder), error.io_error()) {
                (path, Some(cause)) if !is_hidden(path) => match Half::of(folder, path.into()) {
                    // Its pair should fail, and not just be left out.
                    Some(half) if path.is_symlink() => files.push(half.path),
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
fn match_up(inputs: &[Half], answers: &[Half]) -> Vec<Option<usize>> {
    let mut partners = vec![None; inputs.len()];
    let mut unmatched = (0..answers.len()).collect_vec();
    for looseness in 0..2 {
        let keyed = unmatched.iter().rev().map(|&index| (&answers[index].keys[looseness], index));
        let mut waiting: HashMap<_, Vec<usize>> = keyed.into_group_map();
        for (input, partner) in inputs.iter().zip(&mut partners).filter(|it| it.1.is_none()) {
            *partner = waiting.get_mut(&input.keys[looseness]).and_then(Vec::pop);
        }
        unmatched = waiting.into_values().flatten().sorted().collect();
    }
    partners
}
