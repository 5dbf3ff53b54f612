//! The map, with what became of each cell.

use devkit::{AnsiColor, Explanation, Ink};
use gridkit::Grid;
use itertools::Itertools;

use crate::case::Case;
use crate::reference::{fewest_lefts, over_budget, UNREACHED};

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
    let lefts = fewest_lefts(case, |_, _| true);
    let fates = Grid::from_fn(lefts.size(), |pos| match lefts[pos] {
        _ if pos == case.start => Fate::Start,
        _ if case.walls[pos] => Fate::Wall,
        UNREACHED => Fate::WalledOff,
        lefts => match over_budget(case, pos, lefts) {
            (false, false) => Fate::Reached,
            (true, false) => Fate::LostLeft,
            (false, true) => Fate::LostRight,
            (true, true) => Fate::LostBoth,
        },
    });

    let legend = LEGEND.map(|(_, symbol, colour, meaning)| (Ink::new(symbol, colour), meaning));
    let mut explanation = Explanation::default();
    explanation.picture(fates.map(|&fate| legend[fate as usize].0.clone()), legend);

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
