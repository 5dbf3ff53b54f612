//! Compares output by position, as a judge does.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};
use itertools::Itertools;

use crate::excerpt::{indented, window, MOST_LINES};
use crate::Tolerance;

/// An answer file, without the byte order mark or UTF-16 that Windows tools add.
pub fn read_answer(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = crate::program::open(path)?.read_to_end(&mut bytes);
    read.with_context(|| format!("cannot read {}", path.display()))?;
    let from_utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]])).collect_vec();
        String::from_utf16_lossy(&units).into_bytes()
    };
    Ok(match &bytes[..] {
        [0xEF, 0xBB, 0xBF, text @ ..] => text.to_vec(),
        [0xFF, 0xFE, text @ ..] => from_utf16(text, u16::from_le_bytes),
        [0xFE, 0xFF, text @ ..] => from_utf16(text, u16::from_be_bytes),
        _ => bytes,
    })
}

/// The lines that a judge compares: without blanks at their ends, or blank lines at the end.
pub fn lines(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    let text = Some(trim_end(output)).filter(|text| !text.is_empty());
    text.into_iter().flat_map(|text| text.split(|&byte| byte == b'\n')).map(trim_end)
}

fn trim_end(mut text: &[u8]) -> &[u8] {
    while let [rest @ .., b' ' | b'\t' | b'\r' | b'\n'] = text {
        text = rest;
    }
    text
}

/// The lines that differ, or with a `tolerance` the words, in order and with every blank made
/// visible. It is empty if a judge would accept `found`.
pub fn diff(expected: &[u8], found: &[u8], tolerance: Option<Tolerance>) -> String {
    if trim_end(expected) == trim_end(found) {
        return String::new();
    }
    let both =
        pieces(expected, tolerance.is_some()).zip_longest(pieces(found, tolerance.is_some()));
    let differing = both.map(|both| both.left_and_right()).filter(|both| match both {
        (Some(expected), Some(found)) if expected.text == found.text => false,
        (Some(expected), Some(found)) => {
            !tolerance.is_some_and(|tolerance| tolerance.allows(expected.text, found.text))
        }
        _ => true,
    });
    let shown = differing.flat_map(|(expected, found)| {
        let texts = [&expected, &found].map(|side| side.as_ref().map_or(&[][..], |it| it.text));
        let shared = texts[0].iter().zip(texts[1]).take_while(|(a, b)| a == b).count();
        [("- expected", expected), ("+ found   ", found)].into_iter().filter_map(move |side| {
            let (label, Some(Piece { line, word, text })) = side else { return None };
            let word = word.map_or(String::new(), |word| format!(", word {word}"));
            Some(format!("{label} line {line}{word}: {}", window(text, shared).replace(' ', "·")))
        })
    });
    indented(shown, MOST_LINES)
}

/// A line or a word, and where it stands, counting from 1.
struct Piece<'a> {
    line: usize,
    word: Option<usize>,
    text: &'a [u8],
}

fn pieces(output: &[u8], by_words: bool) -> Box<dyn Iterator<Item = Piece<'_>> + '_> {
    let lines = (1..).zip(lines(output));
    if !by_words {
        return Box::new(lines.map(|(line, text)| Piece { line, word: None, text }));
    }
    Box::new(lines.flat_map(|(line, text)| {
        let words = text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        (1..).zip(words).map(move |(word, text)| Piece { line, word: Some(word), text })
    }))
}
