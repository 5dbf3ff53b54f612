//! Draws the board with one cheapest path, and lists the tiles that must be turned.

use devkit::{AnsiColor, Explanation, Ink};
use gridkit::{dijkstra, Pos, Size};
use itertools::Itertools;

use crate::case::Case;

const PLACES_PER_LINE: usize = 6;

/// A tile that the current crosses.
struct Crossing {
    tile: Pos,
    must_turn: bool,
}

/// The tiles of one cheapest path, from the power to the lamp.
fn cheapest_path(case: &Case) -> Option<Vec<Crossing>> {
    let crossing = |from: Pos, to: Pos| {
        let tile = Pos::new(from.row.min(to.row), from.col.min(to.col));
        let needed = if (from.row < to.row) == (from.col < to.col) { b'\\' } else { b'/' };
        Crossing { tile, must_turn: case.tiles[tile] != needed }
    };

    let Size { rows, cols } = case.tiles.size();
    let corners = Size::new(rows + 1, cols + 1);
    let search = dijkstra(corners, [Pos::new(0, 0)], |from, _, next| {
        for to in corners.steps(from, &[(-1, -1), (-1, 1), (1, -1), (1, 1)]) {
            next.push(to, crossing(from, to).must_turn.into());
        }
    });
    let path = search.path_to(|corner| corner == corners.last())?;
    let corners_on_path = path.into_iter().map(|(corner, _)| corner);
    Some(corners_on_path.tuple_windows().map(|(from, to)| crossing(from, to)).collect())
}

pub fn explain(case: &Case) -> Explanation {
    let mut explanation = Explanation::default();
    let Some(path) = cheapest_path(case) else {
        let Size { rows, cols } = case.tiles.size();
        explanation.paragraph(format!(
            "A wire changes both the row and the column by one, however its tile is turned.\n\
             So the power reaches only corners whose row + column is even,\n\
             and at the lamp that is {rows} + {cols} = {}, which is odd.",
            rows + cols,
        ));
        return explanation;
    };

    let unused = |tile: u8| Ink::new(format!(" {} ", tile as char), AnsiColor::BrightBlack);
    let kept = |tile: u8| Ink::new(format!("({})", tile as char), AnsiColor::Green);
    let turned = |tile: u8| Ink::new(format!("[{}]", tile as char), AnsiColor::BrightRed);
    let mut picture = case.tiles.map(|&tile| unused(tile));
    for crossing in &path {
        let tile = case.tiles[crossing.tile];
        picture[crossing.tile] = if crossing.must_turn { turned(tile) } else { kept(tile) };
    }
    let legend = [
        (kept(b'/'), "on the path, from the power (top left) to the lamp (bottom right)"),
        (turned(b'/'), "on the path once it is turned; shown before the turn"),
        (unused(b'/'), "not used"),
    ];
    explanation.picture(picture, legend);

    let to_turn = path.iter().filter(|crossing| crossing.must_turn).map(|crossing| crossing.tile);
    let places = to_turn.map(|pos| format!("({}, {})", pos.row + 1, pos.col + 1)).collect_vec();
    if places.is_empty() {
        explanation.paragraph("No tile needs turning.");
    } else {
        let list = places.chunks(PLACES_PER_LINE).map(|line| line.join(" ")).join("\n  ");
        explanation.paragraph(format!("Tiles to turn, as (row, column) from 1:\n  {list}"));
    }
    explanation
}
