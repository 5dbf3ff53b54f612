//! Compares output by position, as a judge does.

use itertools::Itertools;

use crate::excerpt::{indented, window, MOST_LINES};
use crate::files::{lines, trim_end};
use crate::tolerance::Tolerance;

/// The lines that differ, or with a `tolerance` the words, in order and with every blank made
/// visible. It is empty if a judge would accept `found`.
pub fn diff(expected: &[u8], found: &[u8], tolerance: Option<Tolerance>) -> String {
    let compares_blanks = tolerance.is_some_and(|it| it.compares_blanks);
    if expected == found || (trim_end(expected) == trim_end(found) && !compares_blanks) {
        return String::new();
    }
    let both = pieces(expected, tolerance).zip_longest(pieces(found, tolerance));
    let differing = both.map(|both| both.left_and_right()).filter(|both| match (both, tolerance) {
        ((Some(expected), Some(found)), None) => expected.text != found.text,
        ((Some(expected), Some(found)), Some(it)) => !it.allows(expected.text, found.text),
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

/// Whether some words differ, and each of those is a decimal that is close to the expected one.
pub fn differs_only_in_last_digits(expected: &[u8], found: &[u8]) -> bool {
    let close = Tolerance { absolute: Some(0.011), relative: Some(1e-6), ..Tolerance::default() };
    let words = |text| pieces(text, Some(close)).map(|it| it.text);
    let is_close = |(a, b): (&[u8], &[u8])| close.allows(a, b) && [a, b].concat().contains(&b'.');
    let both = words(expected).zip_longest(words(found)).map(|it| it.or_default());
    expected != found && both.filter(|(a, b)| a != b).map(is_close).all_equal_value() == Ok(true)
}

/// A line, a word or the blanks between words, and where it stands, counting from 1.
struct Piece<'a> {
    line: usize,
    word: Option<usize>,
    text: &'a [u8],
}

fn pieces(output: &[u8], tolerance: Option<Tolerance>) -> Box<dyn Iterator<Item = Piece<'_>> + '_> {
    let Some(Tolerance { compares_blanks, .. }) = tolerance else {
        return Box::new((1..).zip(lines(output)).map(|(line, text)| Piece {
            line,
            word: None,
            text,
        }));
    };
    let lines = (1..).zip(output.split(|&byte| byte == b'\n'));
    Box::new(lines.flat_map(move |(line, text)| {
        let text = text.strip_suffix(b"\r").unwrap_or(text);
        let runs = text.chunk_by(|a, b| a.is_ascii_whitespace() == b.is_ascii_whitespace());
        let mut words = 1..;
        let pieces = runs.map(move |text| {
            let word = if text[0].is_ascii_whitespace() { None } else { words.next() };
            Piece { line, word, text }
        });
        let line_end = Piece { line, word: None, text: b"\n" };
        pieces.chain([line_end]).filter(move |it| compares_blanks || it.word.is_some())
    }))
}
