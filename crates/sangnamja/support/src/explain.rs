//! Draws the map twice: with what became of each cell, and with the retreats that explain why.
//!
//! A *retreat* is a sideways move toward the start's column.

use devkit::{AnsiColor, Explanation, Ink};
use gridkit::{dijkstra, Grid, Pos, Size, SIDES};

use crate::case::Case;

const LABEL: AnsiColor = AnsiColor::BrightBlack;

/// What became of a cell.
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

impl Fate {
    const ALL: [Self; 7] = [
        Self::Start,
        Self::Reached,
        Self::LostLeft,
        Self::LostRight,
        Self::LostBoth,
        Self::WalledOff,
        Self::Wall,
    ];

    fn mark(self) -> Mark {
        match self {
            Self::Start => Mark::new('S', AnsiColor::BrightGreen),
            Self::Reached => Mark::new('o', AnsiColor::Green),
            Self::LostLeft => Mark::new('<', AnsiColor::Yellow),
            Self::LostRight => Mark::new('>', AnsiColor::Cyan),
            Self::LostBoth => Mark::new('x', AnsiColor::Red),
            Self::WalledOff => Mark::new('.', AnsiColor::Magenta),
            Self::Wall => Mark::new('#', AnsiColor::BrightBlack),
        }
    }

    fn meaning(self) -> &'static str {
        match self {
            Self::Start => "the start",
            Self::Reached => "reached",
            Self::LostLeft => "lost to the left budget",
            Self::LostRight => "lost to the right budget",
            Self::LostBoth => "lost to both budgets",
            Self::WalledOff => "walled off",
            Self::Wall => "wall",
        }
    }
}

/// A cell of a picture, before it is padded to the width of its column.
struct Mark {
    text: String,
    colour: AnsiColor,
}

impl Mark {
    fn new(text: impl ToString, colour: AnsiColor) -> Self {
        Self { text: text.to_string(), colour }
    }

    fn ink(&self, width: usize) -> Ink {
        Ink::new(format!("{:>width$}", self.text), self.colour)
    }
}

pub fn explain(case: &Case) -> Explanation {
    let size = case.walls.size();
    let retreats = fewest_retreats(case);
    let fates = Grid::from_fn(size, |pos| fate_of(case, pos, retreats[pos]));

    let mut explanation = Explanation::default();
    let legend = Fate::ALL.map(|fate| (fate.mark().ink(1), fate.meaning()));
    explanation.picture(numbered(&fates.map(|fate| fate.mark()), size.rows), legend);
    explanation.paragraph(
        "The fewest retreats to each cell: moves back toward the start's column.\n\
         A cell is reached if that is at most the max that both budgets leave for its column.",
    );
    explanation.picture(numbered(&retreat_marks(case, &fates, &retreats), size.rows), []);
    explanation.paragraph(tally(case, &fates));
    explanation
}

/// For each cell, the fewest retreats on any path to it, whatever the budgets.
fn fewest_retreats(case: &Case) -> Grid<Option<u64>> {
    let size = case.walls.size();
    let distance_out = |pos: Pos| pos.col.abs_diff(case.start.col);
    let search = dijkstra(size, [case.start], |from, _, next| {
        for to in size.steps(from, &SIDES).filter(|&to| !case.walls[to]) {
            let is_retreat = distance_out(to) < distance_out(from);
            next.push(to, is_retreat.into());
        }
    });
    let distances = search.distances();
    Grid::from_fn(size, |pos| distances.get(pos))
}

/// What is left of each budget after the moves that lead out to a column. Each retreat takes one more
/// move from both. A budget that does not even reach the column has `None` left.
struct Spare {
    lefts: Option<u64>,
    rights: Option<u64>,
}

impl Spare {
    fn at(case: &Case, col: usize) -> Self {
        Self {
            lefts: case.lefts.checked_sub(case.start.col.saturating_sub(col) as u64),
            rights: case.rights.checked_sub(col.saturating_sub(case.start.col) as u64),
        }
    }

    fn most_retreats(&self) -> Option<u64> {
        Some(self.lefts?.min(self.rights?))
    }
}

fn fate_of(case: &Case, pos: Pos, retreats: Option<u64>) -> Fate {
    if pos == case.start {
        return Fate::Start;
    }
    if case.walls[pos] {
        return Fate::Wall;
    }
    let Some(retreats) = retreats else { return Fate::WalledOff };

    let spare = Spare::at(case, pos.col);
    let is_enough = |moves: Option<u64>| moves.is_some_and(|moves| moves >= retreats);
    match (is_enough(spare.lefts), is_enough(spare.rights)) {
        (true, true) => Fate::Reached,
        (false, true) => Fate::LostLeft,
        (true, false) => Fate::LostRight,
        (false, false) => Fate::LostBoth,
    }
}

/// The map with the fewest retreats to each cell, and a last row with the most that each column allows.
fn retreat_marks(case: &Case, fates: &Grid<Fate>, retreats: &Grid<Option<u64>>) -> Grid<Mark> {
    let size = fates.size();
    Grid::from_fn(Size::new(size.rows + 1, size.cols), |pos| {
        if pos.row == size.rows {
            // No path needs more retreats than there are cells, and a huge number would be too wide.
            return match Spare::at(case, pos.col).most_retreats() {
                Some(most) => Mark::new(most.min(size.area() as u64), LABEL),
                None => Mark::new('-', LABEL),
            };
        }

        let mark = fates[pos].mark();
        match retreats[pos] {
            Some(count) if pos != case.start => Mark::new(count, mark.colour),
            _ => mark,
        }
    })
}

/// The paragraph that counts the cells of each fate.
fn tally(case: &Case, fates: &Grid<Fate>) -> String {
    let count = |fate: Fate| fates.iter().filter(|&&cell| cell == fate).count();

    let mut text = format!("Cells, with L = {} and R = {}:", case.lefts, case.rights);
    text += &format!("\n  reached, with the start: {}", 1 + count(Fate::Reached));
    for fate in Fate::ALL {
        if !matches!(fate, Fate::Start | Fate::Reached) {
            text += &format!("\n  {}: {}", fate.meaning(), count(fate));
        }
    }
    text
}

/// Lays out `marks` in columns of one width, and numbers the rows and columns from 1. A column's number
/// reads downward. A row after the first `map_rows` is labelled `max`.
fn numbered(marks: &Grid<Mark>, map_rows: usize) -> Grid<Ink> {
    let size = marks.size();
    // Marks of one character may touch, but longer ones need a space between.
    let longest = marks.iter().map(|mark| mark.text.len()).max().unwrap_or(1);
    let width = if longest > 1 { longest + 1 } else { 1 };
    let heading_rows = size.cols.to_string().len();
    let label_width = map_rows.to_string().len().max("max".len());

    let row_label = |text: &str| Ink::new(format!("{text:>label_width$} "), LABEL);
    Grid::from_fn(Size::new(heading_rows + size.rows, 1 + size.cols), |pos| {
        match (pos.row.checked_sub(heading_rows), pos.col.checked_sub(1)) {
            (None, None) => row_label(""),
            (None, Some(col)) => {
                let number = format!("{:heading_rows$}", col + 1);
                Mark::new(&number[pos.row..=pos.row], LABEL).ink(width)
            }
            (Some(row), None) if row < map_rows => row_label(&(row + 1).to_string()),
            (Some(_), None) => row_label("max"),
            (Some(row), Some(col)) => marks[Pos { row, col }].ink(width),
        }
    })
}
