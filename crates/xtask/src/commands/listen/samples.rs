//! A page's samples, and how they compare with those that a problem has on disk.

use std::path::Path;

use serde::Deserialize;

#[derive(Deserialize)]
pub struct Sample {
    input: String,
    output: String,
}

/// The input or the answer of a sample, as a file in a problem's folder of pairs.
pub struct SampleFile<'a> {
    pub name: String,
    pub text: &'a str,
}

/// How the samples on disk compare with a page's.
#[derive(Clone, Copy, PartialEq)]
pub enum Agreement {
    /// There is at least one sample, and both sides have the very same ones.
    Same,
    /// Nothing differs, but one side has fewer samples, or neither side has any.
    Incomplete,
    Different,
}

/// The name of a sample's files without their ending. The first sample has the `index` 0.
pub fn stem(index: usize) -> String {
    format!("sample-{}", index + 1)
}

impl Sample {
    pub fn files(&self, index: usize) -> [SampleFile<'_>; 2] {
        [
            SampleFile { name: format!("{}.in", stem(index)), text: &self.input },
            SampleFile { name: format!("{}.out", stem(index)), text: &self.output },
        ]
    }
}

impl SampleFile<'_> {
    pub fn exists_in(&self, folder: &Path) -> bool {
        folder.join(&self.name).exists()
    }

    /// Whether `folder` has this file with another text. What an editor changes when it saves a
    /// file, such as the line ends, makes no difference.
    pub fn differs_in(&self, folder: &Path) -> bool {
        let has_same_lines =
            |saved: Vec<u8>| judgekit::lines(&saved).eq(judgekit::lines(self.text.as_bytes()));
        self.exists_in(folder)
            && !judgekit::read_answer(&folder.join(&self.name)).is_ok_and(has_same_lines)
    }
}

pub fn all_files(samples: &[Sample]) -> Vec<SampleFile<'_>> {
    samples.iter().enumerate().flat_map(|(index, sample)| sample.files(index)).collect()
}

/// Compares a page's `samples` with those in a problem's `folder`. Other pairs there do not count.
pub fn compare(samples: &[Sample], folder: &Path) -> Agreement {
    let files = all_files(samples);
    if files.iter().any(|file| file.differs_in(folder)) {
        return Agreement::Different;
    }

    let folder_has_more = folder.join(format!("{}.in", stem(samples.len()))).exists();
    if !samples.is_empty() && !folder_has_more && files.iter().all(|file| file.exists_in(folder)) {
        Agreement::Same
    } else {
        Agreement::Incomplete
    }
}
