//! Opens test data, and splits text into lines as a judge does.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{ensure, Context, Result};
use encoding_rs::Encoding;

/// The length of the longest byte order mark, which is that of UTF-8.
const LONGEST_MARK: u64 = 3;

/// DOS marks the end of a text file with this byte.
const CTRL_Z: u8 = 0x1A;

/// Opens a file, but not a pipe or a device, which could hang or never end.
pub fn open(path: &Path) -> Result<File> {
    let metadata = path.metadata().with_context(|| cannot_read(path))?;
    ensure!(metadata.is_file(), "{}: not a file", cannot_read(path));
    File::open(path).with_context(|| cannot_read(path))
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

/// Decodes an input that a Windows tool has saved with a byte order mark, or as UTF-16. Any other
/// file is already what a judge would send, and gives `None`.
pub fn decoded_input(path: &Path) -> Result<Option<String>> {
    let mut file = open(path)?;
    let mut bytes = Vec::new();
    file.by_ref().take(LONGEST_MARK).read_to_end(&mut bytes)?;
    if Encoding::for_bom(&bytes).is_none() {
        return Ok(None);
    }
    file.read_to_end(&mut bytes)?;
    Ok(decoded(&bytes))
}

/// Reads an answer file, without the byte order mark or UTF-16 that Windows tools add, and without
/// the final Ctrl-Z of DOS.
pub fn read_answer(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?.read_to_end(&mut bytes).with_context(|| cannot_read(path))?;

    // With no mark, the bytes are compared as they are, whatever their encoding.
    let mut answer = decoded(&bytes).map_or(bytes, String::into_bytes);
    while let [rest @ .., CTRL_Z] = trim_end(&answer) {
        answer.truncate(rest.len());
    }
    Ok(answer)
}

/// The text of `bytes`, if they start with a byte order mark that names their encoding.
fn decoded(bytes: &[u8]) -> Option<String> {
    let (encoding, _mark_length) = Encoding::for_bom(bytes)?;
    let (text, _had_errors) = encoding.decode_with_bom_removal(bytes);
    Some(text.into_owned())
}

/// The lines that a judge compares: without blanks at their ends, or blank lines at the end.
pub fn lines(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    trim_end(output).split_inclusive(|&byte| byte == b'\n').map(trim_end)
}

/// Removes the spaces, tabs and line ends from the end of `text`.
pub fn trim_end(mut text: &[u8]) -> &[u8] {
    while let [rest @ .., b' ' | b'\t' | b'\r' | b'\n'] = text {
        text = rest;
    }
    text
}
