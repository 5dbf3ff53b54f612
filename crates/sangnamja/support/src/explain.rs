//! The map, with what became of each cell, and why.

use devkit::{AnsiColor, Explanation, Ink};
use gridkit::{dijkstra, Grid, Pos, Size, SIDES};
use itertools::Itertools;

use crate::case::Case;

const LABEL: AnsiColor = AnsiColor::BrightBlack;

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Start,
    Reached,
    LostLeft,
    LostRight,
    LostBoth,
    WalledOff,
    Wall,
}

/// In the order of `Fate`.
const LEGEND: [(Fate, char, AnsiColor, &str); 7] = [
    (Fate::Start, 'S', AnsiColor::BrightGreen, "the start"),
    (Fate::Reached, 'o', AnsiColor::Green, "reached"),
    (Fate::LostLeft, '<', AnsiColor::Yellow, "lost to the left budget"),
    (Fate::LostRight, '>', AnsiColor::Cyan, "lost to the right budget"),
    (Fate::LostBoth, 'x', AnsiColor::Red, "lost to both budgets"),
    (Fate::WalledOff, '.', AnsiColor::Magenta, "walled off"),
    (Fate::Wall, '#', AnsiColor::BrightBlack, "wall"),
];

pub fn explain(case: &Case) -> Explanation {
    let (size, start) = (case.walls.size(), case.start);
    let search = dijkstra(size, [start], |from, _, next| {
        for to in size.steps(from, &SIDES).filter(|&to| !case.walls[to]) {
            next.push(to, (to.col.abs_diff(start.col) < from.col.abs_diff(start.col)).into());
        }
    });
    let fewest = search.distances();
    // A retreat takes one move from each budget, on top of those that lead out to the column.
    let spare = |col: usize| {
        let [left, right] = [start.col.saturating_sub(col), col.saturating_sub(start.col)];
        [case.lefts.checked_sub(left as u64), case.rights.checked_sub(right as u64)]
    };
    let fates = Grid::from_fn(size, |pos| match fewest.get(pos) {
        _ if pos == start => Fate::Start,
        _ if case.walls[pos] => Fate::Wall,
        None => Fate::WalledOff,
        Some(retreats) => match spare(pos.col).map(|spare| spare < Some(retreats)) {
            [false, false] => Fate::Reached,
            [true, false] => Fate::LostLeft,
            [false, true] => Fate::LostRight,
            [true, true] => Fate::LostBoth,
        },
    });

    let mut explanation = Explanation::default();
    let marks = fates.map(|&fate| (LEGEND[fate as usize].1.to_string(), LEGEND[fate as usize].2));
    let legend = LEGEND.map(|(_, symbol, colour, meaning)| (Ink::new(symbol, colour), meaning));
    explanation.picture(numbered(&marks, size.rows), legend);

    let retreats = Grid::from_fn(Size::new(size.rows + 1, size.cols), |pos| match marks.get(pos) {
        Some((mark, colour)) => match fewest.get(pos).filter(|_| pos != start) {
            Some(retreats) => (retreats.to_string(), *colour),
            None => (mark.clone(), *colour),
        },
        None => match spare(pos.col).into_iter().min().flatten() {
            Some(most) => (most.min(size.area() as u64).to_string(), LABEL),
            None => ("-".into(), LABEL),
        },
    });
    explanation.paragraph(
        "The fewest retreats to each cell: moves back toward the start's column.\n\
         A cell is reached if that is at most the max that both budgets leave for its column.",
    );
    explanation.picture(numbered(&retreats, size.rows), []);

    let count = |fate| fates.rows().flatten().filter(|&&cell| cell == fate).count();
    let others = LEGEND[2..].iter().map(|&(fate, .., name)| format!("  {name}: {}", count(fate)));
    explanation.paragraph(format!(
        "Cells, with L = {} and R = {}:\n  reached, with the start: {}\n{}",
        case.lefts,
        case.rights,
        1 + count(Fate::Reached),
        others.format("\n"),
    ));
    explanation
}

/// `cells` in columns of one width, with their rows and columns numbered from 1. A column's number
/// reads downward, and a row after the first `rows` is called `max`.
fn numbered(cells: &Grid<(String, AnsiColor)>, rows: usize) -> Grid<Ink> {
    let size = cells.size();
    let longest = cells.cells().map(|(_, (text, _))| text.len()).max().unwrap_or(1);
    let width = if longest > 1 { longest + 1 } else { 1 };
    let (heading, margin) = (size.cols.to_string().len(), rows.to_string().len().max(3));
    Grid::from_fn(Size::new(heading + size.rows, 1 + size.cols), |Pos { row, col }| {
        match (row.checked_sub(heading), col.checked_sub(1)) {
            (None, None) => Ink::new(" ".repeat(margin + 1), LABEL),
            (None, Some(_)) => {
                Ink::new(format!("{:>width$}", &format!("{col:heading$}")[row..=row]), LABEL)
            }
            (Some(row), None) if row < rows => Ink::new(format!("{:margin$} ", row + 1), LABEL),
            (Some(_), None) => Ink::new(format!("{:>margin$} ", "max"), LABEL),
            (Some(row), Some(col)) => {
                let (text, colour) = &cells[Pos { row, col }];
                Ink::new(format!("{text:>width$}"), *colour)
            }
        }
    })
}
