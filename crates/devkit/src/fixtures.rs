//! Helps a test of your own to go through one folder of pairs, `NAME.in` and `NAME.out`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// The `.in` files of a folder, in order of name.
pub fn inputs(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut inputs = Vec::new();
    for entry in folder.read_dir().with_context(|| format!("cannot read {}", folder.display()))? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "in") {
            inputs.push(path);
        }
    }
    inputs.sort();
    Ok(inputs)
}

/// The `.out` file beside `input`, without the byte order mark or UTF-16 that Windows tools add.
pub fn expected_output(input: &Path) -> Result<Vec<u8>> {
    judgekit::read_answer(&input.with_extension("out"))
}

/// The lines that a judge compares. A judge forgives blanks at the end of a line and blank lines at the
/// end of the output, and nothing else.
///
/// ```
/// # use devkit::fixtures::judged_lines;
/// assert_eq!(judged_lines(b"1 2 \r\n\r\n"), judged_lines(b"1 2"));
/// assert_ne!(judged_lines(b" 1 2"), judged_lines(b"1 2"));
/// ```
pub fn judged_lines(output: &[u8]) -> Vec<&[u8]> {
    judgekit::lines(output).collect()
}
