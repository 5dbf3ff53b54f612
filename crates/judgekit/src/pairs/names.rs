//! Tells from a file's path whether the file is an input or an answer, and of which pair.
//!
//! A *mark* is the word in a path that gives the file's role, as `in` does in `1.in` and in `in/1`.
//! With their marks taken out, the two files of a pair have the same path, which is their *key*.

use std::path::{Path, PathBuf};

use itertools::Itertools;

/// Where in a path a mark stands.
enum Place {
    /// After a dot: `1.in`, `NAME.in.1`.
    Extension,
    /// After the last dot, and before a number: `a.in1`.
    NumberedExtension,
    /// As the name of a folder: `in/1`.
    Folder,
    /// At the start of the file's name: `input1.txt`.
    Prefix,
    /// At the start of the file's name, with no letter after it: `in1.txt`, but not `index.html`.
    FirstWord,
    /// Anywhere in the file's name: `ts1_input.txt`.
    Anywhere,
}

/// The marks that can stand at one place.
struct Marks {
    place: Place,
    inputs: &'static [&'static str],
    answers: &'static [&'static str],
}

/// The first row that fits a path decides the file's role. Where an input has several answers, the
/// one with the earlier mark is preferred.
const MARKS: [Marks; 7] = [
    Marks { place: Place::Extension, inputs: &["in"], answers: &["out", "ans", "sol", "a"] },
    Marks { place: Place::Folder, inputs: &["in", "input"], answers: &["out", "output"] },
    Marks { place: Place::Prefix, inputs: &["input"], answers: &["output"] },
    Marks { place: Place::Extension, inputs: &["inp", "dat"], answers: &["ok", "diff"] },
    Marks { place: Place::FirstWord, inputs: &["in", "i"], answers: &["ans", "out", "o"] },
    Marks { place: Place::Anywhere, inputs: &["_input"], answers: &["_output"] },
    Marks { place: Place::NumberedExtension, inputs: &["in"], answers: &["ans", "out"] },
];

/// How many keys a file has: one after each row of marks, and one without a final `.txt`.
pub const KEYS: usize = MARKS.len() + 1;

/// The marks, as a message shows them.
pub const ACCEPTED_NAMES: &str = "NAME.in with NAME.out, .ans, .sol or .ok; 01 with 01.a; \
    NAME.in.1 with NAME.out.1; NAME.in1 with NAME.ans1; \
    NAME.inp with NAME.out; NAME.dat with NAME.diff; \
    in/NAME with out/NAME; input1.txt with output1.txt; in1.txt with ans1.txt or out1.txt; \
    I.1 with O.1; NAME_input.txt with NAME_output.txt";

/// Whether a file is an input or an answer. Answers sort in the order of preference.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Input,
    /// The file's mark is `MARKS[row].answers[rank]`.
    Answer {
        row: usize,
        rank: usize,
    },
}

/// A file whose path says that it is an input, or an answer.
pub struct DataFile {
    pub path: PathBuf,
    /// The path from the folder that is searched, with `/` between its parts.
    pub name: String,
    pub role: Role,
    /// The name after each row of `MARKS` has taken its mark out, and last without a final `.txt`.
    /// So `in/1.in` has the keys `/in/1`, `/1`, `/1`, and so on. An input and an answer match if
    /// they have the same key at the same index.
    pub keys: Vec<String>,
}

/// A mark that was found in a path.
struct Match {
    /// The mark's index in the list of marks that was looked for.
    index: usize,
    /// The path without the mark.
    rest: String,
}

impl DataFile {
    /// The file at `path` in `folder`, unless its name shows no role.
    pub fn of(folder: &Path, path: &Path) -> Option<Self> {
        let parts = path.strip_prefix(folder).ok()?.iter();
        let name = parts.map(|part| part.to_string_lossy()).join("/");

        let mut role = None;
        let mut key = format!("/{name}");
        let mut keys = Vec::new();
        for (row, Marks { place, inputs, answers }) in MARKS.iter().enumerate() {
            if let Some(found) = place.find(&[*inputs, *answers].concat(), &key) {
                let role_of_mark = match found.index.checked_sub(inputs.len()) {
                    Some(rank) => Role::Answer { row, rank },
                    None => Role::Input,
                };
                role = role.or(Some(role_of_mark));
                key = found.rest;
            }
            // Only the first key keeps its case, so that `a.in` and `A.in` find their own answers.
            keys.push(key.clone());
            key = key.to_lowercase();
        }
        keys.push(key.trim_end_matches(".txt").into());

        // Polygon's inputs have no mark, and only a number as their name.
        let is_number = name.rsplit('/').next()?.bytes().all(|byte| byte.is_ascii_digit());
        if role.is_none() && is_number {
            role = Some(Role::Input);
        }
        Some(Self { path: path.into(), name, role: role?, keys })
    }
}

impl Place {
    /// Looks for one of `marks` at this place in `path`. Of several, the last in the path counts.
    fn find(&self, marks: &[&str], path: &str) -> Option<Match> {
        let (folders, file) = path.rsplit_once('/')?;
        let index_of = |word: &str| marks.iter().position(|mark| word.eq_ignore_ascii_case(mark));
        // `remove` gives the file's name without a mark, if the name has that mark.
        let find_in_file = |remove: &dyn Fn(&str) -> Option<String>| {
            marks.iter().enumerate().find_map(|(index, mark)| {
                Some(Match { index, rest: format!("{folders}/{}", remove(mark)?) })
            })
        };

        match self {
            Self::Extension => {
                let mut parts = file.split('.').collect_vec();
                let position = (1..parts.len()).rfind(|&part| index_of(parts[part]).is_some())?;
                let index = index_of(parts.remove(position))?;
                Some(Match { index, rest: format!("{folders}/{}", parts.join(".")) })
            }
            Self::NumberedExtension => {
                let (stem, extension) = file.rsplit_once('.')?;
                let first_digit = extension.find(|letter: char| letter.is_ascii_digit())?;
                let (mark, number) = extension.split_at(first_digit);
                Some(Match { index: index_of(mark)?, rest: format!("{folders}/{stem}.{number}") })
            }
            Self::Folder => {
                let index = folders.rsplit('/').find_map(index_of)?;
                let others = folders.split('/').filter(|name| index_of(name).is_none()).join("/");
                Some(Match { index, rest: format!("{others}/{file}") })
            }
            Self::Prefix => find_in_file(&|mark| Some(file.strip_prefix(mark)?.into())),
            Self::FirstWord => find_in_file(&|mark| {
                let rest = file.strip_prefix(mark)?;
                (!rest.starts_with(char::is_alphabetic)).then(|| rest.into())
            }),
            Self::Anywhere => find_in_file(&|mark| {
                let (before, after) = file.rsplit_once(mark)?;
                Some([before, after].concat())
            }),
        }
    }
}
