//! The edits that keep each count in step with what it counts. With no validator, only these are
//! made, as a solver that trusts its input gives an answer even to `1 0` followed by a row.

use std::cmp::Reverse;
use std::collections::HashSet;

use itertools::Itertools;

use super::cut::Cut;
use super::edits::{self, lazily, parts, Edits, Kind, SHIFTS};
use super::layout::{lines_of, Board, Place, Text};

pub const KINDS: [Kind; 6] = [
    drop_cases,
    |text| edits::cut_boards(text, cuts(text), &SHIFTS[..1]),
    lower_numbers,
    |text| edits::merge_lines(text, cuts(text), &SHIFTS[..1]),
    |text| edits::clear_cells(text, counted(text).into_iter().map(|it| it.board).collect()),
    cut_only_line,
];

/// A board, and where the lengths of its sides are written.
struct Counted {
    board: Board,
    rows: Option<Place>,
    cols: Option<Place>,
}

impl Counted {
    fn counts(&self) -> impl Iterator<Item = Place> {
        self.rows.into_iter().chain(self.cols)
    }
}

/// One reading of the text, in which no line is in two boards, and no count is in any.
fn counted(text: &Text) -> Vec<Counted> {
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
fn cuts(text: &Text) -> Vec<Cut> {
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

/// Drops whole cases, if the first line is their count.
fn drop_cases(text: &Text) -> Edits<'_> {
    let all = counted(text);
    let is_free = all.iter().flat_map(Counted::counts).all(|(line, _)| line > 0);
    let inside = lines_of(&all.into_iter().map(|it| it.board).collect_vec());
    let guesses = text.case_starts().filter_map(move |mut starts| {
        starts.retain(|line| *line > 0 && !inside.contains(line));
        let is_counted = text.0[0] == [starts.len().to_string()] && starts.first() == Some(&1);
        (is_free && is_counted).then_some(starts)
    });
    let steps = guesses.flat_map(move |starts| {
        let parts = parts(starts.len()).filter(|cases| !cases.is_empty()).collect_vec();
        parts.into_iter().filter_map(move |cases| {
            let end = starts.get(cases.end).map_or(text.0.len(), |&it| it);
            (cases.len() < starts.len()).then_some((starts[cases.start]..end, cases.len()))
        })
    });
    lazily(text, steps, |text, (lines, dropped)| {
        text.0.drain(lines);
        text.change((0, 0), |count| count - dropped as i128);
    })
}

/// Outside the boards, a number that is small enough to count anything in the text is left alone.
/// None is lowered to 0, which many statements forbid.
fn lower_numbers(text: &Text) -> Edits<'_> {
    let inside = lines_of(&counted(text).into_iter().map(|it| it.board).collect_vec());
    let widths = text.0.iter().skip(1).map(|line| line.len().max(line[0].len()));
    let largest_count = widths.chain([text.0.len()]).max().unwrap_or(0) as i128;
    let floor = if text.0.len() > 1 { largest_count + 1 } else { 1 };
    edits::lower_numbers(text, move |(line, _)| if inside.contains(&line) { 1 } else { floor })
}

/// Shortens an input that is a single word, where nothing can count its symbols.
fn cut_only_line(text: &Text) -> Edits<'_> {
    let is_one_word = matches!(&text.0[..], [line] if line.len() == 1);
    edits::cut_boards(text, if is_one_word { Cut::all(text) } else { Vec::new() }, &SHIFTS[..1])
}
