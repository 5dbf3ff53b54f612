//! Finding `NAME.in` and `NAME.out` pairs, and comparing output as a judge does.

use std::fs;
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
    let path = input.with_extension("out");
    let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let from_utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]])).collect();
        String::from_utf16_lossy(&units).into_bytes()
    };
    Ok(match &bytes[..] {
        [0xEF, 0xBB, 0xBF, text @ ..] => text.to_vec(),
        [0xFF, 0xFE, text @ ..] => from_utf16(text, u16::from_le_bytes),
        [0xFE, 0xFF, text @ ..] => from_utf16(text, u16::from_be_bytes),
        _ => bytes,
    })
}

/// The lines that a judge compares. It forgives blanks at the end of a line and blank lines at the
/// end of the output, and nothing else.
///
/// ```
/// # use devkit::fixtures::judged_lines;
/// assert_eq!(judged_lines(b"1 2 \r\n\r\n"), judged_lines(b"1 2"));
/// assert_ne!(judged_lines(b" 1 2"), judged_lines(b"1 2"));
/// ```
pub fn judged_lines(output: &[u8]) -> Vec<&[u8]> {
    let trimmed = |line: &[u8]| line.iter().rposition(|byte| !b" \t\r".contains(byte));
    let mut lines: Vec<&[u8]> = output
        .split(|&byte| byte == b'\n')
        .map(|line| &line[..trimmed(line).map_or(0, |last| last + 1)])
        .collect();
    while lines.last().is_some_and(|line| line.is_empty()) {
        lines.pop();
    }
    lines
}
