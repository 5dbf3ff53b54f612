//! Works out which number counts what, so that an edit can keep the two in step.

use std::cmp::Reverse;
use std::collections::HashSet;

use itertools::Itertools;

use super::cut::Cut;
use super::layout::{Board, Place, Text};

/// A board, and where the lengths of its sides are written.
pub struct Counted {
    pub board: Board,
    rows: Option<Place>,
    cols: Option<Place>,
}

impl Counted {
    pub fn counts(&self) -> impl Iterator<Item = Place> {
        self.rows.into_iter().chain(self.cols)
    }
}

/// One reading of the text, in which no line is in two boards, and no count is in any.
pub fn counted(text: &Text) -> Vec<Counted> {
    // A line of counts can look like a list, so the boards below it get to claim it first.
    let boards =
        text.boards().into_iter().sorted_by_key(|it| (Reverse(it.lines.end), it.lines.start));
    let (mut found, mut taken) = (Vec::new(), HashSet::new());
    for board in boards {
        let (height, start) = (board.lines.len(), board.lines.start);
        let rows = text.counts(height, start).next();
        let widths = text.counts(board.width, start);
        // The words of a line are a record, such as an edge, unless their count is beside the rows'.
        let is_beside = |place: &Place| rows.is_none_or(|(line, _)| line == place.0);
        let cols = widths
            .filter(|it| board.is_of_symbols || is_beside(it))
            .find_or_first(|&it| Some(it) != rows);
        let is_whole = rows.is_some() || (height == 1 && cols.is_some());
        if is_whole && board.lines.clone().all(|line| !taken.contains(&line)) {
            let it = Counted { board, rows, cols };
            taken.extend(it.board.lines.clone().chain(it.counts().map(|(line, _)| line)));
            found.push(it);
        }
    }
    found.reverse();
    found
}

/// The cuts that take in every side that a count is for.
pub fn cuts(text: &Text) -> Vec<Cut> {
    // Nothing can count the symbols of a single word.
    if matches!(&text.0[..], [line] if line.len() == 1) {
        return Cut::all(text);
    }
    let (all, mut cuts) = (counted(text), Vec::new());
    for first in &all {
        let shares = |it: &&Counted| it.counts().any(|place| first.counts().contains(&place));
        let sharing = all.iter().filter(shares).collect_vec();
        // Three lines of three words may be a matrix, or three edges with their weights.
        let is_unclear =
            first.rows == first.cols && !first.board.is_of_symbols && first.board.width <= 4;
        if is_unclear || sharing.iter().any(|it| (it.rows, it.cols) != (first.rows, first.cols)) {
            continue;
        }
        let boards = sharing.iter().map(|it| it.board.clone()).collect_vec();
        let (rows, cols) = (first.rows.map(Some), first.cols.map(Some));
        // A square stays one, as nothing tells which of its counts is for the rows.
        let sides = match first.board.lines.len() == first.board.width {
            true => vec![(rows, cols)],
            false => vec![(rows, None), (None, cols)],
        };
        let sides = sides.into_iter().filter(|&it| it != (None, None));
        cuts.extend(sides.map(|(rows, cols)| Cut { boards: boards.clone(), rows, cols }));
    }
    cuts
}
