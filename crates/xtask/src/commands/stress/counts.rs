//! Settles on one reading of which number counts what, for a problem that has no validator.
//!
//! Nothing would then catch an input whose counts are wrong. So only the boards of this reading are
//! edited, and each of them together with its counts.

use std::cmp::Reverse;
use std::collections::HashSet;

use itertools::Itertools;

use super::cut::{guess_cuts, Cut, Side};
use super::layout::{guess_boards, places_of_count, Board};
use super::text::{Place, Text};

/// A line of up to this many words may be a record, such as an edge with its weight.
const WIDEST_RECORD: usize = 4;

/// A board, and the places at which the numbers of its rows and of its columns are written.
pub struct CountedBoard {
    pub board: Board,
    rows: Option<Place>,
    cols: Option<Place>,
}

impl CountedBoard {
    /// Finds the counts of `board`. It must have one for its rows, unless it is a single row with a
    /// count for its length.
    fn new(text: &Text, board: Board) -> Option<Self> {
        let start = board.lines.start;
        let rows = places_of_count(text, board.height(), start).first().copied();

        let mut widths = places_of_count(text, board.width, start);
        if let (Some(rows), false) = (rows, board.is_of_symbols) {
            // The words of a line are a record, unless their count stands beside that of the rows.
            widths.retain(|place| place.line == rows.line);
        }
        // One number counts both sides only if no other number fits.
        let cols = widths.into_iter().find_or_first(|&place| Some(place) != rows);

        let is_counted = rows.is_some() || (board.height() == 1 && cols.is_some());
        is_counted.then_some(Self { board, rows, cols })
    }

    pub fn counts(&self) -> impl Iterator<Item = Place> {
        self.rows.into_iter().chain(self.cols)
    }

    fn shares_a_count_with(&self, other: &Self) -> bool {
        self.counts().any(|place| other.counts().contains(&place))
    }

    /// Three lines of three words after a 3 may be a matrix, or three edges with their weights.
    fn may_be_records(&self) -> bool {
        self.rows == self.cols && !self.board.is_of_symbols && self.board.width <= WIDEST_RECORD
    }
}

/// The boards that have counts, from the top down. They do not overlap, and no count stands on a
/// line inside a board.
pub fn counted_boards(text: &Text) -> Vec<CountedBoard> {
    // A line of counts can look like a list. So the boards are taken from the bottom up, and each
    // claims the lines of its counts before those lines get their own turn.
    let mut guesses = guess_boards(text);
    guesses.sort_by_key(|board| (Reverse(board.lines.end), board.lines.start));

    let mut found = Vec::new();
    let mut claimed = HashSet::new();
    for board in guesses {
        if board.lines.clone().any(|line| claimed.contains(&line)) {
            continue;
        }
        if let Some(counted) = CountedBoard::new(text, board) {
            claimed.extend(counted.board.lines.clone());
            claimed.extend(counted.counts().map(|count| count.line));
            found.push(counted);
        }
    }
    found.reverse();
    found
}

/// The cuts that leave every count right. Each takes in all the boards that its counts are for.
pub fn safe_cuts(text: &Text) -> Vec<Cut> {
    // An input of a single word has no count that a cut could make wrong.
    if matches!(&text.lines[..], [line] if line.len() == 1) {
        return guess_cuts(text);
    }

    let all = counted_boards(text);
    let mut cuts = Vec::new();
    for counted in &all {
        let sharing = all.iter().filter(|other| other.shares_a_count_with(counted)).collect_vec();
        let have_the_same_counts =
            sharing.iter().all(|other| other.rows == counted.rows && other.cols == counted.cols);
        if counted.may_be_records() || !have_the_same_counts {
            continue;
        }

        let boards = sharing.iter().map(|other| other.board.clone()).collect_vec();
        let rows = counted.rows.map_or(Side::Kept, Side::Counted);
        let cols = counted.cols.map_or(Side::Kept, Side::Counted);
        if counted.board.height() == counted.board.width {
            // A square stays a square, as nothing tells which of its counts is for the rows.
            cuts.push(Cut { boards, rows, cols });
            continue;
        }
        if rows != Side::Kept {
            cuts.push(Cut { boards: boards.clone(), rows, cols: Side::Kept });
        }
        if cols != Side::Kept {
            cuts.push(Cut { boards, rows: Side::Kept, cols });
        }
    }
    cuts
}
