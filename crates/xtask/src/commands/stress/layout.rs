//! Guesses where an input's cases and boards are, and which numbers give their sizes.

use std::collections::HashSet;
use std::fmt;
use std::ops::Range;

use itertools::Itertools;

/// A board may follow up to this many lines of the same form, such as its own size.
const MOST_HEADER_LINES: usize = 2;

/// A count, or the first case, is looked for within this many lines.
const NEAR: usize = 4;

/// Lines of words.
#[derive(Clone)]
pub struct Text(pub Vec<Vec<String>>);

/// The line of a word, and its place in the line.
pub type Place = (usize, usize);

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        let words = |line: &str| line.trim_end().split(' ').map(String::from).collect();
        Self(text.trim_end().lines().map(words).collect())
    }
}

impl fmt::Display for Text {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|line| writeln!(out, "{}", line.join(" ")))
    }
}

/// Lines with equally many words: a list, a table, or rows of symbols that touch.
#[derive(Clone, PartialEq)]
pub struct Board {
    pub lines: Range<usize>,
    pub width: usize,
    /// Whether a cell is a character, and not a word.
    pub is_of_symbols: bool,
}

pub fn lines_of(boards: &[Board]) -> HashSet<usize> {
    boards.iter().flat_map(|board| board.lines.clone()).collect()
}

impl Board {
    pub fn shape(&self) -> (usize, usize, bool) {
        (self.lines.len(), self.width, self.is_of_symbols)
    }
}

impl Text {
    pub fn number(&self, (line, word): Place) -> Option<i128> {
        self.0[line].get(word)?.parse::<i64>().ok().map(i128::from)
    }

    /// Changes the word at `place`, if it is an integer.
    pub fn change(&mut self, place: Place, change: impl Fn(i128) -> i128) {
        if let Some(number) = self.number(place).filter(|&number| change(number) != number) {
            self.0[place.0][place.1] = change(number).to_string();
        }
    }

    /// Guesses at the lines on which cases start: those that look like one of the first few.
    pub fn case_starts(&self) -> impl Iterator<Item = Vec<usize>> + '_ {
        let form = |line: usize| {
            let first = &self.0[line][0];
            let is_a_size = first.parse::<u16>().is_ok_and(|it| it.to_string() == *first);
            (self.0[line].len(), is_a_size)
        };
        let samples = (0..self.0.len().min(NEAR)).map(form).unique();
        samples.map(move |sample| (0..self.0.len()).filter(|&line| form(line) == sample).collect())
    }

    pub fn boards(&self) -> Vec<Board> {
        let (mut boards, mut start) = (Vec::new(), 0);
        for run in self.0.chunk_by(|a, b| a.len() == b.len()) {
            let end = start + run.len();
            let starts = (start..end).take(1 + MOST_HEADER_LINES);
            let counted = starts.clone().filter(|&at| self.counts(end - at, at).next().is_some());
            // With no count, the best guess is that rows are equally long.
            let even = starts.clone().find(|&at| self.board(at..end).is_of_symbols);
            let guesses = counted.chain(even).chain([start]).unique();
            boards.extend(guesses.map(|at| self.board(at..end)));
            // Rows of symbols may be followed by a lone number, such as a count of queries.
            for rows in run.chunk_by(|a, b| a[0].len() == b[0].len()) {
                let board = self.board(start..start + rows.len());
                let is_counted = self.counts(rows.len(), start).next().is_some();
                if board.is_of_symbols && is_counted && rows.len() > 1 && !boards.contains(&board) {
                    boards.push(board);
                }
                start += rows.len();
            }
        }
        boards
    }

    /// The symbol that most likely stands for an empty cell.
    pub fn plain_symbol(&self, board: &Board) -> String {
        let symbols = self.0[board.lines.clone()].iter().flat_map(|row| row[0].chars());
        symbols.min_by_key(|&symbol| (symbol != '.', symbol != '0', symbol)).into_iter().collect()
    }

    fn board(&self, lines: Range<usize>) -> Board {
        let rows = &self.0[lines.clone()];
        let length = rows[0][0].len();
        let is_of_symbols =
            rows.iter().all(|row| matches!(&row[..], [it] if it.len() == length && it.is_ascii()));
        Board { lines, width: if is_of_symbols { length } else { rows[0].len() }, is_of_symbols }
    }

    /// Where `count` stands: just above the line `below`, or at the top. A long line is data.
    pub fn counts(&self, count: usize, below: usize) -> impl Iterator<Item = Place> + '_ {
        let count = count.to_string();
        let lines = (0..below).rev().take(NEAR).chain((0..below.saturating_sub(NEAR)).take(NEAR));
        let short = lines.filter(|&line| self.0[line].len() <= 6);
        short.flat_map(move |line| {
            self.0[line].iter().positions(|word| *word == count).map(|at| (line, at)).collect_vec()
        })
    }
}
