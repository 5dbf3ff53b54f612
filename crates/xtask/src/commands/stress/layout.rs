//! Guesses where an input's cases and boards are, and where their sizes are written.
//!
//! A *board* is any block of lines with equally many words: a list, a table of numbers, or rows of
//! symbols that touch. A *count* is a number that says how many rows, columns or cases follow.
//!
//! The guesses here overlap, and many are wrong. A wrong one only leads to an edit that fails.

use std::collections::HashSet;
use std::ops::Range;

use itertools::Itertools;

use super::text::{Place, Text};

/// A board may follow up to this many lines that have as many words as its rows, such as the line
/// that gives its size.
const MOST_HEADER_LINES: usize = 2;

/// A count is looked for within this many lines above its board, or from the top of the input. So is
/// the start of the first case.
const NEAR: usize = 4;

/// A line of more words is taken for data, and holds no count.
const MOST_HEADER_WORDS: usize = 6;

#[derive(Clone, PartialEq)]
pub struct Board {
    pub lines: Range<usize>,
    /// The number of cells in a row.
    pub width: usize,
    /// Whether each row is one word, whose characters are the cells. Otherwise each word is a cell.
    pub is_of_symbols: bool,
}

impl Board {
    /// The board that the `lines` of `text` make.
    fn new(text: &Text, lines: Range<usize>) -> Self {
        let rows = &text.lines[lines.clone()];
        let length = rows[0][0].len();
        let is_of_symbols = rows.iter().all(|row| match &row[..] {
            [word] => word.len() == length && word.is_ascii(),
            _ => false,
        });
        let width = if is_of_symbols { length } else { rows[0].len() };
        Self { lines, width, is_of_symbols }
    }

    pub fn height(&self) -> usize {
        self.lines.len()
    }

    /// The symbol that most likely stands for an empty cell: `.`, or else `0`, or else the lowest.
    pub fn empty_symbol(&self, text: &Text) -> String {
        let symbols = text.lines[self.lines.clone()].iter().flat_map(|row| row[0].chars());
        let likeliest = symbols.min_by_key(|&symbol| (symbol != '.', symbol != '0', symbol));
        likeliest.map(String::from).unwrap_or_default()
    }
}

/// The indices of all lines that lie in any of `boards`.
pub fn lines_of(boards: &[Board]) -> HashSet<usize> {
    boards.iter().flat_map(|board| board.lines.clone()).collect()
}

/// Every block of lines that may be a board.
pub fn guess_boards(text: &Text) -> Vec<Board> {
    let mut boards = Vec::new();
    for run in runs(text, 0..text.lines.len(), <[String]>::len) {
        for start in guess_starts(text, run.clone()) {
            boards.push(Board::new(text, start..run.end));
        }

        // Rows of symbols need not reach the end of their run. A lone number may follow them, such as
        // a count of queries, and that is a line of one word too.
        for rows in runs(text, run, |words| words[0].len()) {
            let is_counted = has_row_count(text, &rows);
            let board = Board::new(text, rows);
            if board.is_of_symbols && is_counted && board.height() > 1 && !boards.contains(&board) {
                boards.push(board);
            }
        }
    }
    boards
}

/// Splits `lines` into runs of neighbouring lines that have the same `measure`.
fn runs(text: &Text, lines: Range<usize>, measure: fn(&[String]) -> usize) -> Vec<Range<usize>> {
    let mut runs = Vec::new();
    let mut start = lines.start;
    for run in text.lines[lines].chunk_by(|above, below| measure(above) == measure(below)) {
        runs.push(start..start + run.len());
        start += run.len();
    }
    runs
}

/// The lines at which a board may start that ends with `run`, with the likeliest first.
fn guess_starts(text: &Text, run: Range<usize>) -> Vec<usize> {
    let candidates = run.clone().take(1 + MOST_HEADER_LINES);
    let counted = candidates.clone().filter(|&start| has_row_count(text, &(start..run.end)));
    // With no count, the best guess is the line from which all rows are equally long.
    let even = candidates.clone().find(|&start| Board::new(text, start..run.end).is_of_symbols);
    counted.chain(even).chain([run.start]).unique().collect()
}

fn has_row_count(text: &Text, rows: &Range<usize>) -> bool {
    !places_of_count(text, rows.len(), rows.start).is_empty()
}

/// The places at which `count` is written, for a board that starts on the line `board_start`. The
/// lines just above the board come first, from the nearest on, and then those at the top.
pub fn places_of_count(text: &Text, count: usize, board_start: usize) -> Vec<Place> {
    let just_above = (0..board_start).rev().take(NEAR);
    let at_the_top = (0..board_start.saturating_sub(NEAR)).take(NEAR);

    let count = count.to_string();
    let mut places = Vec::new();
    for line in just_above.chain(at_the_top) {
        let words = &text.lines[line];
        if words.len() <= MOST_HEADER_WORDS {
            let matching = words.iter().positions(|word| *word == count);
            places.extend(matching.map(|word| Place { line, word }));
        }
    }
    places
}

/// What the first lines of all cases tend to have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct LineForm {
    words: usize,
    starts_with_a_size: bool,
}

impl LineForm {
    fn of(words: &[String]) -> Self {
        // A row of digits may parse too, but it is no size if it is large or has a leading zero.
        let is_size = words[0].parse::<u16>().is_ok_and(|size| size.to_string() == words[0]);
        Self { words: words.len(), starts_with_a_size: is_size }
    }
}

/// Guesses at the lines on which the cases start. Each guess lists all lines that have the same form
/// as one of the first few.
pub fn guess_case_starts(text: &Text) -> Vec<Vec<usize>> {
    let forms = text.lines.iter().map(|words| LineForm::of(words)).collect_vec();
    let samples = forms.iter().take(NEAR).unique();
    samples.map(|sample| forms.iter().positions(|form| form == sample).collect()).collect()
}
