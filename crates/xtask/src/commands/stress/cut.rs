//! Takes rows and columns out of boards, and keeps the numbers around those boards in step.

use std::ops::Range;

use itertools::{iproduct, Itertools};

use super::layout::{guess_boards, lines_of, places_of_count, Board};
use super::text::{Place, Text};

/// For each side of a board, at most this many places are tried as its count.
const MOST_COUNTS: usize = 6;

/// What a cut does to the rows of a board, or to its columns.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    /// They all stay.
    Kept,
    /// Some are dropped, and the count at this place is lowered to match.
    Counted(Place),
    /// Some are dropped, and the input does not say how many there are.
    Uncounted,
}

impl Side {
    fn is_cut(self) -> bool {
        self != Self::Kept
    }

    fn count(self) -> Option<Place> {
        match self {
            Self::Counted(place) => Some(place),
            Self::Kept | Self::Uncounted => None,
        }
    }
}

/// A way to make some boards of one size smaller. If both sides are cut, they lose the same indices.
#[derive(Clone)]
pub struct Cut {
    pub boards: Vec<Board>,
    pub rows: Side,
    pub cols: Side,
}

/// Every cut that any guess at the layout allows. Boards of one size may share their counts, so they
/// are cut together first, and then each alone.
pub fn guess_cuts(text: &Text) -> Vec<Cut> {
    let shape = |board: &Board| (board.height(), board.width, board.is_of_symbols);
    let mut boards = guess_boards(text);
    boards.sort_by_key(shape);

    let mut cuts = Vec::new();
    for alike in boards.chunk_by(|first, second| shape(first) == shape(second)) {
        cuts.extend(cuts_of(text, alike));
        if alike.len() > 1 {
            for alone in alike.chunks(1) {
                cuts.extend(cuts_of(text, alone));
            }
        }
    }
    cuts
}

/// The cuts of `boards`, with each choice of a count for their rows and for their columns.
fn cuts_of(text: &Text, boards: &[Board]) -> Vec<Cut> {
    let first = &boards[0];
    let choices = |length: usize, may_be_uncounted: bool| {
        let places = places_of_count(text, length, first.lines.start);
        let mut sides = vec![Side::Kept];
        if places.is_empty() && may_be_uncounted {
            sides.push(Side::Uncounted);
        }
        sides.extend(places.into_iter().take(MOST_COUNTS).map(Side::Counted));
        sides
    };

    // With no count, the words of a line are more likely a record, such as an edge, than a row.
    iproduct!(choices(first.height(), true), choices(first.width, first.is_of_symbols))
        .filter(|(rows, cols)| rows.is_cut() || cols.is_cut())
        .map(|(rows, cols)| Cut { boards: boards.to_vec(), rows, cols })
        .collect()
}

impl Cut {
    /// The length of the side that is cut, or of the shorter one if both are.
    pub fn length(&self) -> usize {
        let board = &self.boards[0];
        if !self.cols.is_cut() {
            board.height()
        } else if !self.rows.is_cut() {
            board.width
        } else {
            board.height().min(board.width)
        }
    }

    /// Only symbols can be merged, and only along one side.
    pub fn can_merge(&self) -> bool {
        let are_of_symbols = self.boards.iter().all(|board| board.is_of_symbols);
        are_of_symbols && self.rows.is_cut() != self.cols.is_cut()
    }

    /// Copies the symbols of the row or column at `index` onto the empty cells of the next one.
    pub fn merge(&self, text: &mut Text, index: usize) {
        for board in &self.boards {
            let empty = board.empty_symbol(text);
            let rows = &mut text.lines[board.lines.clone()];
            let mut copy = |(row, col): (usize, usize), (to_row, to_col): (usize, usize)| {
                let symbol = rows[row][0][col..=col].to_owned();
                let target = &mut rows[to_row][0];
                if target[to_col..=to_col] == empty {
                    target.replace_range(to_col..=to_col, &symbol);
                }
            };

            if self.rows.is_cut() {
                for col in 0..board.width {
                    copy((index, col), (index + 1, col));
                }
            } else {
                for row in 0..board.height() {
                    copy((row, index), (row, index + 1));
                }
            }
        }
    }

    /// Drops the rows or columns whose indices are in `part`, and lowers their counts.
    ///
    /// A number on another line may be a position or a budget, which has to go down too. `shifted`
    /// holds the indices of the words that are treated so, on each of those lines.
    pub fn apply(&self, text: &mut Text, part: Range<usize>, shifted: &[usize]) {
        let start = part.start as i128;
        let dropped = part.len() as i128;
        let counts = self.rows.count().into_iter().chain(self.cols.count()).unique().collect_vec();

        // A position keeps pointing at its cell. If the cell is dropped, it goes to the part's start.
        let shift = |position: i128| {
            if position <= start {
                position
            } else if position < start + dropped {
                start
            } else {
                position - dropped
            }
        };
        let mut own_lines = lines_of(&self.boards);
        own_lines.extend(counts.iter().map(|count| count.line));
        let other_lines = (0..text.lines.len()).filter(|line| !own_lines.contains(line));
        for (line, &word) in iproduct!(other_lines, shifted) {
            text.change_number(Place { line, word }, shift);
        }

        for place in counts {
            text.change_number(place, |count| count - dropped);
        }

        // The last board goes first, as dropping rows moves all lines below them.
        for board in self.boards.iter().rev() {
            if self.cols.is_cut() {
                drop_columns(text, board, &part);
            }
            if self.rows.is_cut() {
                let top = board.lines.start;
                text.lines.drain(top + part.start..top + part.end);
            }
        }
    }
}

fn drop_columns(text: &mut Text, board: &Board, columns: &Range<usize>) {
    for row in &mut text.lines[board.lines.clone()] {
        if board.is_of_symbols {
            row[0].drain(columns.clone());
        } else {
            row.drain(columns.clone());
        }
    }
}
