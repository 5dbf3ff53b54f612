//! Compares output by position, as a judge does.

use itertools::Itertools;

use crate::excerpt::{indented, window, MOST_LINES};
use crate::files::{lines, trim_end};
use crate::tolerance::Tolerance;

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
