//! Compares an output with the expected one, and shows where they differ.
//!
//! Both texts are split into *pieces*: lines by default, and words if there is a tolerance. As on a
//! judge, pieces are compared by position, so one missing line makes all later ones differ.

use itertools::Itertools;

use crate::excerpt::{indented, window, MOST_LINES};
use crate::files::{lines, trim_end};
use crate::tolerance::Tolerance;

/// Two decimals that are this close were probably rounded in different ways. The absolute error
/// allows for one step in the second digit after the point.
const ROUNDING_ABSOLUTE: f64 = 0.011;
const ROUNDING_RELATIVE: f64 = 1e-6;

/// A line, a word or the blanks between words, and where it stands, counting from 1.
struct Piece<'a> {
    line: usize,
    word: Option<usize>,
    text: &'a [u8],
}

/// The lines that differ, or with a `tolerance` the words, in order and with every blank made
/// visible. The result is empty if a judge would accept `found`.
pub fn diff(expected: &[u8], found: &[u8], tolerance: Option<Tolerance>) -> String {
    let compares_blanks = tolerance.is_some_and(|tolerance| tolerance.compares_blanks);
    if expected == found || (!compares_blanks && trim_end(expected) == trim_end(found)) {
        return String::new();
    }

    let shown = pieces(expected, tolerance)
        .zip_longest(pieces(found, tolerance))
        .map(|both| both.left_and_right())
        .filter(|(expected, found)| !agree(expected.as_ref(), found.as_ref(), tolerance))
        .flat_map(|(expected, found)| show_difference(expected, found));
    indented(shown, MOST_LINES)
}

/// Whether some words differ, and each of those is a decimal that is close to the expected one.
pub fn differs_only_in_last_digits(expected: &[u8], found: &[u8]) -> bool {
    let rounding = Tolerance {
        absolute: Some(ROUNDING_ABSOLUTE),
        relative: Some(ROUNDING_RELATIVE),
        ..Tolerance::default()
    };
    if expected == found {
        return false;
    }

    let words = |text| pieces(text, Some(rounding)).map(|piece| piece.text);
    let mut some_differ = false;
    for both in words(expected).zip_longest(words(found)) {
        let (expected, found) = both.or_default();
        if expected != found {
            let is_decimal = expected.contains(&b'.') || found.contains(&b'.');
            if !is_decimal || !rounding.allows(expected, found) {
                return false;
            }
            some_differ = true;
        }
    }
    some_differ
}

/// Whether both texts have a piece at some position, and a judge would take one for the other.
fn agree(expected: Option<&Piece>, found: Option<&Piece>, tolerance: Option<Tolerance>) -> bool {
    let (Some(expected), Some(found)) = (expected, found) else { return false };
    match tolerance {
        Some(tolerance) => tolerance.allows(expected.text, found.text),
        None => expected.text == found.text,
    }
}

/// A line for each of the two pieces that exists. A long piece is shown around the first byte
/// that differs.
fn show_difference(expected: Option<Piece>, found: Option<Piece>) -> Vec<String> {
    match (expected, found) {
        (Some(expected), Some(found)) => {
            let bytes = expected.text.iter().zip(found.text);
            let focus = bytes.take_while(|(expected, found)| expected == found).count();
            vec![expected.show("- expected", focus), found.show("+ found", focus)]
        }
        (Some(expected), None) => vec![expected.show("- expected", 0)],
        (None, Some(found)) => vec![found.show("+ found", 0)],
        (None, None) => Vec::new(),
    }
}

impl Piece<'_> {
    fn show(&self, label: &str, focus: usize) -> String {
        let word = self.word.map_or(String::new(), |word| format!(", word {word}"));
        let text = window(self.text, focus).replace(' ', "·");
        format!("{label:10} line {}{word}: {text}", self.line)
    }
}

fn pieces(output: &[u8], tolerance: Option<Tolerance>) -> Box<dyn Iterator<Item = Piece<'_>> + '_> {
    let Some(tolerance) = tolerance else {
        let numbered = (1..).zip(lines(output));
        return Box::new(numbered.map(|(line, text)| Piece { line, word: None, text }));
    };
    let numbered = (1..).zip(output.split(|&byte| byte == b'\n'));
    let all = numbered.flat_map(|(line, text)| words_and_blanks(line, text));
    Box::new(all.filter(move |piece| tolerance.compares_blanks || piece.word.is_some()))
}

/// Splits the `text` of the line with the number `line`. The last piece is the line's end.
fn words_and_blanks(line: usize, text: &[u8]) -> impl Iterator<Item = Piece<'_>> {
    let text = text.strip_suffix(b"\r").unwrap_or(text);
    let chunks =
        text.chunk_by(|left, right| left.is_ascii_whitespace() == right.is_ascii_whitespace());

    let mut word_numbers = 1..;
    let pieces = chunks.map(move |text| {
        let word = if text[0].is_ascii_whitespace() { None } else { word_numbers.next() };
        Piece { line, word, text }
    });
    pieces.chain([Piece { line, word: None, text: b"\n" }])
}
