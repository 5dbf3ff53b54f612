//! What a file's path says about it: whether it is an input or an answer, and of which pair.

use std::path::{Path, PathBuf};

use itertools::Itertools;

/// Where in a path a mark stands.
enum Place {
    /// After a dot: `1.in`, `NAME.in.1`.
    Extension,
    /// The same, with a number after it: `a.in1`.
    NumberedExtension,
    /// As the name of a folder: `in/1`.
    Folder,
    /// At the start of the file's name: `input1.txt`.
    Prefix,
    /// The same, if no letter follows: `in1.txt`, but not `index.html`.
    FirstWord,
    /// Anywhere in the file's name: `ts1_input.txt`.
    Anywhere,
}

/// The marks of an input and of an answer. The first row that fits a path decides which it is.
/// Where an input has several answers, an earlier mark is preferred.
const MARKS: [(Place, &[&str], &[&str]); 7] = [
    (Place::Extension, &["in"], &["out", "ans", "sol", "a"]),
    (Place::Folder, &["in", "input"], &["out", "output"]),
    (Place::Prefix, &["input"], &["output"]),
    (Place::Extension, &["inp", "dat"], &["ok", "diff"]),
    (Place::FirstWord, &["in", "i"], &["ans", "out", "o"]),
    (Place::Anywhere, &["_input"], &["_output"]),
    (Place::NumberedExtension, &["in"], &["ans", "out"]),
];

/// The marks, as a message shows them.
pub const ACCEPTED_NAMES: &str = "NAME.in with NAME.out, .ans, .sol or .ok; 01 with 01.a; \
    NAME.in.1 with NAME.out.1; NAME.in1 with NAME.ans1; \
    NAME.inp with NAME.out; NAME.dat with NAME.diff; \
    in/NAME with out/NAME; input1.txt with output1.txt; in1.txt with ans1.txt or out1.txt; \
    I.1 with O.1; NAME_input.txt with NAME_output.txt";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Input,
    /// With the row of its mark, and the mark's place in that row.
    Answer(usize, usize),
}

/// A file whose path says that it is an input, or an answer.
pub struct DataFile {
    pub path: PathBuf,
    pub name: String,
    pub role: Role,
    /// Its name with more and more marks taken out. The files of a pair agree on one of these.
    pub keys: Vec<String>,
}

impl DataFile {
    pub fn of(folder: &Path, path: &Path) -> Option<Self> {
        let name = path.strip_prefix(folder).ok()?.iter().map(|it| it.to_string_lossy()).join("/");
        let (mut role, mut key, mut keys) = (None, format!("/{name}"), Vec::new());
        for (row, (place, inputs, answers)) in MARKS.iter().enumerate() {
            if let Some((mark, rest)) = place.take(&[*inputs, *answers].concat(), &key) {
                let rank = mark.checked_sub(inputs.len());
                role = role.or(Some(rank.map_or(Role::Input, |rank| Role::Answer(row, rank))));
                key = rest;
            }
            // Only the first key keeps its case, so that `a.in` and `A.in` find their own answers.
            keys.push(key.clone());
            key = key.to_lowercase();
        }
        keys.push(key.trim_end_matches(".txt").into());
        // Polygon's inputs have only a number.
        let is_number = name.rsplit('/').next()?.bytes().all(|byte| byte.is_ascii_digit());
        let role = role.or(is_number.then_some(Role::Input))?;
        Some(Self { path: path.into(), name, role, keys })
    }
}

impl Place {
    /// The index of the last of `marks` that stands here in `path`, and the path without it.
    fn take(&self, marks: &[&str], path: &str) -> Option<(usize, String)> {
        let (folders, file) = path.rsplit_once('/')?;
        let index_of = |word: &str| marks.iter().position(|mark| word.eq_ignore_ascii_case(mark));
        let in_file = |cut: &dyn Fn(&str) -> Option<String>| {
            (0..marks.len()).find_map(|at| Some((at, format!("{folders}/{}", cut(marks[at])?))))
        };
        match self {
            Self::Extension => {
                let mut parts = file.split('.').collect_vec();
                let at = (1..parts.len()).rev().find(|&at| index_of(parts[at]).is_some())?;
                Some((index_of(parts.remove(at))?, format!("{folders}/{}", parts.join("."))))
            }
            Self::NumberedExtension => {
                let (stem, ending) = file.rsplit_once('.')?;
                let (mark, number) = ending.split_at(ending.find(|it: char| it.is_ascii_digit())?);
                Some((index_of(mark)?, format!("{folders}/{stem}.{number}")))
            }
            Self::Folder => {
                let others = folders.split('/').filter(|name| index_of(name).is_none()).join("/");
                Some((folders.rsplit('/').find_map(index_of)?, format!("{others}/{file}")))
            }
            Self::Prefix => in_file(&|mark| Some(file.strip_prefix(mark)?.into())),
            Self::FirstWord => in_file(&|mark| {
                let rest = file.strip_prefix(mark)?;
                (!rest.starts_with(char::is_alphabetic)).then(|| rest.into())
            }),
            Self::Anywhere => in_file(&|mark| file.rsplit_once(mark).map(|(a, b)| [a, b].concat())),
        }
    }
}
