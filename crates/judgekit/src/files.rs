//! Opens test data, and splits text into lines as a judge does.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{ensure, Context, Result};
use encoding_rs::Encoding;

/// Opens a file, but not a pipe or a device, which could hang or never end.
pub fn open(path: &Path) -> Result<File> {
    let unreadable = || format!("cannot read {}", path.display());
    ensure!(path.metadata().with_context(unreadable)?.is_file(), "{}: not a file", unreadable());
    File::open(path).with_context(unreadable)
}

/// The input as a judge would send it, if it has the byte order mark or UTF-16 that Windows tools add.
pub fn decoded_input(path: &Path) -> Result<Option<String>> {
    let (mut file, mut bytes) = (open(path)?, Vec::new());
    file.by_ref().take(3).read_to_end(&mut bytes)?;
    let Some((encoding, _)) = Encoding::for_bom(&bytes) else { return Ok(None) };
    file.read_to_end(&mut bytes)?;
    Ok(Some(encoding.decode_with_bom_removal(&bytes).0.into_owned()))
}

/// An answer file, without the byte order mark or UTF-16 that Windows tools add, and without
/// the final Ctrl-Z of DOS.
pub fn read_answer(path: &Path) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    let read = open(path)?.read_to_end(&mut text);
    read.with_context(|| format!("cannot read {}", path.display()))?;
    // With no mark, the bytes are compared as they are, whatever their encoding.
    if let Some((encoding, _)) = Encoding::for_bom(&text) {
        text = encoding.decode_with_bom_removal(&text).0.into_owned().into_bytes();
    }
    while let [rest @ .., 0x1A] = trim_end(&text) {
        text.truncate(rest.len());
    }
    Ok(text)
}

/// The lines that a judge compares: without blanks at their ends, or blank lines at the end.
pub fn lines(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    let text = Some(trim_end(output)).filter(|text| !text.is_empty());
    text.into_iter().flat_map(|text| text.split(|&byte| byte == b'\n')).map(trim_end)
}

pub fn trim_end(mut text: &[u8]) -> &[u8] {
    while let [rest @ .., b' ' | b'\t' | b'\r' | b'\n'] = text {
        text = rest;
    }
    text
}
