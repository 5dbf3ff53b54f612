//! Takes rows and columns out of boards, and keeps the numbers around them in step.

use std::ops::Range;

use itertools::{iproduct, Itertools};

use super::layout::{lines_of, Board, Place, Text};

/// Where the length of a side is written, if anywhere.
type Count = Option<Place>;

/// Boards of one size, and the sides that lose a part.
#[derive(Clone)]
pub struct Cut {
    pub boards: Vec<Board>,
    pub rows: Option<Count>,
    pub cols: Option<Count>,
}

impl Cut {
    pub fn all(text: &Text) -> Vec<Self> {
        let (boards, mut cuts) = (text.boards(), Vec::new());
        for (_, alike) in &boards.iter().sorted_by_key(|it| it.shape()).chunk_by(|it| it.shape()) {
            let alike = alike.cloned().collect_vec();
            for boards in
                [alike.clone()].into_iter().chain(alike.into_iter().map(|it| vec![it])).dedup()
            {
                let Board { lines, width, is_of_symbols } = &boards[0];
                let places =
                    |count| text.counts(count, lines.start).take(6).map(Some).collect_vec();
                let (mut rows, mut cols) = (places(lines.len()), places(*width));
                // With no count, words on a line are more likely a record than a row.
                rows.extend(rows.is_empty().then_some(None));
                cols.extend((cols.is_empty() && *is_of_symbols).then_some(None));
                let or_neither =
                    |places: Vec<_>| [None].into_iter().chain(places.into_iter().map(Some));
                let sides = iproduct!(or_neither(rows), or_neither(cols)).skip(1);
                cuts.extend(sides.map(|(rows, cols)| Self { boards: boards.clone(), rows, cols }));
            }
        }
        cuts
    }

    /// The length of the shorter side that is cut.
    pub fn length(&self) -> usize {
        let Board { lines, width, .. } = &self.boards[0];
        let sides = [self.rows.map(|_| lines.len()), self.cols.map(|_| *width)];
        sides.into_iter().flatten().min().unwrap_or(0)
    }

    pub fn can_merge(&self) -> bool {
        self.boards[0].is_of_symbols && self.rows.is_some() != self.cols.is_some()
    }

    /// Copies the symbols of the row or column at `index` onto the plain cells of the next.
    pub fn merge(&self, text: &mut Text, index: usize) {
        let down = usize::from(self.rows.is_some());
        for board in &self.boards {
            let (plain, rows) = (text.plain_symbol(board), &mut text.0[board.lines.clone()]);
            let cells = iproduct!(0..rows.len(), 0..board.width);
            for (row, col) in cells.filter(|&(row, col)| [col, row][down] == index) {
                let (symbol, next) = (rows[row][0][col..=col].to_owned(), col + 1 - down);
                if rows[row + down][0][next..=next] == plain {
                    rows[row + down][0].replace_range(next..=next, &symbol);
                }
            }
        }
    }

    /// Drops `part`. `shift` says which words of the other lines go down with it, as a position or
    /// a budget may have to.
    pub fn apply(&self, text: &mut Text, part: Range<usize>, shift: &[usize]) {
        let counts = [self.rows, self.cols].into_iter().flatten().flatten().unique().collect_vec();
        let mut involved = lines_of(&self.boards);
        involved.extend(counts.iter().map(|&(line, _)| line));
        let others = (0..text.0.len()).filter(|line| !involved.contains(line));
        let (start, length) = (part.start as i128, part.len() as i128);
        for place in iproduct!(others, shift.iter().copied()) {
            text.change(place, |number| (number - length).max(start).min(number));
        }
        counts.into_iter().for_each(|place| text.change(place, |count| count - length));
        for Board { lines, is_of_symbols, .. } in self.boards.iter().rev() {
            for row in text.0[lines.clone()].iter_mut().filter(|_| self.cols.is_some()) {
                match is_of_symbols {
                    true => row[0].replace_range(part.clone(), ""),
                    false => drop(row.drain(part.clone())),
                }
            }
            if self.rows.is_some() {
                text.0.drain(lines.start + part.start..lines.start + part.end);
            }
        }
    }
}
